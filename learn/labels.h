/* What one output is to learn. Positives are so rare by weight that a penalty or a least leaf size
 * would drown them, so each class's weights are scaled to a mean of 1: the classes count by their
 * numbers of windows, and weights still tell within a class. A regression has one class. */
#ifndef FL_LEARN_LABELS_H
#define FL_LEARN_LABELS_H

#include "learn/learner.h"

typedef struct {
    size_t count;
    float *targets, *weights;
    size_t n_positives;
    double mean;   /* of the targets, kept off 0 and 1 unless it is a regression */
    double shift;  /* added to log-odds that were learnt from these, it undoes the scaling */
    double spread; /* in a regression: the targets' standard deviation, or 1 if that is 0 */
} FlLabels;

FlLabels
fl_labels_of(const FlWindows *windows, size_t output);

void
fl_labels_clear(FlLabels *labels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlLabels, fl_labels_clear)

/* A regression's target, in standard deviations from the mean. */
static inline double
fl_labels_standard(const FlLabels *labels, size_t index)
{
    return ((double)labels->targets[index] - labels->mean) / labels->spread;
}

#endif
