/* Spells the axes of a chart of curves for gnuplot. */
#ifndef FL_PLOTS_AXES_H
#define FL_PLOTS_AXES_H

#include <math.h>

#include "plots/chart.h"

/* What is drawn along one axis. NaN where there is nothing. */
typedef struct {
    double lowest, lowest_positive, highest;
} FlExtent;

#define FL_EXTENT_EMPTY ((FlExtent){NAN, NAN, NAN})

void
fl_extent_include(FlExtent *extent, double value);

/* Sets the range, and defines place(x), which gives the position of a value. */
void
fl_axes_put_x(GString *script, const FlChart *chart, FlExtent x);

/* The other two are for one panel. Only the lowest shows its numbers. */
void
fl_axes_put_x_numbers(GString *script, const FlChart *chart, FlExtent x, bool shown);

void
fl_axes_put_y(GString *script, FlAxisScale scale, FlExtent y);

#endif
