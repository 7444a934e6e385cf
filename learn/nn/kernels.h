/* The loops of neural networks that go value by value. */
#ifndef FL_LEARN_NN_KERNELS_H
#define FL_LEARN_NN_KERNELS_H

#include <stdint.h>
#include <stdlib.h> /* defines __GLIBC__ */

#include "learn/nn/tile.h"

/* Compiles a function for wide vectors too, and picks at run time. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define FL_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FL_VECTORISED
#endif

/* Keeps BLAS to the calling thread: its own threads waste time and change result bits. */
void
fl_blas_hold_to_one_thread(void);

void
fl_tanh_forward(float *values, size_t count);

/* delta *= 1 - activation^2 */
void
fl_tanh_backward(float *deltas, const float *activations, size_t count);

/* Zeroes a `share` of the values, the same ones for the same key, and scales up the rest so that
 * the mean stays. It is its own derivative. */
void
fl_drop_out(float *to, const float *from, size_t count, float share, uint32_t key);

void
fl_sum_per_unit(const float *values, size_t n_units, size_t n_tiles, float *sums);

/* The losses take one tile, with a weight for each window. They return the weighted sum over
 * units and windows, and replace each z by the derivative. */

/* log(1 + e^z) - target * z, counted `emphasis` times where the target is 1 */
float
fl_cross_entropy(float *logits, const float *targets, const float *weights, float emphasis,
                 size_t n_units);

/* (z - target)^2 */
float
fl_squared_error(float *sums, const float *targets, const float *weights, size_t n_units);

/* (tanh(z) - target)^2 */
float
fl_tanh_squared_error(float *sums, const float *targets, const float *weights, size_t n_units);

#endif
