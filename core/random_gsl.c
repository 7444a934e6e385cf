#include "core/random_gsl.h"

#include <limits.h>

static void
set(void *state, unsigned long seed)
{
    *(FlRandom *)state = (FlRandom){seed};
}

static unsigned long
get(void *state)
{
    return (unsigned long)fl_random_next(state);
}

static double
get_double(void *state)
{
    return fl_random_uniform(state);
}

gsl_rng
fl_random_as_gsl(FlRandom *random)
{
    static const gsl_rng_type type = {.name = "splitmix64",
                                      .max = ULONG_MAX,
                                      .size = sizeof(FlRandom),
                                      .set = set,
                                      .get = get,
                                      .get_double = get_double};
    return (gsl_rng){.type = &type, .state = random};
}
