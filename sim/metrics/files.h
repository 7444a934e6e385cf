/* Reads the files that the options name. */
#ifndef FL_SIM_METRICS_FILES_H
#define FL_SIM_METRICS_FILES_H

#include "core/parallel.h"
#include "sim/metrics/log.h"

/* The option `key`, a duration or a number of seconds; 0 if it is not set. */
gboolean
fl_metrics_seconds(const FlOptions *options, const char *key, FlTime *seconds, GError **error);

/* Returns the paths that were read. */
GStrv
fl_read_metrics_files(const FlRunner *runner, FlMetricsLog *log, GError **error);

#endif
