#include "learn/nn/network.h"

#include <string.h>

#include "learn/nn/kernels.h"

typedef struct {
    const float *inputs;
    float *outputs; /* of a recurrent layer: its states, after any dropout */
    float *deltas;  /* by the outputs of a recurrent layer, by the sums of a dense one */
    FlTrace trace;
    uint32_t dropout_key;
} Layer;

/* One batch on its way through. */
typedef struct {
    const FlNetwork *network;
    const float *weights;
    size_t n_tiles;
    float dropout;
    Layer layers[]; /* the recurrent ones, then the dense */
} Pass;

FlNetwork *
fl_network_new(const FlCell *cell, FlShape shape, const size_t *hidden, size_t n_hidden)
{
    FlNetwork *network = g_new0(FlNetwork, 1);
    network->shape =
        cell ? shape : (FlShape){1, fl_shape_inputs(shape), shape.outputs, shape.regression};
    network->recurrent = g_new(FlRecurrent, n_hidden);
    network->dense = g_new(FlDense, n_hidden + 1);
    size_t width = network->shape.features;
    for (size_t i = 0; i < n_hidden; width = hidden[i++]) {
        if (cell)
            network->recurrent[network->n_recurrent++] =
                fl_recurrent_place(cell, width, hidden[i], &network->n_weights);
        else
            network->dense[network->n_dense++] =
                fl_dense_place(width, hidden[i], true, &network->n_weights);
    }
    network->dense[network->n_dense++] =
        fl_dense_place(width, shape.outputs, true, &network->n_weights);
    return network;
}

void
fl_network_free(FlNetwork *network)
{
    g_free(network->recurrent);
    g_free(network->dense);
    g_free(network);
}

void
fl_network_initialise(const FlNetwork *network, FlRandom *random, float *weights)
{
    for (size_t i = 0; i < network->n_recurrent; i++)
        fl_recurrent_initialise(&network->recurrent[i], random, weights);
    for (size_t i = 0; i < network->n_dense; i++)
        fl_dense_initialise(&network->dense[i], 1, random, weights);
}

/* Free the result with g_free. */
static Pass *
lay_out(const FlNetwork *network, size_t n_tiles, bool learning, float dropout, FlArena *arena)
{
    const size_t steps = network->shape.steps;
    Pass *pass =
        g_malloc0(sizeof *pass + (network->n_recurrent + network->n_dense) * sizeof(Layer));
    *pass = (Pass){network, NULL, n_tiles, dropout};
    Layer *layer = pass->layers;
    for (size_t i = 0; i < network->n_recurrent; i++, layer++) {
        const FlRecurrent *recurrent = &network->recurrent[i];
        layer->trace = fl_recurrent_trace(recurrent, steps, n_tiles, learning, arena);
        layer->outputs = dropout > 0 ? fl_arena_take(arena, steps * n_tiles * recurrent->n_units)
                                     : layer->trace.states;
        layer->deltas = layer->trace.deltas;
    }
    for (size_t i = 0; i < network->n_dense; i++, layer++) {
        const size_t n_rows = n_tiles * network->dense[i].n_units;
        layer->outputs = fl_arena_take(arena, n_rows);
        layer->deltas =
            learning && i + 1 < network->n_dense ? fl_arena_take(arena, n_rows) : layer->outputs;
    }
    return pass;
}

/* The values of a recurrent layer that the next layer reads. */
typedef struct {
    size_t first, count;
} Span;

static Span
passed_on(const Pass *pass, size_t index)
{
    const FlNetwork *network = pass->network;
    const size_t per_step = pass->n_tiles * network->recurrent[index].n_units * FL_TILE;
    const size_t all = network->shape.steps * per_step;
    return index + 1 < network->n_recurrent ? (Span){0, all} : (Span){all - per_step, per_step};
}

/* Returns the logits. */
static float *
forward(Pass *pass, const float *inputs)
{
    const FlNetwork *network = pass->network;
    Layer *layer = pass->layers;
    for (size_t i = 0; i < network->n_recurrent; i++, layer++) {
        layer->inputs = inputs;
        fl_recurrent_forward(&network->recurrent[i], pass->weights, inputs, &layer->trace);
        const Span span = passed_on(pass, i);
        if (pass->dropout > 0)
            fl_drop_out(layer->outputs + span.first, layer->trace.states + span.first, span.count,
                        pass->dropout, layer->dropout_key);
        inputs = layer->outputs + span.first;
    }
    for (size_t i = 0;; i++, layer++) {
        layer->inputs = inputs;
        fl_dense_forward(&network->dense[i], pass->weights, inputs, pass->n_tiles, layer->outputs);
        if (i + 1 == network->n_dense)
            return layer->outputs;
        fl_tanh_forward(layer->outputs, pass->n_tiles * network->dense[i].n_units * FL_TILE);
        inputs = layer->outputs;
    }
}

