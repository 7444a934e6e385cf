/* The first classifier of double-round learning: it learns from one window of each drive, and then
 * flags windows of failed drives. */
#ifndef FL_DETECTORS_ROUND_ONE_H
#define FL_DETECTORS_ROUND_ONE_H

#include "core/series.h"
#include "detectors/units.h"

enum {
    FL_N_FOLDS = 3,
    FL_NO_FOLD = FL_N_FOLDS,
};

typedef struct {
    FlUnits *units;
    double cut; /* a higher score is a flag */
} FlFlagger;

/* One window for each drive, the healthy ones first. Window i lies in fold i % FL_N_FOLDS. */
typedef struct {
    FlWindows windows;
    size_t n_healthy;
    const double *ages;   /* of each group at its window; NULL to take healthy windows unmatched */
    size_t most_matches;  /* healthy windows for each failed one */
    double flagged_share; /* of healthy windows, above the cut */
} FlRoundOne;

/* Learns from all but the failed drives of `unseen_fold`. The healthy windows of one fold are not
 * learnt from either, and set the cut. `journal` may be NULL. */
gboolean
fl_flagger_fit(FlFlagger *flagger, const FlRoundOne *round, size_t unseen_fold, FlJournal *journal,
               GError **error);

/* The unbroken run of flagged windows up to the last one before the row `end`; empty if that one is
 * not flagged. Blank rows have no window, and so break nothing. */
FlRows
fl_flagger_last_run(const FlFlagger *flagger, const FlSeries *series, size_t end);

#endif
