#include "plots/bars.h"

#include <math.h>

#include "plots/gnuplot.h"

/* In pixels. A gap has room for the number beside a full bar. */
enum {
    MARGIN = 24,
    BOTTOM = 36,
    TOP = 46,
    ROW_HEIGHT = 24,
    PANEL_WIDTH = 230,
    PANEL_GAP = 56,
    REMARK_WIDTH = 130
};

static const FlChartEntry *
entry_at(const FlChart *chart, guint index)
{
    return &g_array_index(chart->entries, FlChartEntry, index);
}

static int
width_of_names(const FlChart *chart)
{
    glong letters = 0;
    for (guint i = 0; i < chart->entries->len; i++) {
        g_autofree char *name = fl_gnuplot_name(entry_at(chart, i)->name);
        letters = MAX(letters, g_utf8_strlen(name, -1));
    }
    return (int)letters * FL_LETTER_WIDTH;
}

static void
put_rows(GString *script, GString *drawing, const FlChart *chart, int left, int right)
{
    g_string_append_printf(
        drawing, "    set label remarks at screen across(%d), graph 1 offset 0, 0.9\n", right);
    fl_gnuplot_put_text(script, "remarks", chart->x.label);
    for (guint row = 1; row <= chart->entries->len; row++) {
        const FlChartEntry *entry = entry_at(chart, row - 1);
        g_autofree char *name = fl_gnuplot_name(entry->name);
        g_autofree char *name_variable = g_strdup_printf("name_%u", row);
        g_autofree char *remark_variable = g_strdup_printf("remark_%u", row);
        fl_gnuplot_put_text(script, name_variable, name);
        fl_gnuplot_put_text(script, remark_variable, entry->remark ? entry->remark : "");
        g_string_append_printf(drawing,
                               "    set label %s at screen across(%d), first %u right\n"
                               "    set label %s at screen across(%d), first %u\n",
                               name_variable, left - FL_LETTER_WIDTH, row, remark_variable, right,
                               row);
    }
}

/* A bar without a value has no length, and a dash for its number. */
static void
put_bars(GString *script, const FlChart *chart, size_t panel)
{
    g_autofree char *variable = g_strdup_printf("title_%zu", panel + 1);
    fl_gnuplot_put_text(script, variable, chart->y[panel].label);
    g_string_append_printf(script, "# Row, value, low, high, text.\n$bars_%zu << END\n", panel + 1);
    for (guint i = 0; i < chart->entries->len; i++) {
        const FlRange bar = entry_at(chart, i)->bars[panel];
        const double value = isfinite(bar.value) ? bar.value : 0;
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        fl_gnuplot_put_number(script, "", i + 1, " ");
        fl_gnuplot_put_number(script, "", value, " ");
        fl_gnuplot_put_number(script, "", isfinite(bar.low) ? bar.low : value, " ");
        fl_gnuplot_put_number(script, "", isfinite(bar.high) ? bar.high : value, " ");
        /* Only a perfect detector may read 1.00. */
        g_ascii_formatd(text, sizeof text, "%.2f", value < 1 ? fmin(value, 0.99) : value);
        if (chart->has_ranks)
            g_ascii_formatd(text, sizeof text, "%.4g", entry_at(chart, i)->bar_numbers[panel]);
        g_string_append_printf(script, "%s\n", isfinite(bar.value) ? text : "–");
    }
    g_string_append(script, "END\n");
}

static void
put_panel(GString *drawing, size_t number, int left)
{
    g_string_append_printf(
        drawing,
        "    set lmargin at screen across(%d)\n    set rmargin at screen across(%d)\n"
        "    set label title_%zu at graph 0, 1 offset 0, 0.9\n"
        "    plot $bars_%zu using 2:1:(0):2:($1 - 0.34):($1 + 0.34) with boxxyerror lc rgb '%s', "
        "\\\n"
        "        $bars_%zu using 3:1:($4 - $3):(0) with vectors nohead lw 1.5 lc rgb 'black', \\\n"
        "        $bars_%zu using 4:1:(strcol(5)) with labels left offset 0.4, 0 font ',9'\n"
        "    unset label\n",
        left, left + PANEL_WIDTH, number, number, fl_gnuplot_colour(number - 1), number, number);
}

char *
fl_script_of_bars(const FlChart *chart, const char *name)
{
    const int left = MARGIN + width_of_names(chart);
    const int right = left + (int)chart->n_panels * (PANEL_WIDTH + PANEL_GAP);
    const int top = BOTTOM + (int)chart->entries->len * ROW_HEIGHT;
    GString *script = fl_gnuplot_begin(chart, name, MARGIN,
                                       right + (*chart->x.label ? REMARK_WIDTH : 0), top + TOP);
    g_string_append_printf(script,
                           "set bmargin at screen up(%d)\nset tmargin at screen up(%d)\n"
                           "set xrange [0:1]\nset yrange [%u.5:0.5]\nset xtics 0.2\nunset ytics\n"
                           "unset key\nset style fill solid 0.6 noborder\n",
                           BOTTOM, top, chart->entries->len);
    if (chart->has_ranks)
        g_string_append(script, "unset xtics\nset border 2\n");
    g_autoptr(GString) drawing = g_string_new(NULL);
    put_rows(script, drawing, chart, left, right);
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        put_bars(script, chart, panel);
        put_panel(drawing, panel + 1, left + (int)panel * (PANEL_WIDTH + PANEL_GAP));
    }
    return fl_gnuplot_finish(script, name, drawing->str);
}
