#include "learn/nn/dense.h"

#include <math.h>
#include <string.h>

#include "learn/nn/kernels.h"
#include "learn/nn/products.h"

FlDense
fl_dense_place(size_t n_inputs, size_t n_units, bool biased, size_t *n_weights)
{
    const FlDense layer = {n_inputs, n_units, *n_weights, *n_weights + n_inputs * n_units, biased};
    *n_weights = layer.biases + (biased ? n_units : 0);
    return layer;
}

FlDense
fl_dense_part(const FlDense *layer, size_t first, size_t end)
{
    return (FlDense){layer->n_inputs, end - first, layer->weights + first * layer->n_inputs,
                     layer->biases + first, layer->biased};
}

void
fl_dense_initialise(const FlDense *layer, size_t n_gates, FlRandom *random, float *weights)
{
    const size_t fans = layer->n_inputs + layer->n_units / n_gates;
    const double limit = sqrt(6 / (double)fans);
    for (size_t i = layer->weights; i < layer->biases; i++)
        weights[i] = (float)(limit * (2 * fl_random_uniform(random) - 1));
    if (layer->biased)
        memset(weights + layer->biases, 0, layer->n_units * sizeof *weights);
}

void
fl_dense_forward(const FlDense *layer, const float *weights, const float *inputs, size_t n_tiles,
                 float *sums)
{
    if (!inputs && !layer->biased)
        return;
    const FlMatrix matrix = {weights + layer->weights, layer->n_units, inputs ? layer->n_inputs : 0,
                             layer->n_inputs, 1};
    for (size_t tile = 0; tile < n_tiles; tile++) {
        float *result = sums + tile * layer->n_units * FL_TILE;
        fl_products()->multiply(&matrix,
                                inputs ? inputs + tile * layer->n_inputs * FL_TILE : result,
                                weights + layer->biases, !layer->biased, result);
    }
}

/* dx = W' dz */
void
fl_dense_backward(const FlDense *layer, const float *weights, const float *deltas, size_t n_tiles,
                  bool add, float *input_deltas)
{
    const FlMatrix transpose = {weights + layer->weights, layer->n_inputs, layer->n_units, 1,
                                layer->n_inputs};
    for (size_t tile = 0; tile < n_tiles; tile++)
        fl_products()->multiply(&transpose, deltas + tile * layer->n_units * FL_TILE, NULL, add,
                                input_deltas + tile * layer->n_inputs * FL_TILE);
}

/* dW = dz x' and db = dz, each summed over the windows */
void
fl_dense_gradient(const FlDense *layer, const float *inputs, const float *deltas, size_t n_tiles,
                  size_t n_blank, float *gradient)
{
    fl_products()->correlate(deltas + n_blank * layer->n_units * FL_TILE, layer->n_units, inputs,
                             layer->n_inputs, n_tiles - n_blank, gradient + layer->weights);
    if (layer->biased)
        fl_sum_per_unit(deltas, layer->n_units, n_tiles, gradient + layer->biases);
}
