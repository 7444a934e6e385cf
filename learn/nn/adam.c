#include "learn/nn/adam.h"

#include "learn/nn/activation.h"
#include "learn/nn/kernels.h"

static const float mean_memory = 0.9f;
static const float square_memory = 0.999f;
static const float epsilon = 1e-8f;

struct FlAdam {
    size_t n_weights, steps;
    float weight_decay;
    float moments[]; /* the gradient's running means, then those of its square */
};

FlAdam *
fl_adam_new(size_t n_weights, double weight_decay)
{
    FlAdam *adam = g_malloc0(sizeof *adam + 2 * n_weights * sizeof(float));
    adam->n_weights = n_weights;
    adam->weight_decay = (float)weight_decay;
    return adam;
}

void
fl_adam_free(FlAdam *adam)
{
    g_free(adam);
}

/* m = b1 m + (1 - b1) g;  v = b2 v + (1 - b2) g^2;
 * w -= rate (m / (1 - b1^t)) / (sqrt(v / (1 - b2^t)) + epsilon)
 * What belongs to an input that is always 0 decays without end, so it is flushed. */
FL_VECTORISED void
fl_adam_step(FlAdam *adam, double learning_rate, const float *gradient, float *weights)
{
    const double steps = (double)++adam->steps;
    const float rate = (float)(learning_rate / (1 - pow((double)mean_memory, steps)));
    const float unbias = (float)(1 / (1 - pow((double)square_memory, steps)));
    const float decay = adam->weight_decay;
    const size_t count = adam->n_weights;
    float *means = adam->moments;
    float *squares = adam->moments + count;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float slope = fl_flush_below(gradient[i] + decay * weights[i], 1e-15f);
        means[i] = fl_flush_below(mean_memory * means[i] + (1 - mean_memory) * slope, 1e-20f);
        squares[i] = fl_flush_below(
            square_memory * squares[i] + (1 - square_memory) * slope * slope, 1e-30f);
        weights[i] -= rate * means[i] / (sqrtf(squares[i] * unbias) + epsilon);
    }
}
