/* What the rows of a host look like, in any world that has hosts, and forecasts of them. */
#ifndef FL_CORE_HOST_H
#define FL_CORE_HOST_H

#include "core/series.h"

/* A host's first channel is the one to forecast: 100 * (1 - available / total). */
#define FL_HOST_TARGET_NAME "used_percent"

enum {
    FL_HOST_TARGET = 0,
    FL_EXHAUSTED_PERCENT = 99, /* from here on a host has run out */
};

/* One site, times in Unix seconds, and the target as its only channel so far. */
FlSchema *
fl_host_schema(FlTime period);

bool
fl_schema_is_host(const FlSchema *schema);

/* In percent, with an 80% interval. NaN where there is none. */
typedef struct {
    double value, low, high;
} FlForecast;

/* The naive forecast, made at `row`, of the target `lead` later: its value a whole number of
 * `season`s before then, the latest that is known. A season of one period gives the last value.
 * NaN if the series holds none. */
double
fl_host_naive(const FlSeries *series, size_t row, FlTime lead, FlTime season);

#endif
