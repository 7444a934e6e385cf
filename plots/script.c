#include "plots/script.h"

#include <math.h>
#include <stdbool.h>

#include "plots/axes.h"
#include "plots/gnuplot.h"

/* In pixels. The canvas grows around the panels, so that the legend never covers or squeezes them.
 */
enum {
    LEFT = 108,
    BOTTOM = 64,
    TOP = 20,
    PANEL_WIDTH = 560,
    DATES_WIDTH = 900,
    DATES_HEIGHT = 200, /* of each panel, at least */
    PANELS_HEIGHT = 440,
    EXTRA_PANEL_HEIGHT = 100,
    PANEL_GAP = 20,
    LEGEND_SAMPLE_WIDTH = 100,
};

/* Their counts and that of the colours share no factor, so styles repeat only after 210 entries. */
static const char *const dashes[] = {"solid", "(12,6)", "(4,5)", "(16,5,4,5)", "(26,8)"};
static const int markers[] = {7, 5, 9, 13, 11, 15};

typedef struct {
    int width, panel_width, panels_height;
    FlExtent x, y[FL_MOST_PANELS];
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
    fl_extent_include(&layout->x, vertex.x);
    fl_extent_include(&layout->y[panel], vertex.y);
}

static void
include_entry(Layout *layout, size_t panel, const FlChartEntry *entry)
{
    include(layout, panel, entry->markers[panel]);
    for (guint i = 0; i < entry->lines[panel]->len; i++)
        include(layout, panel, g_array_index(entry->lines[panel], FlVertex, i));
    for (guint i = 0; i < entry->spans[panel]->len; i++) {
        const FlSpan span = g_array_index(entry->spans[panel], FlSpan, i);
        include(layout, panel, (FlVertex){span.x, span.low});
        include(layout, panel, (FlVertex){span.x, span.high});
    }
}

static bool
has_dates(const FlChart *chart)
{
    return chart->x.scale == FL_AXIS_DATES;
}

static Layout
lay_out(const FlChart *chart)
{
    Layout layout = {.panel_width = has_dates(chart) ? DATES_WIDTH : PANEL_WIDTH,
                     .x = FL_EXTENT_EMPTY};
    for (size_t panel = 0; panel < chart->n_panels; panel++)
        layout.y[panel] = FL_EXTENT_EMPTY;
    glong legend_letters = 0;
    for (guint i = 0; i < chart->entries->len; i++) {
        const FlChartEntry *entry = entry_at(chart, i);
        g_autofree char *legend = legend_of(entry);
        legend_letters = MAX(legend_letters, g_utf8_strlen(legend, -1));
        for (size_t panel = 0; panel < chart->n_panels; panel++)
            include_entry(&layout, panel, entry);
    }
    layout.width =
        LEFT + layout.panel_width + LEGEND_SAMPLE_WIDTH + (int)legend_letters * FL_LETTER_WIDTH;
    layout.panels_height = MAX(PANELS_HEIGHT + ((int)chart->n_panels - 1) * EXTRA_PANEL_HEIGHT,
                               (int)chart->entries->len * FL_LINE_HEIGHT);
    if (has_dates(chart))
        layout.panels_height = MAX(layout.panels_height, (int)chart->n_panels * DATES_HEIGHT);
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
            script, "set style line %u lc rgb '%s' lw %s dashtype %s pointtype %d pointsize 1.4\n",
            i + 1, fl_gnuplot_colour(i), has_dates(chart) ? "1.2" : "2",
            dashes[has_dates(chart) ? 0 : i % G_N_ELEMENTS(dashes)],
            markers[i % G_N_ELEMENTS(markers)]);
    }
}

typedef struct {
    GString *script;
    GString *clauses; /* that draw the blocks */
    bool breaks;      /* a line, where a row is not drawn */
} Blocks;

/* Writes a data block of rows with `width` numbers, unless it would be empty. */
static void
put_block(const Blocks *blocks, const char *block, const char *how, const void *rows, size_t width,
          size_t count)
{
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        const double *row = (const double *)rows + i * width;
        if (!is_drawn((FlVertex){row[0], row[1] + row[width - 1]})) {
            g_string_append(blocks->script, blocks->breaks && written ? "\n" : "");
            continue;
        }
        if (written++ == 0)
            g_string_append_printf(blocks->script, "%s << END\n", block);
        for (size_t j = 0; j < width; j++)
            fl_gnuplot_put_number(blocks->script, "", row[j], j + 1 < width ? " " : "\n");
    }
    if (written == 0)
        return;
    g_string_append(blocks->script, "END\n");
    g_string_append_printf(blocks->clauses, ", \\\n        %s using (place($1)):%s notitle", block,
                           how);
}

