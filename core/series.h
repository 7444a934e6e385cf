/* What one episode yields, in three parts with three audiences: everyone sees the series,
 * training also sees the tickets, and only evaluation sees the truth. */
#ifndef FL_CORE_SERIES_H
#define FL_CORE_SERIES_H

#include <stdbool.h>

#include "core/schema.h"

/* Rows at regular times. A row is stamped with the end of the period it covers. NaN is missing. */
typedef struct {
    FlTime start; /* of row 0 */
    FlTime period;
    size_t n_rows, n_channels;
    /* The first rows only give a detector history: they repeat another episode or belong to a
     * warm-up, and are neither learnt from nor judged. */
    size_t n_context_rows;
    const double *values; /* row after row */
} FlSeries;

/* A failure as an operator learns of it afterwards. */
typedef struct {
    FlTime time;
    size_t site;
} FlTicket;

/* The hidden side of the ticket with the same index. */
typedef struct {
    FlTime onset;
    const char *mode; /* interned or static: "dead" */
    bool exercised;   /* whether anything asked for the site within the deadline */
} FlTruth;

/* The part of an episode that training may see. */
typedef struct {
    FlSeries series;
    size_t n_tickets; /* 0 for a healthy episode */
    const FlTicket *tickets;
} FlExample;

typedef struct {
    const char *id; /* unique within its world */
    FlExample example;
    const FlTruth *truths; /* one for each ticket */
} FlEpisode;

/* The stretch of time, from just after `after` up to and including `until`. */
typedef struct {
    FlTime after, until;
} FlStretch;

/* Rows `first` up to but not including `end`. */
typedef struct {
    size_t first, end;
} FlRows;

/* When an alarm counts for a ticket. Training labels and evaluation share this one rule. */
typedef struct {
    FlTime deadline; /* after the ticket's time */
} FlTask;

FlStretch
fl_task_stretch(const FlTask *task, const FlTicket *ticket);

static inline FlTime
fl_series_time(const FlSeries *series, size_t row)
{
    return series->start + (FlTime)row * series->period;
}

static inline const double *
fl_series_row(const FlSeries *series, size_t row)
{
    return series->values + row * series->n_channels;
}

/* The rows stamped within `stretch`, leaving out context rows. */
FlRows
fl_series_rows_within(const FlSeries *series, FlStretch stretch);

#endif
