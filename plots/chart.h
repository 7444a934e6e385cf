/* A picture, free of gnuplot's syntax: panels of curves above each other, with one x axis and a
 * legend, or panels of bars side by side. */
#ifndef FL_PLOTS_CHART_H
#define FL_PLOTS_CHART_H

#include "plots/findings.h"

enum {
    FL_MOST_PANELS = 6
};

/* An interval of y at some x. */
typedef struct {
    double x, low, high;
} FlSpan;

/* One entry of the legend. Vertices and markers that are not finite are not drawn. */
typedef struct {
    const char *name;
    const char *remark;            /* after the name: "AUC 0.98"; may be NULL */
    GArray *lines[FL_MOST_PANELS]; /* FlVertex */
    GArray *spans[FL_MOST_PANELS]; /* FlSpan: a band over dates, else whiskers */
    FlVertex markers[FL_MOST_PANELS];
    FlRange bars[FL_MOST_PANELS];
    double bar_numbers[FL_MOST_PANELS]; /* beside the bars of a chart that `has_ranks` */
} FlChartEntry;

typedef enum {
    FL_AXIS_SHARE, /* from 0 to 1 */
    FL_AXIS_LINEAR,
    FL_AXIS_COUNT,       /* for x only; whole numbers from 1 */
    FL_AXIS_LOGARITHMIC, /* on x, 0 has its own place; y is linear within a factor of 10 */
    FL_AXIS_FITTED,      /* for y only; need not start at 0 */
    FL_AXIS_NAMES,       /* for x only; the chart's `ticks`, at 1, 2 and so on */
    FL_AXIS_DATES,       /* for x only; days since `first_day`. What is not drawn breaks a line */
} FlAxisScale;

typedef struct {
    const char *label;
    FlAxisScale scale;
} FlAxis;

typedef struct {
    const char *title;
    const char *caption;    /* below the title: how to read it */
    const char *setting;    /* below that: the point of the sweep; may be empty */
    const char *selection;  /* below that: what is left out; may be NULL */
    const char *when_empty; /* said in a panel that has nothing to draw */
    const char *guide;      /* a faint line, as a formula in x; may be NULL */
    bool has_bars;          /* then `y` heads the panels, and `x` the remarks */
    bool has_ranks;         /* its bars have no scale */
    int64_t first_day;      /* since 1970-01-01 */
    GPtrArray *ticks;       /* borrowed texts */
    FlAxis x, y[FL_MOST_PANELS];
    size_t n_panels;
    GArray *entries; /* FlChartEntry */
    GStringChunk *texts;
} FlChart;

/* A chart of one panel and no entries. */
FlChart *
fl_chart_new(void);

void
fl_chart_free(FlChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlChart, fl_chart_free)

/* Text that lives as long as the chart. */
const char *
fl_chart_text(FlChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An entry with empty lines and no markers, valid until the next is added. */
FlChartEntry *
fl_chart_add_entry(FlChart *chart, const char *name);

void
fl_chart_add_vertex(GArray *line, double x, double y);

void
fl_chart_add_span(GArray *spans, double x, double low, double high);

#endif
