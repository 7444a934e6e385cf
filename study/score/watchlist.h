/* A model applied to recorded drives: the latest state of each, the riskiest first. */
#ifndef FL_STUDY_SCORE_WATCHLIST_H
#define FL_STUDY_SCORE_WATCHLIST_H

#include "core/csv_writer.h"
#include "detectors/model.h"
#include "sim/recorded/archive.h"

/* In the order of the list. */
typedef enum {
    FL_STATE_FLAGGED,
    FL_STATE_FINE,
    FL_STATE_TOO_YOUNG,
    FL_STATE_LACKS_ATTRIBUTES,
    FL_STATE_FAILED,
    FL_STATE_GONE,
    FL_N_STATES,
} FlState;

typedef struct {
    const FlArchivedDrive *drive;
    FlState state;
    double score; /* of its last day; NaN if it is unknown */
    char *changes;
} FlStanding;

typedef struct {
    const FlModel *model;
    size_t days_needed;
    size_t n_in_state[FL_N_STATES];
    GArray *standings; /* of FlStanding */
} FlWatchlist;

/* Also writes every day's score to `scores`. The model and the archive must outlive the list. */
FlWatchlist *
fl_watchlist_new(const FlModel *model, const FlArchive *archive, const FlRunner *runner,
                 FlCsvWriter *scores, GError **error);

void
fl_watchlist_free(FlWatchlist *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlWatchlist, fl_watchlist_free)

/* "flagged", "fine", "unknown", "failed" or "gone". */
const char *
fl_state_name(FlState state);

#endif
