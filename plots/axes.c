#include "plots/axes.h"

#include <inttypes.h>

#include "core/duration.h"
#include "plots/gnuplot.h"

enum {
    MOST_TICKS = 10
};

void
fl_extent_include(FlExtent *extent, double value)
{
    extent->lowest = fmin(extent->lowest, value);
    extent->highest = fmax(extent->highest, value);
    if (value > 0)
        extent->lowest_positive = fmin(extent->lowest_positive, value);
}

static void
put_bounds(GString *script, const char *command, double low, double high)
{
    g_string_append(script, command);
    fl_gnuplot_put_number(script, " [", low, ":");
    fl_gnuplot_put_number(script, "", high, "]\n");
}

/* With a margin, so that the frame hides no line. */
static void
put_range(GString *script, const char *command, FlAxisScale scale, FlExtent extent)
{
    if (scale == FL_AXIS_FITTED && !isnan(extent.highest)) {
        const double margin = fmax((extent.highest - extent.lowest) * 0.04, 0.1);
        put_bounds(script, command, extent.lowest - margin, extent.highest + margin);
        return;
    }
    const double end = scale != FL_AXIS_SHARE && extent.highest > 0 ? extent.highest * 1.02 : 1;
    put_bounds(script, command, end * -0.02, end * 1.02);
}

static void
put_counts(GString *script, FlExtent x)
{
    put_bounds(script, "place(x) = x\nset xrange", 0.8, fmax(x.highest, 2) * 1.02);
    if (!(x.highest > MOST_TICKS))
        g_string_append(script, "set xtics 1\n");
}

static void
put_logarithmic(GString *script, FlExtent x)
{
    const double first_decade =
        pow(10, floor(log10(isnan(x.lowest_positive) ? 1 : x.lowest_positive)));
    g_string_append(script, "# A logarithmic axis has no 0, so 0 is drawn left of the rest.\n");
    fl_gnuplot_put_number(script, "zero = ", first_decade / 2, "\nplace(x) = x > 0 ? x : zero\n");
    fl_gnuplot_put_number(script, "set logscale x\nunset mxtics\nset xrange [zero / 1.2:",
                          fmax(x.highest, first_decade * 10) * 1.2, "]\n");
}

static void
put_names(GString *script, const GPtrArray *ticks)
{
    put_bounds(script, "place(x) = x\nset xtics ()\nset xrange", 0.6, ticks->len + 0.4);
    for (guint i = 0; i < ticks->len; i++) {
        fl_gnuplot_put_text(script, "tick", ticks->pdata[i]);
        g_string_append_printf(script, "set xtics add (tick %u)\n", i + 1);
    }
}

/* From one tick to the next. */
static double
days_per_tick(FlExtent x)
{
    const double days = (x.highest - x.lowest) / MOST_TICKS;
    if (days > 0.4)
        return ceil(days);
    return days > 0.05 ? 0.5 : 1.0 / 24 * (days > 0.02 ? 3 : 1);
}

static void
put_dates(GString *script, int64_t first_day, FlExtent x)
{
    g_string_append_printf(script,
                           "# In the data, x counts days from a midnight.\n"
                           "place(x) = (%" PRId64 ".0 + x) * %d\nset xtics time\n",
                           first_day, FL_SECONDS_PER_DAY);
    fl_gnuplot_put_number(script, "set xrange [place(", x.lowest - 0.01, "):");
    fl_gnuplot_put_number(script, "place(", x.highest + 0.01, ")]\n");
    g_string_append_printf(script, "set xtics %.0f\nunset mxtics\n",
                           days_per_tick(x) * FL_SECONDS_PER_DAY);
}

void
fl_axes_put_x(GString *script, const FlChart *chart, FlExtent x)
{
    if (chart->x.scale == FL_AXIS_COUNT)
        put_counts(script, x);
    else if (chart->x.scale == FL_AXIS_LOGARITHMIC)
        put_logarithmic(script, x);
    else if (chart->x.scale == FL_AXIS_NAMES)
        put_names(script, chart->ticks);
    else if (chart->x.scale == FL_AXIS_DATES)
        put_dates(script, chart->first_day, x);
    else
        put_range(script, "place(x) = x\nset xrange", chart->x.scale, x);
}

void
fl_axes_put_x_numbers(GString *script, const FlChart *chart, FlExtent x, bool shown)
{
    const char *format = "%g";
    if (chart->x.scale == FL_AXIS_DATES)
        format = days_per_tick(x) < 1 ? "%b %d %Hh" : "%b %d";
    g_string_append_printf(script, "    set format x '%s'%s\n", shown ? format : "",
                           chart->x.scale == FL_AXIS_DATES ? " timedate" : "");
    if (chart->x.scale == FL_AXIS_LOGARITHMIC)
        g_string_append_printf(script, "    set xtics add ('%s' zero)\n", shown ? "0" : "");
}

void
fl_axes_put_y(GString *script, FlAxisScale scale, FlExtent y)
{
    if (scale == FL_AXIS_LOGARITHMIC && y.highest > 10 * y.lowest_positive)
        put_bounds(script, "    set logscale y\n    set yrange",
                   pow(10, floor(log10(y.lowest_positive))), pow(10, ceil(log10(y.highest))));
    else
        put_range(script, "    unset logscale y\n    set yrange", scale, y);
}
