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
    /* NULL, or for each row whether it belongs to another split and so only gives history. */
    const bool *foreign;
} FlSeries;

/* A failure as an operator learns of it afterwards. */
typedef struct {
    FlTime time;
    size_t site;
} FlTicket;

/* The onset of a failure that gave no warning, or of a real one. */
#define FL_NO_ONSET INT64_MAX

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
    bool censored; /* it left without a ticket while others were still observed */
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

typedef enum {
    FL_TASK_DETECT,   /* raise an alarm soon after a fault */
    FL_TASK_PREDICT,  /* raise one shortly before a failure, which ends the episode */
    FL_TASK_FORECAST, /* forecast a value one horizon ahead; an alarm counts as in predicting */
} FlTaskKind;

/* When an alarm counts for a ticket. Training labels and evaluation share this one rule. */
typedef struct {
    FlTaskKind kind;
    FlTime deadline;    /* to detect: after the ticket's time */
    FlTime horizon;     /* to predict: up to and including the ticket's time */
    bool whole_history; /* to predict: every row of a failed episode counts, which leaks */
} FlTask;

FlStretch
fl_task_stretch(const FlTask *task, const FlTicket *ticket);

/* The rows that are known to be healthy: none of an episode with a ticket, and of a censored one
 * none within the horizon of its end, as it may have been about to fail. */
FlRows
fl_task_healthy_rows(const FlTask *task, const FlExample *example);

static inline bool
fl_series_is_foreign(const FlSeries *series, size_t row)
{
    return series->foreign && series->foreign[row];
}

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
