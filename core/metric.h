/* One figure of a summary. */
#ifndef FL_CORE_METRIC_H
#define FL_CORE_METRIC_H

#include <stddef.h>

typedef struct {
    const char *name; /* static or interned */
    double value;     /* NaN if there is nothing to compute it from */
    double low, high; /* the 95% interval; NaN if there is none */
    size_t n;         /* how many things it rests on */
} FlMetric;

#endif
