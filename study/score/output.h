/* Scores drives or hosts into a results folder, and leaves whatever else it holds as it is. */
#ifndef FL_STUDY_SCORE_OUTPUT_H
#define FL_STUDY_SCORE_OUTPUT_H

#include "study/score/watchlist.h"

typedef struct {
    const FlModel *model;
    const FlOptions
        *inputs; /* of fl_hosts_options for a host's model, else of fl_archive_options */
    const char *folder;
    bool json, prometheus;
    size_t top;
    FlRunner runner;
} FlScoreJob;

/* Returns the listing. `notes` receives whole lines that even a quiet run should show, or "". */
char *
fl_score_run(const FlScoreJob *job, char **notes, GError **error);

#endif
