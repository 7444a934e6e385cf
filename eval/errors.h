/* How far one forecaster was off, at one horizon.
 *
 * A forecast is judged if the target is known both at its origin and at its time, which is the same
 * for every forecaster. A worker adds a group's hosts to errors of their own, which are appended to
 * those of the whole split in group order. */
#ifndef FL_EVAL_ERRORS_H
#define FL_EVAL_ERRORS_H

#include "core/host.h"
#include "eval/results.h"

typedef struct FlErrors FlErrors;

/* Nothing of `protocol` is borrowed. */
FlErrors *
fl_errors_new(const FlProtocol *protocol);

void
fl_errors_free(FlErrors *errors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlErrors, fl_errors_free)

/* Adds one host. forecasts[i] was made at row first + i, for every row up to the last. */
void
fl_errors_add(FlErrors *errors, const char *id, const FlSeries *series, size_t first,
              const FlForecast *forecasts);

void
fl_errors_append(FlErrors *to, const FlErrors *from);

/* The rows that are judged, with a forecast or without. */
size_t
fl_errors_count(const FlErrors *errors);

/* FlMetric: mae, rmse, r2, skill, naive_mae, then coverage and interval_width if any forecast has
 * an interval, and unknown. */
GArray *
fl_errors_metrics(const FlErrors *errors, uint64_t seed);

/* forecasts.csv. `leading` names the swept keys and then "detector", or holds their values. */
void
fl_errors_write_header(FlCsvWriter *writer, FlCells leading);

void
fl_errors_write_rows(const FlErrors *errors, FlCsvWriter *writer, FlCells leading);

#endif
