#include "learn/nn/batch.h"

#include "learn/nn/products.h"

FlMinibatch
fl_minibatch_take(FlShape shape, size_t n_tiles, FlArena *arena)
{
    FlMinibatch batch = {.shape = shape, .n_tiles = n_tiles};
    batch.inputs = fl_arena_take(arena, n_tiles * fl_shape_inputs(shape));
    batch.targets = fl_arena_take(arena, n_tiles * shape.outputs);
    batch.weights = fl_arena_take(arena, n_tiles);
    return batch;
}

static void
gather_steps(const float *const windows[FL_TILE], FlShape shape, size_t n_tiles, float *tile)
{
    for (size_t offset = 0; offset < fl_shape_inputs(shape); offset += shape.features)
        fl_products()->gather(windows, offset, shape.features, tile + offset * n_tiles * FL_TILE);
}

/* Shuffled windows lie all over memory, and waiting for them would take longer than learning.
 * Unless this is inlined, GCC finds that it has no effect and drops the calls. */
__attribute__((always_inline)) static inline void
prefetch(const float *values, size_t count)
{
    const size_t floats_per_line = 16;
    for (size_t i = 0; i < count + floats_per_line - 1 && count > 0; i += floats_per_line)
        __builtin_prefetch(values + MIN(i, count - 1));
}

void
fl_minibatch_fill(FlMinibatch *batch, const FlWindow *windows, size_t count, float scale)
{
    const FlShape shape = batch->shape;
    batch->n_tiles = fl_tiles_for(count);
    for (size_t first = 0; first < count; first += FL_TILE) {
        const float *inputs[FL_TILE], *targets[FL_TILE];
        for (size_t i = 0; i < FL_TILE; i++) {
            const FlWindow *window = &windows[MIN(first + i, count - 1)];
            inputs[i] = window->inputs;
            targets[i] = window->targets;
            batch->weights[first + i] = first + i < count ? window->weight * scale : 0;
            prefetch(inputs[i], fl_shape_inputs(shape));
            prefetch(targets[i], shape.outputs);
        }
        gather_steps(inputs, shape, batch->n_tiles, batch->inputs + first * shape.features);
        if (shape.outputs > 0)
            fl_products()->gather(targets, 0, shape.outputs,
                                  batch->targets + first * shape.outputs);
    }
}

void
fl_tile_fill(float *tile, FlShape shape, const float *inputs, size_t stride, size_t count)
{
    const float *windows[FL_TILE];
    for (size_t i = 0; i < FL_TILE; i++)
        windows[i] = inputs + MIN(i, count - 1) * stride;
    gather_steps(windows, shape, 1, tile);
}
