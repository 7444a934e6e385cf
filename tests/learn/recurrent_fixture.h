/* The weights and inputs for which the tests hold PyTorch's outputs. The test keeps them. */
#ifndef FL_TESTS_LEARN_RECURRENT_FIXTURE_H
#define FL_TESTS_LEARN_RECURRENT_FIXTURE_H

#include "tests/harness.h"

enum {
    REFERENCE_VALUES = 6 * 3
};

static inline const float *
reference_weights(size_t count)
{
    float *weights = test_keep(g_new(float, count));
    for (size_t i = 0; i < count; i++)
        weights[i] = (float)(0.8 * sin((double)(i * i) * 0.37 + 1));
    return weights;
}

/* Six rows of three. PyTorch was given 0 for the missing value. */
static inline float *
reference_rows(void)
{
    float *rows = test_keep(g_new(float, REFERENCE_VALUES));
    for (size_t i = 0; i < REFERENCE_VALUES; i++)
        rows[i] = i == 7 ? NAN : (float)cos(1.3 * (double)i);
    return rows;
}

#endif
