/* How activations lie in memory. Windows go through a network FL_TILE at a time. A tile holds, unit
 * after unit, a value for each of those windows, so that vector loops are full however narrow the
 * layer, no weight is ever repacked, and no window's result depends on its neighbours. The tiles
 * of a batch follow one another, and so do the steps of a sequence. */
#ifndef FL_LEARN_NN_TILE_H
#define FL_LEARN_NN_TILE_H

#include <glib.h>

enum {
    FL_TILE = 32
};

static inline size_t
fl_tiles_for(size_t n_windows)
{
    return (n_windows + FL_TILE - 1) / FL_TILE;
}

/* Deals tiles out of one block. Take everything from an empty arena to measure it, then open the
 * arena and take the same again. */
typedef struct {
    void *block;
    float *values;
    size_t n_taken;
} FlArena;

/* Room for `n_rows` times FL_TILE values, not cleared; NULL while measuring. */
static inline float *
fl_arena_take(FlArena *arena, size_t n_rows)
{
    float *values = arena->values ? arena->values + arena->n_taken : NULL;
    arena->n_taken += n_rows * FL_TILE;
    return values;
}

static inline void
fl_arena_open(FlArena *arena)
{
    const size_t line = 64; /* a vector that straddles two cache lines takes twice as long */
    char *block = g_malloc(arena->n_taken * sizeof(float) + line);
    *arena = (FlArena){block, (void *)(block + line - (size_t)block % line), 0};
}

static inline void
fl_arena_clear(FlArena *arena)
{
    g_free(arena->block);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlArena, fl_arena_clear)

#endif
