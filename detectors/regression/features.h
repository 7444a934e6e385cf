/* A host's rows as a chain samples them, alike in training and in forecasting. */
#ifndef FL_DETECTORS_REGRESSION_FEATURES_H
#define FL_DETECTORS_REGRESSION_FEATURES_H

#include <math.h>

#include "core/host.h"
#include "detectors/chain.h"

/* The first row with a known target stands in for all before it. What the chain's leading stages
 * leave missing takes its last known value. */
typedef struct {
    FlShape shape; /* of a sample */
    float *values;
} FlFeatures;

FlFeatures
fl_features_make(const FlChain *chain, const FlSeries *series);

void
fl_features_clear(FlFeatures *features);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlFeatures, fl_features_clear)

/* Copies the sample that ends at `row`, whose target must be known. */
void
fl_features_copy(const FlFeatures *features, size_t row, float *sample);

static inline bool
fl_target_is_known(const FlSeries *series, size_t row)
{
    return isfinite(fl_series_row(series, row)[FL_HOST_TARGET]);
}

#endif
