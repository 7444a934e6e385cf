/* A small stand-in for hosts: use follows the day, some of them leak, and all have gaps. */
#ifndef FL_TESTS_DETECTORS_HOST_SOURCE_H
#define FL_TESTS_DETECTORS_HOST_SOURCE_H

#include "detectors/detector.h"

enum {
    HOST_PERIOD = 600,
    HOST_DAY_ROWS = 144,
    HOST_ROWS = 10 * HOST_DAY_ROWS,
    HOST_CHANNELS = 3,
    HOST_HORIZON = 3600,
    HOST_START = 1709251200, /* 2024-03-01 */
    HOST_LEAKS_EVERY = 2,
};

FlSchema *
host_schema(void);

/* Kept models' scores belong to these values, so they must never change. A leaking host, whose
 * `index` is no multiple of HOST_LEAKS_EVERY, ends near exhaustion. The test keeps the values. */
FlSeries
host_series(size_t index);

/* On the hosts below `n_hosts`. */
gboolean
host_fit(FlDetector *detector, size_t n_hosts, size_t jobs, GError **error);

#endif
