/* The inner loops of neural networks. Activations are laid out unit by unit, each unit holding a
 * value for every window of the batch, so that the loops are long however narrow the layer. */
#ifndef FL_LEARN_NN_KERNELS_H
#define FL_LEARN_NN_KERNELS_H

#include <stdbool.h>
#include <stdlib.h> /* defines __GLIBC__ */

/* Compiles a function for wide vectors too, and picks at run time. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define FL_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define FL_VECTORISED
#endif

/* Row after row. If `transposed`, the values lie column after column. */
typedef struct {
    const float *values;
    size_t rows, columns;
    bool transposed;
} FlMatrix;

static inline FlMatrix
fl_matrix_transpose(FlMatrix matrix)
{
    return (FlMatrix){matrix.values, matrix.columns, matrix.rows, !matrix.transposed};
}

/* Keeps BLAS to the calling thread: its own threads waste time and change result bits. */
void
fl_blas_hold_to_one_thread(void);

void
fl_matrix_multiply(FlMatrix left, FlMatrix right, float *product);

/* Copies values, reading a missing one as 0. */
void
fl_copy_known(float *to, const float *from, size_t count);

/* x = tanh(x + bias) */
void
fl_tanh_forward(float *values, const float *biases, size_t units, size_t count);

/* delta *= 1 - activation^2 */
void
fl_tanh_backward(float *deltas, const float *activations, size_t count);

void
fl_add_biases(float *values, const float *biases, size_t units, size_t count);

void
fl_sum_per_unit(const float *values, size_t units, size_t count, float *sums);

/* Returns the sum of weight * (log(1 + e^z) - target * z) over units and windows, and replaces
 * each logit z by the derivative, weight * (sigmoid(z) - target). */
double
fl_cross_entropy(float *logits, const float *targets, const float *weights, size_t units,
                 size_t count);

#endif
