/* Finds the candidates that still remember a level which the host has left. Their errors would
 * tell so only a whole lead later. */
#ifndef FL_DETECTORS_FORECAST_SHIFT_H
#define FL_DETECTORS_FORECAST_SHIFT_H

#include "detectors/forecast/candidates.h"

/* Makes their handicaps prohibitive. */
void
fl_shift_bar_stale(const FlPast *past, FlCandidates *handicaps);

#endif
