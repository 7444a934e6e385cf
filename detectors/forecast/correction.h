/* Trees that learn where the blend errs. Their inputs and their target are changes from the blend
 * in units of its typical error, so they hold at any level, on any host and along a trend. */
#ifndef FL_DETECTORS_FORECAST_CORRECTION_H
#define FL_DETECTORS_FORECAST_CORRECTION_H

#include "detectors/forecast/blend.h"
#include "learn/ensemble.h"

/* A forecast of the training data, and what came. */
typedef struct {
    FlBlend blend;
    float actual;
} FlOutcome;

FlEnsemble *
fl_correction_fit(const FlOutcome *outcomes, size_t count, uint64_t seed, GError **error);

/* What to add to the blend's value. */
float
fl_correction_of(FlEnsemble *trees, const FlBlend *blend);

#endif
