/* Windows, laid out in tiles for a network. */
#ifndef FL_LEARN_NN_BATCH_H
#define FL_LEARN_NN_BATCH_H

#include "learn/learner.h"
#include "learn/nn/tile.h"

typedef struct {
    FlShape shape;
    size_t n_tiles;
    float *inputs; /* none is missing */
    float *targets;
    float *weights; /* one for each window; 0 for those that only fill a tile */
} FlMinibatch;

FlMinibatch
fl_minibatch_take(FlShape shape, size_t n_tiles, FlArena *arena);

/* Takes `count` windows, with their weights times `scale`, and sets the number of tiles. */
void
fl_minibatch_fill(FlMinibatch *batch, const FlWindow *windows, size_t count, float scale);

/* Fills the inputs of one tile with up to FL_TILE windows that start `stride` apart. */
void
fl_tile_fill(float *tile, FlShape shape, const float *inputs, size_t stride, size_t count);

#endif
