#include "learn/nn/recurrent.h"

#include <string.h>

FlRecurrent
fl_recurrent_place(const FlCell *cell, size_t n_inputs, size_t n_units, size_t *n_weights)
{
    FlRecurrent layer = {.cell = cell, .n_units = n_units};
    layer.input = fl_dense_place(n_inputs, cell->n_gates * n_units, true, n_weights);
    layer.feedback = fl_dense_place(n_units, cell->n_gates * n_units, cell->apart, n_weights);
    return layer;
}

void
fl_recurrent_initialise(const FlRecurrent *layer, FlRandom *random, float *weights)
{
    fl_dense_initialise(&layer->input, layer->cell->n_gates, random, weights);
    fl_dense_initialise(&layer->feedback, layer->cell->n_gates, random, weights);
}

static size_t
memory_units(const FlRecurrent *layer)
{
    return layer->cell->apart ? layer->feedback.n_units : layer->n_units;
}

FlTrace
fl_recurrent_trace(const FlRecurrent *layer, size_t steps, size_t n_tiles, bool learning,
                   FlArena *arena)
{
    const size_t n_kept = (learning ? steps : 1) * n_tiles;
    FlTrace trace = {.steps = steps, .n_tiles = n_tiles, .learning = learning};
    trace.states = fl_arena_take(arena, steps * n_tiles * layer->n_units);
    trace.gates = fl_arena_take(arena, n_kept * layer->input.n_units);
    trace.memory = fl_arena_take(arena, n_kept * memory_units(layer));
    trace.zeros = fl_arena_take(arena, layer->n_units);
    if (trace.zeros)
        memset(trace.zeros, 0, layer->n_units * FL_TILE * sizeof(float));
    if (learning) {
        trace.deltas = fl_arena_take(arena, steps * n_tiles * layer->n_units);
        trace.carried = fl_arena_take(arena, layer->n_units);
    }
    return trace;
}

/* `index` counts tiles through all steps. */
static FlCellStep
step_at(const FlRecurrent *layer, const FlTrace *trace, size_t index)
{
    const size_t count = layer->n_units * FL_TILE;
    const size_t kept = trace->learning ? index : index % trace->n_tiles;
    FlCellStep step = {count, trace->gates + kept * layer->input.n_units * FL_TILE,
                       trace->memory + kept * memory_units(layer) * FL_TILE, trace->zeros,
                       trace->states + index * count};
    if (index >= trace->n_tiles && layer->cell->apart)
        step.before = step.state - trace->n_tiles * count;
    else if (index >= trace->n_tiles)
        step.before = step.memory - (trace->learning ? trace->n_tiles * count : 0);
    return step;
}

/* The state before is 0, so a gate that only scales it needs no product. */
static void
sum_first_inputs(const FlRecurrent *layer, const float *weights, const float *inputs, float *gates)
{
    const FlCell *cell = layer->cell;
    for (size_t gate = 0; gate < cell->n_gates; gate++) {
        const size_t first = gate * layer->n_units;
        const FlDense part = fl_dense_part(&layer->input, first, first + layer->n_units);
        fl_dense_forward(&part, weights, gate == cell->idle_gate ? NULL : inputs, 1,
                         gates + first * FL_TILE);
    }
}

void
fl_recurrent_forward(const FlRecurrent *layer, const float *weights, const float *inputs,
                     const FlTrace *trace)
{
    const size_t n_tiles = trace->n_tiles;
    for (size_t i = 0; i < trace->steps * n_tiles; i++, inputs += layer->input.n_inputs * FL_TILE) {
        const FlCellStep step = step_at(layer, trace, i);
        if (i < n_tiles)
            sum_first_inputs(layer, weights, inputs, step.gates);
        else
            fl_dense_forward(&layer->input, weights, inputs, 1, step.gates);
        fl_dense_forward(&layer->feedback, weights,
                         i < n_tiles ? NULL : step.state - n_tiles * step.count, 1,
                         layer->cell->apart ? step.memory : step.gates);
        layer->cell->forward(&step);
    }
}

static void
unwind_tile(const FlRecurrent *layer, const float *weights, const FlTrace *trace, size_t tile,
            float *input_deltas)
{
    memset(trace->carried, 0, layer->n_units * FL_TILE * sizeof(float));
    for (size_t time = trace->steps; time-- > 0;) {
        const size_t index = time * trace->n_tiles + tile;
        const FlCellStep step = step_at(layer, trace, index);
        float *deltas = trace->deltas + index * step.count;
        layer->cell->backward(&step, deltas, trace->carried);
        if (time > 0)
            fl_dense_backward(&layer->feedback, weights,
                              layer->cell->apart ? step.memory : step.gates, 1, true,
                              deltas - trace->n_tiles * step.count);
        if (input_deltas)
            fl_dense_backward(&layer->input, weights, step.gates, 1, false,
                              input_deltas + index * layer->input.n_inputs * FL_TILE);
    }
}

void
fl_recurrent_backward(const FlRecurrent *layer, const float *weights, const float *inputs,
                      const FlTrace *trace, float *gradient, float *input_deltas)
{
    for (size_t tile = 0; tile < trace->n_tiles; tile++)
        unwind_tile(layer, weights, trace, tile, input_deltas);
    const size_t n_tiles = trace->steps * trace->n_tiles;
    fl_dense_gradient(&layer->input, inputs, trace->gates, n_tiles, 0, gradient);
    fl_dense_gradient(&layer->feedback, trace->states,
                      layer->cell->apart ? trace->memory : trace->gates, n_tiles, trace->n_tiles,
                      gradient);
}

void
fl_recurrent_add_cost(const FlRecurrent *layer, size_t steps, FlCost *cost)
{
    const size_t n_sums = layer->input.n_units;
    cost->multiply_adds += n_sums * (steps * layer->input.n_inputs + (steps - 1) * layer->n_units);
    cost->neurons += n_sums;
    cost->layers += steps;
}
