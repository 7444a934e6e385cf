/* A bounded random sample of labelled windows that any thread can add to. Each window comes with a
 * random priority and the lowest stay, so the result does not depend on the order of arrival.
 * Positives take up to half of the room, and negatives the rest. */
#ifndef FL_DETECTORS_RESERVOIR_H
#define FL_DETECTORS_RESERVOIR_H

#include "learn/learner.h"

typedef enum {
    FL_NEGATIVE,
    FL_POSITIVE,
    FL_N_LABELS,
} FlLabel;

typedef struct {
    FlLabel label;
    uint64_t priority;
    uint32_t group;
    const float *values; /* the inputs, then the targets */
} FlOffer;

typedef struct FlReservoir FlReservoir;

FlReservoir *
fl_reservoir_new(size_t capacity, size_t n_inputs, size_t n_outputs);

void
fl_reservoir_free(FlReservoir *reservoir);

/* Counts windows that the sample stands for, offered or not. Returns a priority above which the
 * label's windows need not be offered. */
uint64_t
fl_reservoir_announce(FlReservoir *reservoir, FlLabel label, size_t count);

void
fl_reservoir_offer(FlReservoir *reservoir, const FlOffer *offer);

/* Keeps only the negatives whose priority lies in the lowest `share`, however many have come. */
void
fl_reservoir_thin(FlReservoir *reservoir, double share);

size_t
fl_reservoir_announced(const FlReservoir *reservoir, FlLabel label);

/* Ends the sampling. Weights make each label add up to the number announced. Free the items with
 * g_free; their values belong to the reservoir. The shape and the groups are left to be set. */
FlWindows
fl_reservoir_finish(FlReservoir *reservoir, size_t negatives_per_positive);

#endif
