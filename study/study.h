/* A whole study: every point of a scenario, from its file to a results folder. */
#ifndef FL_STUDY_STUDY_H
#define FL_STUDY_STUDY_H

#include "study/experiment.h"
#include "study/scenario.h"
#include "study/summary.h"

typedef struct {
    const FlScenario *scenario;
    const char *scenario_path;
    const char *folder;
    bool alone; /* the world without detectors */
    bool exports_series, exports_packets;
    FlRunner runner;
    FlExperiment *first; /* kept from the check, so that a world's files are read once */
} FlStudy;

void
fl_study_clear(FlStudy *study);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlStudy, fl_study_clear)

/* Finds every mistake that can be found without work. Returns a line about each point. */
char *
fl_study_check(FlStudy *study, GError **error);

/* For a study that passed the check. The folder gets all of the results or none. */
FlSummary *
fl_study_run(FlStudy *study, GError **error);

/* Draws the pictures of a results folder again. The summary holds only notes. */
FlSummary *
fl_study_redraw(const char *path, GError **error);

#endif
