/* How much statistics would vary with another draw of groups. */
#ifndef FL_EVAL_BOOTSTRAP_H
#define FL_EVAL_BOOTSTRAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double value;
    double variance; /* NaN with fewer than two groups */
    double degrees;  /* of freedom, of the variance */
} FlEstimate;

typedef struct {
    size_t n_groups;
    const size_t *strata; /* for each group */
    size_t resamples;
    uint64_t seed;
    size_t n_statistics;
    /* Computes the statistics with each group counted by its weight; NaN where undefined. */
    void (*measure)(void *data, const double *group_weights, double *statistics);
    void *data;
} FlBootstrap;

/* Fills one estimate for each statistic. */
void
fl_bootstrap_run(const FlBootstrap *bootstrap, FlEstimate *estimates);

#endif
