#include "plots/script.h"

#include <math.h>
#include <stdbool.h>

#include "plots/gnuplot.h"

/* In pixels. The canvas grows around the panels, so that the legend never covers or squeezes them.
 */
enum {
    LEFT = 108,
    BOTTOM = 64,
    TOP = 20,
    PANEL_WIDTH = 560,
    PANELS_HEIGHT = 440,
    EXTRA_PANEL_HEIGHT = 100,
    PANEL_GAP = 20,
    LEGEND_SAMPLE_WIDTH = 100,
};

enum {
    MOST_TICKS = 10
};

/* Their counts and that of the colours share no factor, so styles repeat only after 210 entries. */
static const char *const dashes[] = {"solid", "(12,6)", "(4,5)", "(16,5,4,5)", "(26,8)"};
static const int markers[] = {7, 5, 9, 13, 11, 15};

typedef struct {
    int width, panels_height;
    double highest_y[FL_MOST_PANELS]; /* NaN for an empty panel */
    double lowest_positive_y[FL_MOST_PANELS];
    double lowest_positive_x, highest_x;
} Layout;

static bool
is_drawn(FlVertex vertex)
{
    return isfinite(vertex.x) && isfinite(vertex.y);
}

static const FlChartEntry *
entry_at(const FlChart *chart, guint index)
{
    return &g_array_index(chart->entries, FlChartEntry, index);
}

static char *
legend_of(const FlChartEntry *entry)
{
    g_autofree char *name = fl_gnuplot_name(entry->name);
    g_autofree char *remark = entry->remark ? fl_gnuplot_name(entry->remark) : NULL;
    return remark ? g_strdup_printf("%s (%s)", name, remark) : g_strdup(name);
}

static void
include(Layout *layout, size_t panel, FlVertex vertex)
{
    if (!is_drawn(vertex))
        return;
    layout->highest_y[panel] = fmax(layout->highest_y[panel], vertex.y);
    layout->highest_x = fmax(layout->highest_x, vertex.x);
    if (vertex.y > 0)
        layout->lowest_positive_y[panel] = fmin(layout->lowest_positive_y[panel], vertex.y);
    if (vertex.x > 0)
        layout->lowest_positive_x = fmin(layout->lowest_positive_x, vertex.x);
}

static Layout
lay_out(const FlChart *chart)
{
    Layout layout = {.lowest_positive_x = NAN, .highest_x = NAN};
    for (size_t panel = 0; panel < chart->n_panels; panel++)
        layout.highest_y[panel] = layout.lowest_positive_y[panel] = NAN;
    glong legend_letters = 0;
    for (guint i = 0; i < chart->entries->len; i++) {
        const FlChartEntry *entry = entry_at(chart, i);
        g_autofree char *legend = legend_of(entry);
        legend_letters = MAX(legend_letters, g_utf8_strlen(legend, -1));
        for (size_t panel = 0; panel < chart->n_panels; panel++) {
            include(&layout, panel, entry->markers[panel]);
            for (guint j = 0; j < entry->lines[panel]->len; j++)
                include(&layout, panel, g_array_index(entry->lines[panel], FlVertex, j));
        }
    }
    layout.width = LEFT + PANEL_WIDTH + LEGEND_SAMPLE_WIDTH + (int)legend_letters * FL_LETTER_WIDTH;
    layout.panels_height = MAX(PANELS_HEIGHT + ((int)chart->n_panels - 1) * EXTRA_PANEL_HEIGHT,
                               (int)chart->entries->len * FL_LINE_HEIGHT);
    return layout;
}

static void
put_texts_and_styles(GString *script, const FlChart *chart)
{
    fl_gnuplot_put_text(script, "x_label", chart->x.label);
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        g_autofree char *variable = g_strdup_printf("y_label_%zu", panel + 1);
        fl_gnuplot_put_text(script, variable, chart->y[panel].label);
    }
    for (guint i = 0; i < chart->entries->len; i++) {
        g_autofree char *variable = g_strdup_printf("legend_%u", i + 1);
        g_autofree char *legend = legend_of(entry_at(chart, i));
        fl_gnuplot_put_text(script, variable, legend);
        g_string_append_printf(
            script, "set style line %u lc rgb '%s' lw 2 dashtype %s pointtype %d pointsize 1.4\n",
            i + 1, fl_gnuplot_colour(i), dashes[i % G_N_ELEMENTS(dashes)],
            markers[i % G_N_ELEMENTS(markers)]);
    }
}

/* Writes a data block unless it would be empty, and adds the clause that draws it to `clauses`. */
static void
put_block(GString *script, GString *clauses, const char *block, const char *how,
          const FlVertex *vertices, size_t count)
{
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_drawn(vertices[i]))
            continue;
        if (written++ == 0)
            g_string_append_printf(script, "%s << END\n", block);
        fl_gnuplot_put_number(script, "", vertices[i].x, " ");
        fl_gnuplot_put_number(script, "", vertices[i].y, "\n");
    }
    if (written == 0)
        return;
    g_string_append(script, "END\n");
    g_string_append_printf(clauses, ", \\\n        %s using (place($1)):2 with %s notitle", block,
                           how);
}

