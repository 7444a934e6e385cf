/* Runs fitted units over one episode, block by block. */
#ifndef FL_DETECTORS_SCORER_H
#define FL_DETECTORS_SCORER_H

#include "detectors/units.h"

typedef struct FlScorer FlScorer;

FlScorer *
fl_scorer_new(const FlUnits *units);

void
fl_scorer_free(FlScorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlScorer, fl_scorer_free)

/* Takes the episode's next rows. History counts from the first row that is not blank. */
void
fl_scorer_score(FlScorer *scorer, const double *rows, size_t n_rows, double *scores);

#endif