typedef enum {
    LAYER_SPAN,
    LAYER_LINE,
    LAYER_MARKER,
    N_LAYERS
} Layer;

static const char *
line_style(const FlChart *chart)
{
    return chart->x.scale == FL_AXIS_NAMES ? "linespoints" : "lines";
}

static void
put_layer(const Blocks *blocks, const FlChart *chart, Layer layer, guint number, size_t panel)
{
    static const char *const names[N_LAYERS] = {"span", "line", "marker"};
    const FlChartEntry *entry = entry_at(chart, number - 1);
    g_autofree char *block = g_strdup_printf("$%s_%u_%zu", names[layer], number, panel + 1);
    g_autofree char *how = NULL;
    if (layer == LAYER_SPAN) {
        how = g_strdup_printf("%s lc rgb '%s'",
                              has_dates(chart)
                                  ? "2:3 with filledcurves fs transparent solid 0.25 noborder"
                                  : "2:(0):($3 - $2) with vectors nohead lw 1.5",
                              fl_gnuplot_colour(number - 1));
        put_block(blocks, block, how, entry->spans[panel]->data, 3, entry->spans[panel]->len);
    } else if (layer == LAYER_LINE) {
        how = g_strdup_printf("2 with %s linestyle %u", line_style(chart), number);
        put_block(blocks, block, how, entry->lines[panel]->data, 2, entry->lines[panel]->len);
    } else {
        how = g_strdup_printf("2 with points linestyle %u", number);
        put_block(blocks, block, how, &entry->markers[panel], 2, 1);
    }
}

/* Returns the clauses that draw the panel's data: layer on layer, and first entries on top. */
static char *
put_data(GString *script, const FlChart *chart, size_t panel)
{
    const Blocks blocks = {script, g_string_new(NULL), has_dates(chart)};
    for (Layer layer = 0; layer < N_LAYERS; layer++)
        for (guint number = chart->entries->len; number > 0; number--)
            put_layer(&blocks, chart, layer, number, panel);
    return g_string_free(blocks.clauses, FALSE);
}

static void
put_panel(GString *script, const FlChart *chart, const Layout *layout, size_t panel,
          const char *clauses)
{
    const int pitch = (layout->panels_height + PANEL_GAP) / (int)chart->n_panels;
    const int bottom = BOTTOM + pitch * (int)(chart->n_panels - 1 - panel);
    const bool lowest = panel + 1 == chart->n_panels;
    const FlExtent y = layout->y[panel];
    const bool empty =
        isnan(chart->y[panel].scale == FL_AXIS_LOGARITHMIC ? y.lowest_positive : y.highest);
    g_string_append_printf(script,
                           "    set bmargin at screen up(%d)\n    set tmargin at screen up(%d)\n"
                           "    set ylabel y_label_%zu\n    set xlabel %s\n",
                           bottom, bottom + pitch - PANEL_GAP, panel + 1,
                           lowest ? "x_label" : "''");
    fl_axes_put_x_numbers(script, chart, layout->x, lowest);
    fl_axes_put_y(script, chart->y[panel].scale, y);
    if (empty)
        g_string_append_printf(script, "    set label '%s' at graph 0.5, 0.5 center front\n",
                               chart->when_empty);
    g_string_append_printf(script, "    plot %s lc rgb '#aaaaaa' notitle%s",
                           chart->guide && !empty ? chart->guide : "NaN", clauses);
    for (guint number = 1; panel == 0 && number <= chart->entries->len; number++)
        g_string_append_printf(script, ", \\\n        NaN with %s linestyle %u title legend_%u",
                               has_dates(chart) ? "lines" : "linespoints", number, number);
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
                           LEFT, LEFT + layout.panel_width, LEFT + layout.panel_width + 6, top);
    fl_axes_put_x(script, chart, layout.x);
    g_string_append(script, "\n# The data, by legend entry and panel. The drawing follows it.\n");
    g_autoptr(GString) drawing = g_string_new(NULL);
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        g_autofree char *clauses = put_data(script, chart, panel);
        put_panel(drawing, chart, &layout, panel, clauses);
    }
    return fl_gnuplot_finish(script, name, drawing->str);
}