/* Returns the clauses that draw the panel's data: first entries on top, and markers above lines. */
static char *
put_data(GString *script, const FlChart *chart, size_t panel)
{
    GString *clauses = g_string_new(NULL);
    for (int is_marker = 0; is_marker <= 1; is_marker++) {
        for (guint number = chart->entries->len; number > 0; number--) {
            const FlChartEntry *entry = entry_at(chart, number - 1);
            const GArray *line = entry->lines[panel];
            g_autofree char *block =
                g_strdup_printf("$%s_%u_%zu", is_marker ? "marker" : "line", number, panel + 1);
            g_autofree char *how =
                g_strdup_printf("%s linestyle %u", is_marker ? "points" : "lines", number);
            put_block(script, clauses, block, how,
                      is_marker ? &entry->markers[panel] : (const void *)line->data,
                      is_marker ? 1 : line->len);
        }
    }
    return g_string_free(clauses, FALSE);
}

/* With a margin, so that the frame hides no line. */
static void
put_range(GString *script, const char *command, FlAxisScale scale, double highest)
{
    const double end = scale != FL_AXIS_SHARE && highest > 0 ? highest * 1.02 : 1;
    g_string_append(script, command);
    fl_gnuplot_put_number(script, " [", end * -0.02, ":");
    fl_gnuplot_put_number(script, "", end * 1.02, "]\n");
}

static void
put_decades(GString *script, double lowest, double highest)
{
    const double first = floor(log10(lowest));
    fl_gnuplot_put_number(script, "    set logscale y\n    set yrange [", pow(10, first), ":");
    fl_gnuplot_put_number(script, "", pow(10, ceil(log10(highest))), "]\n");
}

static void
put_x_axis(GString *script, const FlChart *chart, const Layout *layout)
{
    if (chart->x.scale == FL_AXIS_COUNT) {
        fl_gnuplot_put_number(
            script, "place(x) = x\nset xrange [0.8:", fmax(layout->highest_x, 2) * 1.02, "]\n");
        if (!(layout->highest_x > MOST_TICKS))
            g_string_append(script, "set xtics 1\n");
        return;
    }
    if (chart->x.scale != FL_AXIS_LOGARITHMIC) {
        g_string_append(script, "place(x) = x\n");
        put_range(script, "set xrange", chart->x.scale, layout->highest_x);
        return;
    }
    const double lowest = isnan(layout->lowest_positive_x) ? 1 : layout->lowest_positive_x;
    const double first_decade = pow(10, floor(log10(lowest)));
    g_string_append(script, "# A logarithmic axis has no 0, so 0 is drawn left of the rest.\n");
    fl_gnuplot_put_number(script, "zero = ", first_decade / 2, "\nplace(x) = x > 0 ? x : zero\n");
    fl_gnuplot_put_number(script, "set logscale x\nunset mxtics\nset xrange [zero / 1.2:",
                          fmax(layout->highest_x, first_decade * 10) * 1.2, "]\n");
}

static void
put_panel(GString *script, const FlChart *chart, const Layout *layout, size_t panel,
          const char *clauses)
{
    const int pitch = (layout->panels_height + PANEL_GAP) / (int)chart->n_panels;
    const int bottom = BOTTOM + pitch * (int)(chart->n_panels - 1 - panel);
    const bool lowest = panel + 1 == chart->n_panels;
    const bool logarithmic = chart->y[panel].scale == FL_AXIS_LOGARITHMIC;
    const bool empty = isnan((logarithmic ? layout->lowest_positive_y : layout->highest_y)[panel]);
    g_string_append_printf(script,
                           "    set bmargin at screen up(%d)\n    set tmargin at screen up(%d)\n"
                           "    set ylabel y_label_%zu\n    set xlabel %s\n    set format x '%s'\n",
                           bottom, bottom + pitch - PANEL_GAP, panel + 1, lowest ? "x_label" : "''",
                           lowest ? "%g" : "");
    if (chart->x.scale == FL_AXIS_LOGARITHMIC)
        g_string_append_printf(script, "    set xtics add ('%s' zero)\n", lowest ? "0" : "");
    if (logarithmic && layout->highest_y[panel] > 10 * layout->lowest_positive_y[panel])
        put_decades(script, layout->lowest_positive_y[panel], layout->highest_y[panel]);
    else
        put_range(script, "    unset logscale y\n    set yrange", chart->y[panel].scale,
                  layout->highest_y[panel]);
    if (empty)
        g_string_append_printf(script, "    set label '%s' at graph 0.5, 0.5 center front\n",
                               chart->when_empty);
    g_string_append_printf(script, "    plot %s lc rgb '#aaaaaa' notitle%s",
                           chart->guide && !empty ? chart->guide : "NaN", clauses);
    for (guint number = 1; panel == 0 && number <= chart->entries->len; number++)
        g_string_append_printf(script,
                               ", \\\n        NaN with linespoints linestyle %u title legend_%u",
                               number, number);
    g_string_append(script, "\n    unset label\n");
}

char *
fl_script_of_chart(const FlChart *chart, const char *name)
{
    const Layout layout = lay_out(chart);
    const int top = BOTTOM + layout.panels_height;
    GString *script = fl_gnuplot_begin(chart, name, LEFT, layout.width, top + TOP);
    put_texts_and_styles(script, chart);
    g_string_append_printf(script,
                           "set lmargin at screen across(%d)\nset rmargin at screen across(%d)\n"
                           "set key at screen across(%d), up(%d) left top Left reverse "
                           "samplen 5 spacing 1.1\n",
                           LEFT, LEFT + PANEL_WIDTH, LEFT + PANEL_WIDTH + 6, top);
    put_x_axis(script, chart, &layout);
    g_string_append(script, "\n# The data, by legend entry and panel. The drawing follows it.\n");
    g_autoptr(GString) drawing = g_string_new(NULL);
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        g_autofree char *clauses = put_data(script, chart, panel);
        put_panel(drawing, chart, &layout, panel, clauses);
    }
    return fl_gnuplot_finish(script, name, drawing->str);
}
