#include "learn/nn/autoencoder.h"

#include <math.h>

#include "learn/nn/kernels.h"

/* Keeps the logarithms of a mean activation finite. */
static const double least_activation = 1e-6;

typedef struct {
    FlTrace encoder, decoder;
    float *sums;    /* of the output layer */
    float *weights; /* of each window, shared out among its steps */
} Pass;

FlAutoencoder
fl_autoencoder_place(size_t steps, size_t n_features, size_t n_dimensions)
{
    FlAutoencoder placed = {.shape = {steps, n_features, 0}};
    size_t *n_weights = &placed.n_weights;
    placed.encoder = fl_recurrent_place(&fl_gru_cell, n_features, n_dimensions, n_weights);
    placed.n_encoder_weights = *n_weights;
    placed.decoder = fl_recurrent_place(&fl_gru_cell, n_dimensions, n_dimensions, n_weights);
    placed.output = fl_dense_place(n_dimensions, n_features, true, n_weights);
    return placed;
}

void
fl_autoencoder_initialise(const FlAutoencoder *autoencoder, FlRandom *random, float *weights)
{
    fl_recurrent_initialise(&autoencoder->encoder, random, weights);
    fl_recurrent_initialise(&autoencoder->decoder, random, weights);
    fl_dense_initialise(&autoencoder->output, 1, random, weights);
}

static Pass
lay_out(const FlAutoencoder *autoencoder, size_t n_tiles, FlArena *arena)
{
    const FlShape shape = autoencoder->shape;
    Pass pass;
    pass.encoder = fl_recurrent_trace(&autoencoder->encoder, shape.steps, n_tiles, true, arena);
    pass.decoder = fl_recurrent_trace(&autoencoder->decoder, shape.steps, n_tiles, true, arena);
    pass.sums = fl_arena_take(arena, n_tiles * fl_shape_inputs(shape));
    pass.weights = fl_arena_take(arena, n_tiles);
    return pass;
}

void
fl_reconstruction_measure(FlReconstruction *reconstruction, size_t n_tiles)
{
    lay_out(reconstruction->autoencoder, n_tiles, &reconstruction->arena);
}

/* A unit's weighted sum of states over the batch. */
FL_VECTORISED static double
sum_states(const Pass *pass, size_t n_units, size_t unit)
{
    const FlTrace *trace = &pass->encoder;
    const float *states = trace->states + unit * FL_TILE;
    float lanes[FL_TILE] = {0};
    for (size_t step = 0; step < trace->steps; step++) {
        for (size_t tile = 0; tile < trace->n_tiles; tile++, states += n_units * FL_TILE) {
#pragma omp simd
            for (size_t i = 0; i < FL_TILE; i++)
                lanes[i] += pass->weights[tile * FL_TILE + i] * states[i];
        }
    }
    float sum = 0;
    fl_sum_per_unit(lanes, 1, 1, &sum);
    return (double)sum;
}

FL_VECTORISED static void
push_states(const Pass *pass, size_t n_units, size_t unit, float slope)
{
    const FlTrace *trace = &pass->encoder;
    float *deltas = trace->deltas + unit * FL_TILE;
    for (size_t step = 0; step < trace->steps; step++) {
        for (size_t tile = 0; tile < trace->n_tiles; tile++, deltas += n_units * FL_TILE) {
            const float *weights = pass->weights + tile * FL_TILE;
#pragma omp simd
            for (size_t i = 0; i < FL_TILE; i++)
                deltas[i] += slope * weights[i];
        }
    }
}

/* With q a unit's mean of (h + 1) / 2:  KL = p ln(p / q) + (1 - p) ln((1 - p) / (1 - q)).
 * Adds the derivative to the encoder's deltas if `learn`. */
