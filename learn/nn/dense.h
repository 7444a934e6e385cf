/* A stack of fully connected layers: tanh in all but the last, which gives logits. The weights
 * are one flat vector: for each layer, a row of input weights per unit, then the biases. */
#ifndef FL_LEARN_NN_DENSE_H
#define FL_LEARN_NN_DENSE_H

#include "learn/nn/trainer.h"

typedef struct {
    size_t n_inputs, n_units;
    size_t weights, biases; /* where they start in the flat vector */
    size_t first_unit;      /* units in the layers before */
} FlLayer;

typedef struct {
    size_t n_weights, n_units, n_layers;
    FlLayer layers[];
} FlDense;

/* `widths` has the number of inputs, then each layer's units. Free the result with g_free. */
FlDense *
fl_dense_new(const size_t *widths, size_t n_layers);

/* Xavier's uniform weights, and biases of 0. */
void
fl_dense_initialise(const FlDense *dense, FlRandom *random, float *weights);

/* Takes `count` windows, one after another. Fills `activations`, n_units by count, and returns the
 * last layer's part of it. */
float *
fl_dense_forward(const FlDense *dense, const float *weights, const float *inputs, size_t count,
                 float *activations);

/* Cross-entropy as FlObjective wants it. `scratch` holds 2 by n_units by the batch's count. */
double
fl_dense_loss(const FlDense *dense, const float *weights, const FlMinibatch *batch, float *scratch,
              float *gradient);

#endif
