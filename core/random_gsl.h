/* GSL's distributions over our streams. Its own generators keep 32 bits of a seed, so a few
 * drives of a large fleet would be twins. */
#ifndef FL_CORE_RANDOM_GSL_H
#define FL_CORE_RANDOM_GSL_H

#include <gsl/gsl_randist.h>

#include "core/random.h"

/* A generator that draws from `random`, which must outlive it. There is nothing to free. */
gsl_rng
fl_random_as_gsl(FlRandom *random);

#endif
