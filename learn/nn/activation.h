/* Functions of one number, for use inside vector loops. */
#ifndef FL_LEARN_NN_ACTIVATION_H
#define FL_LEARN_NN_ACTIVATION_H

#include <math.h>
#include <stdint.h>

/* 2^x = 2^n 2^r with |r| <= 1 / 2, and 2^r by a polynomial fitted to 1 part in 10^7. Unlike libm's,
 * this vectorises. It stops at 2^-58 and 2^58, which keeps products finite and clear of slow
 * subnormal numbers. */
static inline float
fl_exp2(float x)
{
    const float rounder = 0x1.8p23f + 127; /* adding it leaves n + 127 in the lowest bits */
    const float power = fabsf(x) > 58 ? copysignf(58, x) : x;
    union {
        float real;
        uint32_t bits;
    } scale = {power + rounder};
    const float r = power - (scale.real - rounder);
    scale.bits <<= 23;
    const float high = 0.0555073377f + r * (0.0096715204f + r * 0.00132647461f);
    return scale.real * (1 + r * (0.693146978f + r * (0.24022242f + r * high)));
}

static inline float
fl_sigmoid(float x)
{
    return 1 / (1 + fl_exp2(x * (float)-M_LOG2E));
}

static inline float
fl_tanh(float x)
{
    return 1 - 2 / (1 + fl_exp2(x * (float)(2 * M_LOG2E)));
}

/* For what would otherwise decay into slow subnormal numbers. */
static inline float
fl_flush_below(float value, float least)
{
    return fabsf(value) < least ? 0 : value;
}

#endif
