/* Sets whole groups of the training windows aside, to judge a model while it learns. */
#ifndef FL_LEARN_HOLDOUT_H
#define FL_LEARN_HOLDOUT_H

#include "core/random.h"
#include "learn/learner.h"

/* Copies the windows to `dealt`, those to learn from first, and returns how many those are. Groups
 * with and without a positive target each give up `share` of their number, at least one and never
 * all. Nothing is held out unless a positive target can be. */
size_t
fl_holdout_deal(const FlWindows *windows, double share, FlRandom *random, FlWindow *dealt);

#endif
