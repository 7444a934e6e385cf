#include "learn/nn/dense.h"

#include <math.h>
#include <string.h>

#include "learn/nn/kernels.h"

FlDense *
fl_dense_new(const size_t *widths, size_t n_layers)
{
    FlDense *dense = g_malloc0(sizeof *dense + n_layers * sizeof(FlLayer));
    dense->n_layers = n_layers;
    for (size_t i = 0; i < n_layers; i++) {
        const size_t n_units = widths[i + 1];
        const size_t biases = dense->n_weights + widths[i] * n_units;
        dense->layers[i] = (FlLayer){widths[i], n_units, dense->n_weights, biases, dense->n_units};
        dense->n_weights = biases + n_units;
        dense->n_units += n_units;
    }
    return dense;
}

void
fl_dense_initialise(const FlDense *dense, FlRandom *random, float *weights)
{
    memset(weights, 0, dense->n_weights * sizeof *weights);
    for (size_t i = 0; i < dense->n_layers; i++) {
        const FlLayer *layer = &dense->layers[i];
        const double limit = sqrt(6 / (double)(layer->n_inputs + layer->n_units));
        for (size_t weight = layer->weights; weight < layer->biases; weight++)
            weights[weight] = (float)(limit * (2 * fl_random_uniform(random) - 1));
    }
}

static FlMatrix
layer_weights(const FlLayer *layer, const float *weights)
{
    return (FlMatrix){weights + layer->weights, layer->n_units, layer->n_inputs, false};
}

/* What a layer reads, with a column for each window. */
static FlMatrix
layer_inputs(const FlLayer *layer, const float *inputs, const float *activations, size_t count)
{
    if (layer->first_unit == 0)
        return (FlMatrix){inputs, layer->n_inputs, count, true};
    return (FlMatrix){activations + (layer->first_unit - layer->n_inputs) * count, layer->n_inputs,
                      count, false};
}

float *
fl_dense_forward(const FlDense *dense, const float *weights, const float *inputs, size_t count,
                 float *activations)
{
    float *values = NULL;
    for (size_t i = 0; i < dense->n_layers; i++) {
        const FlLayer *layer = &dense->layers[i];
        values = activations + layer->first_unit * count;
        fl_matrix_multiply(layer_weights(layer, weights),
                           layer_inputs(layer, inputs, activations, count), values);
        if (i + 1 < dense->n_layers)
            fl_tanh_forward(values, weights + layer->biases, layer->n_units, count);
        else
            fl_add_biases(values, weights + layer->biases, layer->n_units, count);
    }
    return values;
}

/* With D the loss's derivative by a layer's sums and X its inputs: dW = D X', db = D 1, and the
 * layer before has D = (W' D) * (1 - X^2). */
double
fl_dense_loss(const FlDense *dense, const float *weights, const FlMinibatch *batch, float *scratch,
              float *gradient)
{
    const size_t count = batch->count;
    float *deltas = fl_dense_forward(dense, weights, batch->inputs, count, scratch);
    const double loss = fl_cross_entropy(deltas, batch->targets, batch->weights,
                                         dense->layers[dense->n_layers - 1].n_units, count);
    for (size_t i = dense->n_layers; gradient && i-- > 0;) {
        const FlLayer *layer = &dense->layers[i];
        const FlMatrix inputs = layer_inputs(layer, batch->inputs, scratch, count);
        const FlMatrix slopes = {deltas, layer->n_units, count, false};
        fl_matrix_multiply(slopes, fl_matrix_transpose(inputs), gradient + layer->weights);
        fl_sum_per_unit(deltas, layer->n_units, count, gradient + layer->biases);
        if (i > 0) {
            deltas = scratch + (dense->n_units + dense->layers[i - 1].first_unit) * count;
            fl_matrix_multiply(fl_matrix_transpose(layer_weights(layer, weights)), slopes, deltas);
            fl_tanh_backward(deltas, inputs.values, layer->n_inputs * count);
        }
    }
    return loss;
}