static void
backward_dense(const Pass *pass, float *gradient)
{
    const FlNetwork *network = pass->network;
    for (size_t i = network->n_dense; i-- > 0;) {
        const FlDense *dense = &network->dense[i];
        const Layer *layer = &pass->layers[network->n_recurrent + i];
        fl_dense_gradient(dense, layer->inputs, layer->deltas, pass->n_tiles, 0, gradient);
        if (layer == pass->layers)
            return;
        float *deltas = layer[-1].deltas + (layer->inputs - layer[-1].outputs);
        fl_dense_backward(dense, pass->weights, layer->deltas, pass->n_tiles, false, deltas);
        if (i > 0)
            fl_tanh_backward(deltas, layer->inputs, pass->n_tiles * dense->n_inputs * FL_TILE);
    }
}

static void
backward_recurrent(const Pass *pass, float *gradient)
{
    for (size_t i = pass->network->n_recurrent; i-- > 0;) {
        const Layer *layer = &pass->layers[i];
        const Span span = passed_on(pass, i);
        memset(layer->deltas, 0, span.first * sizeof(float));
        if (pass->dropout > 0)
            fl_drop_out(layer->deltas + span.first, layer->deltas + span.first, span.count,
                        pass->dropout, layer->dropout_key);
        fl_recurrent_backward(&pass->network->recurrent[i], pass->weights, layer->inputs,
                              &layer->trace, gradient, i > 0 ? layer[-1].deltas : NULL);
    }
}

void
fl_lesson_measure(FlLesson *lesson, size_t n_tiles)
{
    g_free(lay_out(lesson->network, n_tiles, true, lesson->dropout, &lesson->arena));
}

double
fl_lesson_loss(void *data, const float *weights, const FlMinibatch *batch, float *gradient)
{
    FlLesson *lesson = data;
    const FlNetwork *network = lesson->network;
    FlArena arena = lesson->arena;
    g_autofree Pass *pass =
        lay_out(network, batch->n_tiles, gradient, gradient ? lesson->dropout : 0, &arena);
    pass->weights = weights;
    for (size_t i = 0; gradient && i < network->n_recurrent; i++)
        pass->layers[i].dropout_key = (uint32_t)fl_random_next(&lesson->random);

    float *logits = forward(pass, batch->inputs);
    const size_t n_outputs = network->shape.outputs;
    double loss = 0;
    for (size_t first = 0; first < batch->n_tiles * FL_TILE; first += FL_TILE) {
        float *sums = logits + first * n_outputs;
        const float *targets = batch->targets + first * n_outputs;
        const float *shares = batch->weights + first;
        loss +=
            (double)(network->shape.regression
                         ? fl_squared_error(sums, targets, shares, n_outputs)
                         : fl_cross_entropy(sums, targets, shares, lesson->emphasis, n_outputs));
    }
    if (gradient) {
        backward_dense(pass, gradient);
        backward_recurrent(pass, gradient);
    }
    return loss;
}

void
fl_network_predict(const FlNetwork *network, const float *weights, const float *inputs,
                   size_t stride, size_t count, float *scores)
{
    const FlShape shape = network->shape;
    g_auto(FlArena) arena = {0};
    fl_arena_take(&arena, fl_shape_inputs(shape));
    g_free(lay_out(network, 1, false, 0, &arena));
    fl_arena_open(&arena);
    float *tile = fl_arena_take(&arena, fl_shape_inputs(shape));
    g_autofree Pass *pass = lay_out(network, 1, false, 0, &arena);
    pass->weights = weights;
    for (size_t first = 0; first < count; first += FL_TILE) {
        const size_t filled = MIN(count - first, FL_TILE);
        fl_tile_fill(tile, shape, inputs + first * stride, stride, filled);
        const float *logits = forward(pass, tile);
        for (size_t i = 0; i < filled; i++) {
            for (size_t output = 0; output < shape.outputs; output++)
                *scores++ = logits[output * FL_TILE + i];
        }
    }
}

FlCost
fl_network_cost(const FlNetwork *network)
{
    FlCost cost = {.weights = network->n_weights, .layers = network->n_dense};
    for (size_t i = 0; i < network->n_recurrent; i++)
        fl_recurrent_add_cost(&network->recurrent[i], network->shape.steps, &cost);
    for (size_t i = 0; i < network->n_dense; i++) {
        cost.multiply_adds += network->dense[i].n_inputs * network->dense[i].n_units;
        cost.neurons += network->dense[i].n_units;
    }
    return cost;
}
