/* What a regression learns from: a bounded random sample of origins, each paired with the target
 * one horizon later. */
#ifndef FL_DETECTORS_REGRESSION_PAIRS_H
#define FL_DETECTORS_REGRESSION_PAIRS_H

#include "detectors/chain.h"
#include "detectors/detector.h"

/* Fits the chain on up to `most` pairs, the same ones at any number of jobs. */
gboolean
fl_pairs_fit(FlChain *chain, const FlTraining *training, size_t most, uint64_t seed,
             GError **error);

#endif
