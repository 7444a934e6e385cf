/* One figure of a summary. */
#ifndef FL_CORE_METRIC_H
#define FL_CORE_METRIC_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name; /* static or interned */
    double value;     /* NaN if there is nothing to compute it from */
    double low, high; /* the 95% interval; NaN if there is none */
    size_t n;         /* how many things it rests on */
} FlMetric;

/* One independent sample's part of a figure that is a sum of amounts over a sum of counts. */
typedef struct {
    const char *name; /* static */
    double amount;    /* NaN if the figure means nothing for this sample */
    double count;
    double most;        /* the figure lies between 0 and this */
    bool is_total;      /* the figure is the sum of the amounts alone, and exact */
    bool counts_events; /* the amounts count events, in `count` times `most` trials */
} FlRatio;

#endif
