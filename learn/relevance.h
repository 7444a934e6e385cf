/* Which features tell positives from negatives. */
#ifndef FL_LEARN_RELEVANCE_H
#define FL_LEARN_RELEVANCE_H

#include "learn/learner.h"

/* For each feature, the mean of its ranks by correlation, by gain in a forest and by gain in
 * boosting. The best rank is 1, and ties share theirs. Only a window's last step counts, and it is
 * positive if any of its targets is. A regression goes by its first target. */
double *
fl_relevance_ranks(const FlWindows *windows, uint64_t seed, GError **error);

#endif
