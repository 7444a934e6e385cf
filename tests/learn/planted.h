/* Windows of one step with a known structure. The test keeps them. */
#ifndef FL_TESTS_LEARN_PLANTED_H
#define FL_TESTS_LEARN_PLANTED_H

#include "learn/learner.h"

enum {
    FACTOR_WINDOWS = 200,
    FACTOR_FEATURES = 6,
    PLANTED_FEATURES = 8,
    PLANTED_OUTPUTS = 3,
};

/* Two hidden factors and noise, with weights 1, 2, 3, 1, ... and a target that follows the first
 * factor. The inputs of all windows lie end to end. */
FlWindows
planted_factors(void);

/* Output 0 is positive where feature 2 is high, output 1 where feature 5 is low, and output 2
 * never. Feature 0 is constant, feature 1 always missing, and the rest, noise, often missing or
 * infinite. The inputs of all windows lie end to end. */
FlWindows
planted_signals(size_t count, uint64_t seed);

FlOptions *
planted_options(const FlModule *module, const char *settings);

#endif
