#include "core/random.h"

static uint64_t
absorb(uint64_t hash, uint64_t word)
{
    FlRandom mixer = {hash ^ word};
    return fl_random_next(&mixer);
}

uint64_t
fl_seed_derive(uint64_t seed, const char *purpose, uint64_t index)
{
    uint64_t hash = absorb(0, seed);
    for (const char *letter = purpose; *letter; letter++)
        hash = absorb(hash, (unsigned char)*letter);
    return absorb(absorb(hash, 0), index);
}

void
fl_random_permutation(FlRandom *random, size_t *order, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t other = fl_random_below(random, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}
