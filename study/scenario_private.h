/* What loading a scenario leaves for its points. */
#ifndef FL_STUDY_SCENARIO_PRIVATE_H
#define FL_STUDY_SCENARIO_PRIVATE_H

#include "study/scenario.h"
#include "study/scenario_sweep.h"

enum {
    FL_SCENARIO_ROWS = 7 /* the top-level keys, and the end mark */
};

struct FlScenario {
    FlSetting *settings; /* with the overrides and the first point's values, without the sweep */
    FlSetting *sweep;
    size_t point_count;
    GStrv swept_keys;
    const char **detector_names; /* owned by `settings` */
    FlOption *detector_table;
    FlOption table[FL_SCENARIO_ROWS];
};

FlOptions *
fl_scenario_resolve(const FlScenario *scenario, size_t index, GError **error);

/* The swept keys in the letter case of their tables. */
GStrv
fl_scenario_spell_swept_keys(const FlScenario *scenario);

#endif
