/* A figure that summarises one value for each item, such as the delay of each caught fault. */
#ifndef FL_EVAL_FIGURE_H
#define FL_EVAL_FIGURE_H

#include <glib.h>

#include "core/metric.h"
#include "eval/bootstrap.h"

typedef enum {
    FL_FIGURE_SHARE, /* of values that are 1 or 0 */
    FL_FIGURE_MEAN,
    FL_FIGURE_MEDIAN,
    FL_FIGURE_P95,
    FL_FIGURE_DEVIATION, /* the mean distance from the median, which no constant beats */
    FL_FIGURE_CONSTANT,  /* the value that all items share */
} FlFigureKind;

typedef struct {
    double value; /* NaN if the item has none */
    uint32_t group;
} FlObservation;

/* The bootstrap resamples amount / count. For a quantile that is the share at or below it. */
typedef struct {
    double amount, count;
} FlSum;

typedef struct FlFigure FlFigure;

/* `name` is static or interned. The observations of a group are neighbours. */
FlFigure *
fl_figure_new(const char *name, FlFigureKind kind, const FlObservation *observations, size_t count);

void
fl_figure_free(FlFigure *figure);

FlSum
fl_figure_sum(const FlFigure *figure, const double *group_weights);

/* The figure with its interval, given the estimate of amount / count. */
FlMetric
fl_figure_metric(const FlFigure *figure, FlEstimate estimate);

#endif
