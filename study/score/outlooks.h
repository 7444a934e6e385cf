/* A model applied to real hosts: the outlook of each, those that run out soonest first. */
#ifndef FL_STUDY_SCORE_OUTLOOKS_H
#define FL_STUDY_SCORE_OUTLOOKS_H

#include "core/csv_writer.h"
#include "detectors/model.h"
#include "sim/metrics/hosts.h"
#include "study/score/outlook.h"

/* In the order of the list; a host has the first that applies. So too little data or old data can
 * put a host on the list, but cannot clear it. */
typedef enum {
    FL_HOST_RUNS_OUT,
    FL_HOST_FLAGGED,
    FL_HOST_AT_RISK,
    FL_HOST_STALE,
    FL_HOST_UNKNOWN,
    FL_HOST_FINE,
    FL_N_HOST_STATES,
} FlHostState;

typedef struct {
    const char *id;
    FlHostState state;
    double score;   /* of its last row; NaN if it is unknown */
    FlTime history; /* from its first row to its last, both included */
    bool is_stale, is_short, lacks_channels;
    FlOutlook outlook;
} FlHostStanding;

typedef struct {
    const FlModel *model;
    const FlHosts *hosts;
    FlTime history_needed;
    FlTime newest; /* the last row of any host */
    size_t n_in_state[FL_N_HOST_STATES];
    GArray *standings; /* of FlHostStanding */
} FlOutlooks;

/* Also writes every row's score to `scores`. The model and the hosts must outlive the list. */
FlOutlooks *
fl_outlooks_new(const FlModel *model, const FlHosts *hosts, const FlRunner *runner,
                FlCsvWriter *scores, GError **error);

void
fl_outlooks_free(FlOutlooks *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlOutlooks, fl_outlooks_free)

const char *
fl_host_state_name(FlHostState state);

#endif
