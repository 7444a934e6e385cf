#include "eval/figure.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "eval/interval.h"

/* Only groups with a value have a part, as few of a fleet's groups hold a failure. */
typedef struct {
    FlSum sum;
    uint32_t group;
} Part;

struct FlFigure {
    const char *name;
    FlFigureKind kind;
    size_t n_values, n_parts;
    double *values; /* sorted, for a quantile */
    Part *parts;
};

static bool
is_quantile(FlFigureKind kind)
{
    return kind == FL_FIGURE_MEDIAN || kind == FL_FIGURE_P95;
}

static double
level_of(FlFigureKind kind)
{
    return kind == FL_FIGURE_P95 ? 0.95 : 0.5;
}

/* The quantile that the figure's amounts refer to, if they do. */
static double
find_centre(FlFigure *figure)
{
    if (figure->n_values == 0 ||
        !(is_quantile(figure->kind) || figure->kind == FL_FIGURE_DEVIATION))
        return NAN;
    gsl_sort(figure->values, 1, figure->n_values);
    return gsl_stats_quantile_from_sorted_data(figure->values, 1, figure->n_values,
                                               level_of(figure->kind));
}

static double
amount_of(FlFigureKind kind, double value, double centre)
{
    if (is_quantile(kind))
        return value <= centre;
    return kind == FL_FIGURE_DEVIATION ? fabs(value - centre) : value;
}

FlFigure *
fl_figure_new(const char *name, FlFigureKind kind, const FlObservation *observations, size_t count)
{
    FlFigure *figure = g_new(FlFigure, 1);
    *figure = (FlFigure){name, kind, .values = g_new0(double, count), .parts = g_new0(Part, count)};
    for (size_t i = 0; i < count; i++)
        if (!isnan(observations[i].value))
            figure->values[figure->n_values++] = observations[i].value;
    const double centre = find_centre(figure);
    for (size_t i = 0; i < count; i++) {
        if (isnan(observations[i].value))
            continue;
        if (figure->n_parts == 0 ||
            figure->parts[figure->n_parts - 1].group != observations[i].group)
            figure->parts[figure->n_parts++].group = observations[i].group;
        FlSum *sum = &figure->parts[figure->n_parts - 1].sum;
        sum->amount += amount_of(kind, observations[i].value, centre);
        sum->count++;
    }
    for (size_t i = 0; kind == FL_FIGURE_DEVIATION && i < figure->n_values; i++)
        figure->values[i] = amount_of(kind, figure->values[i], centre);
    return figure;
}

void
fl_figure_free(FlFigure *figure)
{
    if (!figure)
        return;
    g_free(figure->values);
    g_free(figure->parts);
    g_free(figure);
}

FlSum
fl_figure_sum(const FlFigure *figure, const double *group_weights)
{
    FlSum total = {0, 0};
    for (size_t i = 0; i < figure->n_parts; i++) {
        const Part *part = &figure->parts[i];
        total.amount += group_weights[part->group] * part->sum.amount;
        total.count += group_weights[part->group] * part->sum.count;
    }
    return total;
}

FlMetric
fl_figure_metric(const FlFigure *figure, FlEstimate estimate)
{
    const size_t n = figure->n_values;
    if (figure->kind == FL_FIGURE_SHARE)
        return fl_interval_of_share(figure->name, estimate, n);
    if (figure->kind == FL_FIGURE_CONSTANT)
        return (FlMetric){figure->name, estimate.value, NAN, NAN, n};
    if (is_quantile(figure->kind))
        return fl_interval_of_quantile(figure->name, level_of(figure->kind), estimate,
                                       figure->values, n);
    return fl_interval_of_mean(figure->name, estimate, figure->values, n);
}
