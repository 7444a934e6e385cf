#include "learn/nn/kernels.h"

#include <cblas.h>
#include <math.h>
#include <stdint.h>

void
fl_blas_hold_to_one_thread(void)
{
#ifdef HAVE_OPENBLAS_SET_NUM_THREADS
    openblas_set_num_threads(1);
#endif
}

static int
leading_dimension(FlMatrix matrix)
{
    return (int)(matrix.transposed ? matrix.rows : matrix.columns);
}

void
fl_matrix_multiply(FlMatrix left, FlMatrix right, float *product)
{
    cblas_sgemm(CblasRowMajor, left.transposed ? CblasTrans : CblasNoTrans,
                right.transposed ? CblasTrans : CblasNoTrans, (int)left.rows, (int)right.columns,
                (int)left.columns, 1, left.values, leading_dimension(left), right.values,
                leading_dimension(right), 0, product, (int)right.columns);
}

/* e^-|x| = 2^n e^r with |r| <= ln(2) / 2, and e^r by its Taylor series. Unlike libm's, this
 * vectorises. It bottoms out at e^-40, which keeps products clear of slow subnormal numbers. */
static inline float
exp_minus_abs(float x)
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

/* log(1 + x) = 2 atanh(s) with s = x / (2 + x), by its series, for x from 0 to 1. */
static inline float
log_one_plus(float x)
{
    const float s = x / (2 + x);
    const float t = s < 1e-6f ? 0 : s * s;
    return s * (2 + t * (2.f / 3 + t * (2.f / 5 + t * (2.f / 7 + t * (2.f / 9 + t * (2.f / 11))))));
}

FL_VECTORISED void
fl_copy_known(float *to, const float *from, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = isnan(from[i]) ? 0 : from[i];
}

FL_VECTORISED void
fl_tanh_forward(float *values, const float *biases, size_t units, size_t count)
{
    for (size_t unit = 0; unit < units; unit++, values += count) {
        const float bias = biases[unit];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            const float x = values[i] + bias;
            const float e = exp_minus_abs(2 * x);
            values[i] = copysignf((1 - e) / (1 + e), x);
        }
    }
}

FL_VECTORISED void
fl_tanh_backward(float *deltas, const float *activations, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        deltas[i] *= 1 - activations[i] * activations[i];
}

FL_VECTORISED void
fl_add_biases(float *values, const float *biases, size_t units, size_t count)
{
    for (size_t unit = 0; unit < units; unit++, values += count) {
        const float bias = biases[unit];
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            values[i] += bias;
    }
}

FL_VECTORISED void
fl_sum_per_unit(const float *values, size_t units, size_t count, float *sums)
{
    for (size_t unit = 0; unit < units; unit++, values += count) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < count; i++)
            sum += values[i];
        sums[unit] = sum;
    }
}

FL_VECTORISED double
fl_cross_entropy(float *logits, const float *targets, const float *weights, size_t units,
                 size_t count)
{
    double total = 0;
    for (size_t unit = 0; unit < units; unit++, logits += count, targets += count) {
        float loss = 0;
#pragma omp simd reduction(+ : loss)
        for (size_t i = 0; i < count; i++) {
            const float z = logits[i];
            const float e = exp_minus_abs(z);
            loss += weights[i] * ((z > 0 ? z : 0) - targets[i] * z + log_one_plus(e));
            logits[i] = weights[i] * ((z > 0 ? 1 : e) / (1 + e) - targets[i]);
        }
        total += (double)loss;
    }
    return total;
}
