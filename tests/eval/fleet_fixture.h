/* A fleet whose drives have one channel and a row a day from day 1. */
#ifndef FL_TESTS_EVAL_FLEET_FIXTURE_H
#define FL_TESTS_EVAL_FLEET_FIXTURE_H

#include "tests/eval/fixture.h"

typedef struct {
    const double *scores; /* NaN marks a missed day, which the detector scores above all else */
    size_t n_days;
    const char *mode; /* NULL for a drive that does not fail on its last day */
    FlTime onset;     /* 0 for none */
    FlTime inferred;  /* 0 if the detector is not asked */
    bool censored;
    const bool *foreign;
    size_t stratum;
} Drive;

#define DAYS(...) (const double[]){__VA_ARGS__}, G_N_ELEMENTS(((const double[]){__VA_ARGS__}))

/* `settings` are keys of the evaluation group. */
Bench *
fleet_new(const char *settings);

/* As a group of its own. */
void
fleet_add(Bench *fleet, Drive drive);

#endif
