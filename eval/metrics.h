/* The figures of a summary, with their 95% intervals. */
#ifndef FL_EVAL_METRICS_H
#define FL_EVAL_METRICS_H

#include "core/metric.h"
#include "eval/verdict.h"

#define FL_ALL_STRATA SIZE_MAX

/* An array of FlMetric for one stratum or for FL_ALL_STRATA, always with the same names in the same
 * order. `seed` drives the resampling. Safe on any thread. */
GArray *
fl_verdict_metrics(const FlVerdict *verdict, size_t stratum, uint64_t seed);

#endif
