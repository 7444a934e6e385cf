/* The readings of hosts as files give them: one track for each host and metric. */
#ifndef FL_SIM_METRICS_LOG_H
#define FL_SIM_METRICS_LOG_H

#include "core/schema.h"
#include "sim/metrics/names.h"

typedef enum {
    FL_HOSTS_SKIPPED_FILE,
    FL_HOSTS_UNPLACED_ROW,
    FL_HOSTS_NO_NUMBER,
    FL_HOSTS_REPEATED_TIME,
    FL_HOSTS_WILD_DATE,
    FL_HOSTS_NO_CAPACITY,
    FL_HOSTS_IMPOSSIBLE,
    FL_HOSTS_SPARSE,
    FL_HOSTS_UNMATCHED,
    FL_HOSTS_GAP,
    FL_HOSTS_UNUSABLE,
    FL_HOSTS_COUNTS,
} FlHostsCount;

typedef struct {
    FlTime time;
    double value;
    unsigned origin; /* a hash of the file and the labels that it came with */
} FlSample;

typedef struct {
    char *name;
    FlRole role;
    GArray *samples;
} FlTrack;

typedef struct {
    GTree *tracks;  /* FlTrack by fl_metric_key */
    FlTime clock;   /* the seconds that its rows without a time have taken */
    bool is_export; /* by faultlab, so that its target is ready made */
} FlHostLog;

typedef struct {
    const FlOptions *options;
    GTree *hosts; /* FlHostLog by id */
    size_t counts[FL_HOSTS_COUNTS];
} FlMetricsLog;

FlMetricsLog *
fl_metrics_log_new(const FlOptions *options);

void
fl_metrics_log_free(FlMetricsLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlMetricsLog, fl_metrics_log_free)

/* These two add what is not there yet. */
FlHostLog *
fl_metrics_log_host(FlMetricsLog *log, const char *id);
FlTrack *
fl_metrics_log_track(const FlMetricsLog *log, FlHostLog *host, const char *name);

/* Leaves out NaN, and counts an infinite value as impossible. */
void
fl_metrics_log_add(FlMetricsLog *log, FlTrack *track, FlTime time, unsigned origin, double value);

/* Takes over the next file's readings. Those without times of their own carry on from the last. */
void
fl_metrics_log_merge(FlMetricsLog *log, FlMetricsLog *next);

#endif
