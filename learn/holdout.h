/* Sets some of the training windows aside, to judge a model while it learns. */
#ifndef FL_LEARN_HOLDOUT_H
#define FL_LEARN_HOLDOUT_H

#include "core/random.h"
#include "learn/learner.h"

/* Copies the windows to `dealt`, those to learn from first, and returns how many those are. Groups
 * with and without a positive target each give up `share` of their number, at least one and never
 * all. Nothing is held out unless a positive target can be. */
size_t
fl_holdout_deal(const FlWindows *windows, double share, FlRandom *random, FlWindow *dealt);

/* The windows to learn from come first, and those held out follow them. */
typedef struct {
    size_t n_learnt, n_held;
} FlFold;

/* For windows with times. Holds out those from share `from` to share `until` of them, and learns
 * from those whose targets were known by then. If that leaves fewer to learn from than to hold out,
 * nothing is held out. */
FlFold
fl_holdout_forward(const FlWindows *windows, double from, double until, FlWindow *dealt);

/* Holds out the latest windows if they have times, and otherwise whole groups. */
FlFold
fl_holdout_fold(const FlWindows *windows, double share, FlRandom *random, FlWindow *dealt);

#endif
