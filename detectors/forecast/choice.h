/* Fitting `forecast`: validation decides between the blend, its trees and the naive forecasts. */
#ifndef FL_DETECTORS_FORECAST_CHOICE_H
#define FL_DETECTORS_FORECAST_CHOICE_H

#include "detectors/detector.h"
#include "detectors/forecast/correction.h"

/* It holds for one lead. At any other, the plain blend forecasts. */
typedef struct {
    int64_t lead;          /* in rows */
    FlCandidate favourite; /* the naive forecast that won, or FL_N_CANDIDATES */
    FlEnsemble *trees;     /* NULL unless they won */
} FlForecastChoice;

gboolean
fl_forecast_choose(const FlTraining *training, int64_t lead, uint64_t seed,
                   FlForecastChoice *choice, GError **error);

#endif
