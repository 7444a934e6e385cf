/* A layer of GRU or LSTM cells that starts each window from a state of 0. */
#ifndef FL_LEARN_NN_RECURRENT_H
#define FL_LEARN_NN_RECURRENT_H

#include "core/cost.h"
#include "learn/nn/cell.h"
#include "learn/nn/dense.h"

typedef struct {
    const FlCell *cell;
    size_t n_units;
    FlDense input, feedback; /* W x + b and U h + c, for gate after gate */
} FlRecurrent;

/* What a layer computes for a batch. */
typedef struct {
    size_t steps, n_tiles;
    bool learning; /* if not, gates and memory hold only the latest step */
    float *states; /* at every step */
    float *deltas; /* the loss's derivative by them, when learning */
    float *gates, *memory, *zeros, *carried;
} FlTrace;

FlRecurrent
fl_recurrent_place(const FlCell *cell, size_t n_inputs, size_t n_units, size_t *n_weights);

void
fl_recurrent_initialise(const FlRecurrent *layer, FlRandom *random, float *weights);

FlTrace
fl_recurrent_trace(const FlRecurrent *layer, size_t steps, size_t n_tiles, bool learning,
                   FlArena *arena);

void
fl_recurrent_forward(const FlRecurrent *layer, const float *weights, const float *inputs,
                     const FlTrace *trace);

/* Goes back through time from the trace's deltas, and uses the trace up. Fills the layer's part of
 * `gradient` and, unless it is NULL, the derivative by the inputs. */
void
fl_recurrent_backward(const FlRecurrent *layer, const float *weights, const float *inputs,
                      const FlTrace *trace, float *gradient, float *input_deltas);

/* Adds what a window of `steps` takes, apart from weights. */
void
fl_recurrent_add_cost(const FlRecurrent *layer, size_t steps, FlCost *cost);

#endif
