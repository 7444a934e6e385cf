#include "learn/affine.h"

#include <math.h>
#include <string.h>

#include "learn/nn/kernels.h"

enum {
    LANES = 8
};

FlAffine
fl_affine_make(size_t n_inputs, size_t n_outputs)
{
    /* A dot product reads whole vectors, and so up to LANES - 1 weights too many. */
    return (FlAffine){n_inputs, n_outputs, g_new0(float, n_inputs),
                      g_new0(float, n_inputs *n_outputs + LANES), g_new0(float, n_outputs)};
}

void
fl_affine_clear(FlAffine *affine)
{
    g_free(affine->means);
    g_free(affine->weights);
    g_free(affine->biases);
}

/* Sums in one order, whatever the width of the machine's vectors. */
static inline float
dot(const float *weights, const float *padded, size_t count)
{
    typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
    Lanes sums = {0};
    for (size_t first = 0; first < count; first += LANES) {
        Lanes left, right;
        memcpy(&left, weights + first, sizeof left);
        memcpy(&right, padded + first, sizeof right);
        sums += left * right;
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

FL_VECTORISED void
fl_affine_apply(const FlAffine *affine, const float *inputs, size_t stride, size_t count,
                float *outputs)
{
    const FlAffine map = *affine;
    g_autofree float *centred = g_new0(float, map.n_inputs + LANES);
    for (; count > 0; count--, inputs += stride) {
#pragma omp simd
        for (size_t i = 0; i < map.n_inputs; i++) {
            const float deviation = inputs[i] - map.means[i];
            centred[i] = isfinite(deviation) ? deviation : 0;
        }
        for (size_t i = 0; i < map.n_outputs; i++)
            *outputs++ = map.biases[i] + dot(map.weights + i * map.n_inputs, centred, map.n_inputs);
    }
}

void
fl_affine_save(const void *model, FlStore *store)
{
    const FlAffine *affine = model;
    fl_store_put_array(store, "means", FL_STORE_FLOAT, affine->means, affine->n_inputs);
    fl_store_put_array(store, "weights", FL_STORE_FLOAT, affine->weights,
                       affine->n_inputs * affine->n_outputs);
    fl_store_put_array(store, "biases", FL_STORE_FLOAT, affine->biases, affine->n_outputs);
}

gboolean
fl_affine_load(void *model, const FlStore *store, GError **error)
{
    FlAffine *affine = model;
    return fl_store_get_array(store, "means", FL_STORE_FLOAT, affine->means, affine->n_inputs,
                              error) &&
           fl_store_get_array(store, "weights", FL_STORE_FLOAT, affine->weights,
                              affine->n_inputs * affine->n_outputs, error) &&
           fl_store_get_array(store, "biases", FL_STORE_FLOAT, affine->biases, affine->n_outputs,
                              error);
}

FlCost
fl_affine_cost(const void *model)
{
    const FlAffine *affine = model;
    const size_t products = affine->n_inputs * affine->n_outputs;
    return (FlCost){.weights = products + affine->n_inputs + affine->n_outputs,
                    .multiply_adds = products,
                    .neurons = affine->n_outputs,
                    .layers = 1};
}
