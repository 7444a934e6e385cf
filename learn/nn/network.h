/* Hidden layers of one kind, then a layer that gives logits or estimates. Recurrent layers pass
 * on every step, and the last one its final state. Dense ones use tanh and flatten the window. */
#ifndef FL_LEARN_NN_NETWORK_H
#define FL_LEARN_NN_NETWORK_H

#include "learn/nn/batch.h"
#include "learn/nn/recurrent.h"

typedef struct {
    FlShape shape; /* of one step, if the layers are dense */
    size_t n_weights, n_recurrent, n_dense;
    FlRecurrent *recurrent;
    FlDense *dense; /* the last gives the logits */
} FlNetwork;

/* How a batch is to be judged. */
typedef struct {
    const FlNetwork *network;
    float emphasis; /* how many times a target of 1 counts */
    float dropout;  /* of each recurrent layer's outputs, when a gradient is wanted */
    FlRandom random;
    FlArena arena; /* starts empty; the owner clears it */
} FlLesson;

/* `cell` is NULL for dense layers. */
FlNetwork *
fl_network_new(const FlCell *cell, FlShape shape, const size_t *hidden, size_t n_hidden);

void
fl_network_free(FlNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlNetwork, fl_network_free)

void
fl_network_initialise(const FlNetwork *network, FlRandom *random, float *weights);

/* Gives the lesson room for batches of up to `n_tiles`, to be had by opening its arena. */
void
fl_lesson_measure(FlLesson *lesson, size_t n_tiles);

/* Cross-entropy, or a regression's squared error, as FlObjective wants it, with an FlLesson. */
double
fl_lesson_loss(void *data, const float *weights, const FlMinibatch *batch, float *gradient);

/* As a learner's `predict`. */
void
fl_network_predict(const FlNetwork *network, const float *weights, const float *inputs,
                   size_t stride, size_t count, float *scores);

FlCost
fl_network_cost(const FlNetwork *network);

#endif
