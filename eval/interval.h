/* 95% intervals from a bootstrap's estimates. The groups can only make an interval wider than that
 * of `n` independent items, never narrower. There is none where the variance is unknown. */
#ifndef FL_EVAL_INTERVAL_H
#define FL_EVAL_INTERVAL_H

#include "core/metric.h"
#include "eval/bootstrap.h"

/* A share of `n` items. */
FlMetric
fl_interval_of_share(const char *name, FlEstimate share, size_t n);

/* Any other figure from 0 to 1, such as an area under a curve, that rests on `n` items. */
FlMetric
fl_interval_of_score(const char *name, FlEstimate score, size_t n);

/* The mean of `n` values that cannot be negative. */
FlMetric
fl_interval_of_mean(const char *name, FlEstimate mean, const double *values, size_t n);

/* A figure that cannot be negative and is skewed, such as a mean error or a ratio of two. */
FlMetric
fl_interval_of_size(const char *name, FlEstimate size, size_t n);

/* The quantile at `level`, given the share of the `sorted` values that lie at or below it. */
FlMetric
fl_interval_of_quantile(const char *name, double level, FlEstimate share_below,
                        const double *sorted, size_t n);

/* 1 less `metric`, under the same name. */
static inline FlMetric
fl_interval_rest(FlMetric metric)
{
    return (FlMetric){metric.name, 1 - metric.value, 1 - metric.high, 1 - metric.low, metric.n};
}

#endif
