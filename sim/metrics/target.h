/* From a host's tracks to the share of its memory that is in use. */
#ifndef FL_SIM_METRICS_TARGET_H
#define FL_SIM_METRICS_TARGET_H

#include "sim/metrics/log.h"

enum {
    FL_USUAL_PERIOD_SECONDS = 600
};

/* The usual period or, for readings further apart, the shortest of up to an hour that holds them.
 */
FlTime
fl_host_usual_period(const FlMetricsLog *log, const FlHostLog *host);

/* A host's target, as an FlSample at the end of each period in which it is known.
 * If it has none the array is empty, and `lack` says why. This also sorts and cleans the host's
 * tracks. */
GArray *
fl_host_target(FlMetricsLog *log, const char *id, FlTime period, GError **lack, GError **error);

#endif