static double
sparsity_penalty(const FlReconstruction *reconstruction, const Pass *pass, bool learn)
{
    const size_t n_units = reconstruction->autoencoder->encoder.n_units;
    float step_weight = 0;
    fl_sum_per_unit(pass->weights, 1, pass->encoder.n_tiles, &step_weight);
    const double weight = (double)step_weight * (double)pass->encoder.steps;
    const double p = reconstruction->sparsity;
    const double strength = reconstruction->sparsity_weight;
    double divergence = 0;
    for (size_t unit = 0; unit < n_units; unit++) {
        const double mean = (sum_states(pass, n_units, unit) / weight + 1) / 2;
        const double q = CLAMP(mean, least_activation, 1 - least_activation);
        divergence += p * log(p / q) + (1 - p) * log((1 - p) / (1 - q));
        if (learn && q == mean)
            push_states(pass, n_units, unit, (float)(strength * ((1 - p) / (1 - q) - p / q) / 2));
    }
    return weight * strength * divergence;
}

double
fl_reconstruction_loss(void *data, const float *weights, const FlMinibatch *batch, float *gradient)
{
    const FlReconstruction *reconstruction = data;
    const FlAutoencoder *model = reconstruction->autoencoder;
    const FlShape shape = model->shape;
    const size_t n_tiles = shape.steps * batch->n_tiles;
    FlArena arena = reconstruction->arena;
    const Pass pass = lay_out(model, batch->n_tiles, &arena);
    g_assert(pass.weights); /* the arena is open */
    const float step_share = 1 / (float)shape.steps;
#pragma omp simd
    for (size_t i = 0; i < batch->n_tiles * FL_TILE; i++)
        pass.weights[i] = batch->weights[i] * step_share;

    fl_recurrent_forward(&model->encoder, weights, batch->inputs, &pass.encoder);
    fl_recurrent_forward(&model->decoder, weights, pass.encoder.states, &pass.decoder);
    fl_dense_forward(&model->output, weights, pass.decoder.states, n_tiles, pass.sums);
    double loss = 0;
    for (size_t tile = 0; tile < n_tiles; tile++) {
        const size_t first = tile * shape.features * FL_TILE;
        loss += (double)fl_tanh_squared_error(pass.sums + first, batch->inputs + first,
                                              pass.weights + tile % batch->n_tiles * FL_TILE,
                                              shape.features);
    }
    if (!gradient)
        return loss + sparsity_penalty(reconstruction, &pass, false);

    fl_dense_gradient(&model->output, pass.decoder.states, pass.sums, n_tiles, 0, gradient);
    fl_dense_backward(&model->output, weights, pass.sums, n_tiles, false, pass.decoder.deltas);
    fl_recurrent_backward(&model->decoder, weights, pass.encoder.states, &pass.decoder, gradient,
                          pass.encoder.deltas);
    loss += sparsity_penalty(reconstruction, &pass, true);
    fl_recurrent_backward(&model->encoder, weights, batch->inputs, &pass.encoder, gradient, NULL);
    return loss;
}

FL_VECTORISED static void
narrow(float *to, const double *from, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = (float)from[i];
}

void
fl_autoencoder_encode(const FlAutoencoder *autoencoder, const float *weights, const double *rows,
                      size_t n_rows, double *codes)
{
    const FlShape shape = autoencoder->shape;
    const FlRecurrent *encoder = &autoencoder->encoder;
    g_autofree float *narrowed = g_new(float, (FL_TILE + shape.steps - 1) * shape.features);
    g_auto(FlArena) arena = {0};
    fl_arena_take(&arena, fl_shape_inputs(shape));
    fl_recurrent_trace(encoder, shape.steps, 1, false, &arena);
    fl_arena_open(&arena);
    float *tile = fl_arena_take(&arena, fl_shape_inputs(shape));
    const FlTrace trace = fl_recurrent_trace(encoder, shape.steps, 1, false, &arena);
    const float *last = trace.states + (shape.steps - 1) * encoder->n_units * FL_TILE;
    for (size_t first = 0; first < n_rows; first += FL_TILE) {
        const size_t filled = MIN(n_rows - first, FL_TILE);
        narrow(narrowed, rows + first * shape.features,
               (filled + shape.steps - 1) * shape.features);
        fl_tile_fill(tile, shape, narrowed, shape.features, filled);
        fl_recurrent_forward(encoder, weights, tile, &trace);
        for (size_t i = 0; i < filled; i++) {
            for (size_t unit = 0; unit < encoder->n_units; unit++)
                *codes++ = (double)last[unit * FL_TILE + i];
        }
    }
}
