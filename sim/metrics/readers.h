/* The readers of host data. */
#ifndef FL_SIM_METRICS_READERS_H
#define FL_SIM_METRICS_READERS_H

#include "core/source.h"
#include "sim/metrics/log.h"

typedef struct {
    FlSource *source;
    bool is_named;    /* by the user, so that it must hold readings */
    const char *host; /* of readings that name none */
    FlTime step;      /* between rows without a time; 0 if it is not set */
    GTimeZone *zone;  /* of times without one */
} FlMetricsFile;

/* A column for each metric, or InfluxDB's row for each reading. */
gboolean
fl_read_metrics_table(const FlMetricsFile *file, FlMetricsLog *log, GError **error);

/* Replies of Prometheus's query API. */
gboolean
fl_read_prometheus(const FlMetricsFile *file, FlMetricsLog *log, GError **error);

#endif
