#include "learn/nn/kernels.h"

#include <cblas.h>

#include "learn/nn/activation.h"

void
fl_blas_hold_to_one_thread(void)
{
#ifdef HAVE_OPENBLAS_SET_NUM_THREADS
    openblas_set_num_threads(1);
#endif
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
fl_tanh_forward(float *values, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] = fl_tanh(values[i]);
}

FL_VECTORISED void
fl_tanh_backward(float *deltas, const float *activations, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        deltas[i] *= 1 - activations[i] * activations[i];
}

/* Each draw is a hash of the key and the position, so no mask needs storing. */
FL_VECTORISED void
fl_drop_out(float *to, const float *from, size_t count, float share, uint32_t key)
{
    const uint32_t limit = (uint32_t)(share * 0x1p32f);
    const float scale = 1 / (1 - share);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = key + (uint32_t)i * 0x9e3779b9U;
        bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
        to[i] = from[i] * (bits < limit ? 0 : scale);
    }
}

/* Halving keeps the order of the sum, and so its bits, the same for every width of vector. */
__attribute__((always_inline)) static inline float
sum_lanes(float lanes[FL_TILE])
{
#pragma GCC unroll 5
    for (int round = 1; round <= __builtin_ctz(FL_TILE); round++) {
        const size_t half = (size_t)FL_TILE >> round;
#pragma omp simd
        for (size_t i = 0; i < half; i++)
            lanes[i] += lanes[half + i];
    }
    return lanes[0];
}

FL_VECTORISED void
fl_sum_per_unit(const float *values, size_t n_units, size_t n_tiles, float *sums)
{
    for (size_t unit = 0; unit < n_units; unit++) {
        float lanes[FL_TILE] = {0};
        for (size_t tile = 0; tile < n_tiles; tile++) {
#pragma omp simd
            for (size_t i = 0; i < FL_TILE; i++)
                lanes[i] += values[(tile * n_units + unit) * FL_TILE + i];
        }
        sums[unit] = sum_lanes(lanes);
    }
}

FL_VECTORISED float
fl_cross_entropy(float *logits, const float *targets, const float *weights, float emphasis,
                 size_t n_units)
{
    float losses[FL_TILE] = {0};
    for (size_t unit = 0; unit < n_units; unit++, logits += FL_TILE, targets += FL_TILE) {
#pragma omp simd
        for (size_t i = 0; i < FL_TILE; i++) {
            const float z = logits[i];
            const float e = fl_exp2(fabsf(z) * (float)-M_LOG2E);
            const float weight = weights[i] * (targets[i] > 0 ? emphasis : 1);
            losses[i] += weight * ((z > 0 ? z : 0) - targets[i] * z + log_one_plus(e));
            logits[i] = weight * ((z > 0 ? 1 : e) / (1 + e) - targets[i]);
        }
    }
    return sum_lanes(losses);
}

FL_VECTORISED float
fl_squared_error(float *sums, const float *targets, const float *weights, size_t n_units)
{
    float losses[FL_TILE] = {0};
    for (size_t first = 0; first < n_units * FL_TILE; first += FL_TILE) {
#pragma omp simd
        for (size_t i = 0; i < FL_TILE; i++) {
            const float miss = sums[first + i] - targets[first + i];
            losses[i] += weights[i] * miss * miss;
            sums[first + i] = 2 * weights[i] * miss;
        }
    }
    return sum_lanes(losses);
}

FL_VECTORISED float
fl_tanh_squared_error(float *sums, const float *targets, const float *weights, size_t n_units)
{
    float losses[FL_TILE] = {0};
    for (size_t unit = 0; unit < n_units; unit++, sums += FL_TILE, targets += FL_TILE) {
#pragma omp simd
        for (size_t i = 0; i < FL_TILE; i++) {
            const float output = fl_tanh(sums[i]);
            const float miss = output - targets[i];
            losses[i] += weights[i] * miss * miss;
            sums[i] = 2 * weights[i] * miss * (1 - output * output);
        }
    }
    return sum_lanes(losses);
}
