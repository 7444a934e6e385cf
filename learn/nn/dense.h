/* A fully connected layer, z = W x + b. A network's weights are one flat vector, in which the layer
 * has a row of W for each unit, then b. */
#ifndef FL_LEARN_NN_DENSE_H
#define FL_LEARN_NN_DENSE_H

#include <stdbool.h>

#include "core/random.h"
#include "learn/nn/tile.h"

typedef struct {
    size_t n_inputs, n_units;
    size_t weights, biases; /* where they start in the flat vector */
    bool biased;
} FlDense;

/* Places a layer after the `n_weights` so far, and adds its own to them. */
FlDense
fl_dense_place(size_t n_inputs, size_t n_units, bool biased, size_t *n_weights);

/* Xavier's uniform weights, for `n_gates` matrices one above another, and biases of 0. */
void
fl_dense_initialise(const FlDense *layer, size_t n_gates, FlRandom *random, float *weights);

/* The layer's units from `first` to before `end`, as a layer. */
FlDense
fl_dense_part(const FlDense *layer, size_t first, size_t end);

/* NULL `inputs` are all 0. A layer without biases adds to `sums`. */
void
fl_dense_forward(const FlDense *layer, const float *weights, const float *inputs, size_t n_tiles,
                 float *sums);

/* From `deltas`, the loss's derivative by the sums, gives that by the inputs, or adds it. */
void
fl_dense_backward(const FlDense *layer, const float *weights, const float *deltas, size_t n_tiles,
                  bool add, float *input_deltas);

/* Fills the layer's part of `gradient`. The first `n_blank` of the `n_tiles` had inputs of 0, which
 * `inputs` leaves out. */
void
fl_dense_gradient(const FlDense *layer, const float *inputs, const float *deltas, size_t n_tiles,
                  size_t n_blank, float *gradient);

#endif
