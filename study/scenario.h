/* A scenario file with its --set overrides: one point per combination of the swept values.
 * Loading checks every point, so that mistakes show before any work starts. */
#ifndef FL_STUDY_SCENARIO_H
#define FL_STUDY_SCENARIO_H

#include "core/options.h"

enum {
    FL_SCENARIO_MAX_POINTS = 10000
};

/* What a scenario may name. The arrays must outlive the scenario. The last two callbacks return
 * NULL-terminated detector types; each may be NULL, or return NULL, for none. */
typedef struct {
    const FlModule *const *worlds;    /* NULL-terminated */
    const FlModule *const *detectors; /* NULL-terminated */
    const FlOption *(*evaluation)(const FlModule *world);
    /* Appended, with default options, unless a detector of that type is named. */
    const char *const *(*baselines)(const FlModule *world);
    /* Used when the file has no `detectors`. */
    const char *const *(*default_detectors)(const FlModule *world);
} FlScenarioRules;

typedef struct FlScenario FlScenario;

/* The world's type and the detectors' names are the same at every point. The scenario must
 * outlive its points. */
typedef struct {
    uint64_t seed;
    const FlOptions *world; /* fl_options_module() gives its type, as for each detector */
    size_t n_detectors;
    const char *const *names; /* safe as file names; NULL-terminated */
    const FlOptions **detectors;
    const FlOptions *evaluation;
    char **swept_values; /* one per swept key, text without quotes; NULL-terminated */
    FlOptions *all;      /* owns the options above */
} FlScenarioPoint;

/* `overrides` is NULL, or NULL-terminated "KEY=VALUE" texts. */
FlScenario *
fl_scenario_load(const char *path, const FlScenarioRules *rules, const char *const *overrides,
                 GError **error);

void
fl_scenario_free(FlScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlScenario, fl_scenario_free)

/* The file's `description`, or "" if it has none, without checking anything else in it. */
char *
fl_scenario_read_description(const char *path, GError **error);

/* 1 without a sweep. */
size_t
fl_scenario_point_count(const FlScenario *scenario);

/* NULL-terminated dotted keys; the first changes slowest from point to point. */
const char *const *
fl_scenario_swept_keys(const FlScenario *scenario);

FlScenarioPoint *
fl_scenario_point(const FlScenario *scenario, size_t index);

void
fl_scenario_point_free(FlScenarioPoint *point);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlScenarioPoint, fl_scenario_point_free)

/* The text of resolved.cfg: defaults filled in, overrides applied, the sweep kept. Loading it from
 * any folder gives the same points. */
char *
fl_scenario_format(const FlScenario *scenario);

#endif
