/* Fits a pipeline's regions in one pass over the training split: labels its rows, samples them for
 * each region, and trains the regions side by side. */
#ifndef FL_DETECTORS_TRAINING_H
#define FL_DETECTORS_TRAINING_H

#include "detectors/chain.h"
#include "detectors/detector.h"
#include "detectors/view.h"

/* What a pipeline has for each region. */
typedef struct {
    FlView *view;
    FlChain *chain;
} FlUnit;

typedef struct {
    const FlOptions *options;
    uint64_t seed;
    size_t count;
    FlUnit *items;
} FlUnits;

/* The limits on sampling, for a detector's table to include. */
extern const FlOption fl_training_options[];

/* Refuses limits that leave a region too few windows. */
gboolean
fl_units_check(const FlUnits *units, GError **error);

gboolean
fl_units_fit(const FlUnits *units, const FlTraining *training, GError **error);

#endif
