/* Functions of one number, for use inside vector loops. */
#ifndef FL_LEARN_NN_ACTIVATION_H
#define FL_LEARN_NN_ACTIVATION_H

#include <math.h>
#include <stdint.h>

/* e^-|x| = 2^n e^r with |r| <= ln(2) / 2, and e^r by its Taylor series. Unlike libm's, this
 * vectorises. It bottoms out at e^-40, which keeps products clear of slow subnormal numbers. */
static inline float
fl_exp_minus_abs(float x)
{
    const float rounder = 0x1.8p23f; /* adding it leaves the nearest integer in the lowest bits */
    const float power = fabsf(x) > 40 ? -40 : -fabsf(x);
    union {
        float real;
        uint32_t bits;
    } scale = {power * (float)M_LOG2E + rounder};
    const float r = power - (scale.real - rounder) * (float)M_LN2;
    scale.bits = (scale.bits + 127) << 23;
    const float square = r * r;
    const float high = (1.f / 24 + r * (1.f / 120)) + square * (1.f / 720);
    return scale.real * ((1 + r) + square * ((0.5f + r * (1.f / 6)) + square * high));
}

static inline float
fl_sigmoid(float x)
{
    const float e = fl_exp_minus_abs(x);
    return (x > 0 ? 1 : e) / (1 + e);
}

static inline float
fl_tanh(float x)
{
    const float e = fl_exp_minus_abs(2 * x);
    return copysignf((1 - e) / (1 + e), x);
}

/* For what would otherwise decay into slow subnormal numbers. */
static inline float
fl_flush_below(float value, float least)
{
    return fabsf(value) < least ? 0 : value;
}

#endif
