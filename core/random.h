/* Random streams. Each use derives its own from the scenario's seed, so that no result depends on
 * the order in which work is done or on what else a study holds. */
#ifndef FL_CORE_RANDOM_H
#define FL_CORE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* SplitMix64. Its whole state is one word, so a stream is copied by assignment. */
typedef struct {
    uint64_t state;
} FlRandom;

static inline uint64_t
fl_random_next(FlRandom *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Uniform in [0, 1). */
static inline double
fl_random_uniform(FlRandom *random)
{
    return (double)(int64_t)(fl_random_next(random) >> 11) * 0x1p-53;
}

/* Uniform in [0, limit), for a limit far below 2^53. */
static inline size_t
fl_random_below(FlRandom *random, size_t limit)
{
    return (size_t)(int64_t)(fl_random_uniform(random) * (double)(int64_t)limit);
}

/* The seed of the `index`th stream that serves `purpose` under `seed`. */
uint64_t
fl_seed_derive(uint64_t seed, const char *purpose, uint64_t index);

/* Fills `order` with 0 to count - 1 in random order. */
void
fl_random_permutation(FlRandom *random, size_t *order, size_t count);

#endif
