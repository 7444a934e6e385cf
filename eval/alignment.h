/* Puts one model's scores on another's scale, so that the folds of a study can be pooled. The map
 * keeps the order of scores, and takes each budget's threshold to the other's for that budget. */
#ifndef FL_EVAL_ALIGNMENT_H
#define FL_EVAL_ALIGNMENT_H

#include "eval/tally.h"

/* From each model's validation tally. Free the result with g_array_unref. */
GArray *
fl_alignment_new(const FlTally *from, const FlTally *to);

void
fl_alignment_apply(const GArray *alignment, double *scores, size_t count);

#endif
