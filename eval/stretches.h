/* An even sample of the healthy stretches of drives or hosts, whose length is chosen afterwards.
 * The highest of more scores is higher by chance alone, and a young drive or one that missed days
 * has few scores before it fails. Lengths are therefore counted in judged rows. */
#ifndef FL_EVAL_STRETCHES_H
#define FL_EVAL_STRETCHES_H

#include <glib.h>

#include "eval/scored.h"

typedef struct FlStretches FlStretches;

/* No stretch will have more than `most_rows`. */
FlStretches *
fl_stretches_new(size_t most_rows);

void
fl_stretches_free(FlStretches *stretches);

/* Offers the stretches that end at each of one drive's healthy rows. */
void
fl_stretches_add(FlStretches *stretches, const FlScored *rows, size_t n_rows, uint32_t group);

/* A copy in which each group has its number from `new_groups`, or is FL_LEFT_OUT. */
FlStretches *
fl_stretches_select(const FlStretches *stretches, const uint32_t *new_groups);

/* The greatest length that some stretch can have. */
size_t
fl_stretches_longest(const FlStretches *stretches);

/* Appends to `items` (FlWeighted) stretches of `length` rows that together weigh `share`. */
void
fl_stretches_draw(const FlStretches *stretches, size_t length, double share, GArray *items);

#endif
