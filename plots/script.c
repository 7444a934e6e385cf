#include "plots/script.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* In pixels. The canvas grows around the panels, so that the legend never covers or squeezes them.
 */
enum {
    LEFT = 80,
    BOTTOM = 64,
    TOP = 62,
    PANEL_WIDTH = 560,
    PANELS_HEIGHT = 440,
    EXTRA_PANEL_HEIGHT = 100,
    PANEL_GAP = 20,
    LINE_HEIGHT = 21,
    LETTER_WIDTH = 9,
    LEGEND_SAMPLE_WIDTH = 100,
};

/* In letters. */
enum {
    LONGEST_NAME = 48,
    LONGEST_TEXT = 160
};

/* Okabe and Ito's colours for colour-blind readers, without the yellow that white drowns. The three
 * counts share no factor, so styles repeat only after 210 entries. */
static const char *const colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                      "#E69F00", "#56B4E9", "#000000"};
static const char *const dashes[] = {"solid", "(12,6)", "(4,5)", "(16,5,4,5)", "(26,8)"};
static const int markers[] = {7, 5, 9, 13, 11, 15};

typedef struct {
    int width, height, panels_height;
    double highest_y[FL_MOST_PANELS]; /* NaN for an empty panel */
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

/* One line of valid UTF-8. Too long a text loses its middle, as names often differ at the end. */
static char *
printable(const char *text, glong longest)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const glong length = g_utf8_strlen(valid, -1);
    GString *line = g_string_new(NULL);
    glong index = 0;
    for (const char *c = valid; *c; c = g_utf8_next_char(c), index++) {
        const gunichar letter = g_utf8_get_char(c);
        if (length <= longest || index < longest / 2 || index > length - longest / 2)
            g_string_append_unichar(line, g_unichar_isprint(letter) ? letter : ' ');
        else if (index == longest / 2)
            g_string_append(line, "…");
    }
    return g_string_free(line, FALSE);
}

static char *
legend_of(const FlChartEntry *entry)
{
    g_autofree char *name = printable(entry->name, LONGEST_NAME);
    return entry->remark ? g_strdup_printf("%s (%s)", name, entry->remark) : g_strdup(name);
}

/* Within single quotes on one line, gnuplot runs and expands nothing. An apostrophe is joined in by
 * its code, as gnuplot misreads a doubled one at the start of a text. */
static void
put_text(GString *script, const char *variable, const char *text)
{
    g_autofree char *line = printable(text, LONGEST_TEXT);
    g_auto(GStrv) parts = g_strsplit(line, "'", -1);
    g_autofree char *joined = g_strjoinv("' . \"\\047\" . '", parts);
    g_string_append_printf(script, "%s = '%s'\n", variable, joined);
}

static void
put_number(GString *script, const char *before, double number, const char *after)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(script, "%s%s%s", before,
                           g_ascii_formatd(text, sizeof text, "%.6g", number), after);
}

static void
include(Layout *layout, size_t panel, FlVertex vertex)
{
    if (!is_drawn(vertex))
        return;
    layout->highest_y[panel] = fmax(layout->highest_y[panel], vertex.y);
    layout->highest_x = fmax(layout->highest_x, vertex.x);
    if (vertex.x > 0)
        layout->lowest_positive_x = fmin(layout->lowest_positive_x, vertex.x);
}

static Layout
lay_out(const FlChart *chart)
{
    Layout layout = {.highest_y = {NAN, NAN}, .lowest_positive_x = NAN, .highest_x = NAN};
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
    const int setting_letters = (int)MIN(strlen(chart->setting), LONGEST_TEXT);
    layout.width =
        LEFT + MAX(PANEL_WIDTH + LEGEND_SAMPLE_WIDTH + (int)legend_letters * LETTER_WIDTH,
                   setting_letters * LETTER_WIDTH);
    layout.panels_height = MAX(PANELS_HEIGHT + ((int)chart->n_panels - 1) * EXTRA_PANEL_HEIGHT,
                               (int)chart->entries->len * LINE_HEIGHT);
    layout.height = BOTTOM + layout.panels_height + TOP + (setting_letters ? LINE_HEIGHT : 0);
    return layout;
}

static void
put_texts_and_styles(GString *script, const FlChart *chart)
{
    put_text(script, "heading", chart->title);
    put_text(script, "caption", chart->caption);
    put_text(script, "setting", chart->setting);
    put_text(script, "x_label", chart->x.label);
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        g_autofree char *variable = g_strdup_printf("y_label_%zu", panel + 1);
        put_text(script, variable, chart->y[panel].label);
    }
    for (guint i = 0; i < chart->entries->len; i++) {
        g_autofree char *variable = g_strdup_printf("legend_%u", i + 1);
        g_autofree char *legend = legend_of(entry_at(chart, i));
        put_text(script, variable, legend);
        g_string_append_printf(
            script, "set style line %u lc rgb '%s' lw 2 dashtype %s pointtype %d pointsize 1.4\n",
            i + 1, colours[i % G_N_ELEMENTS(colours)], dashes[i % G_N_ELEMENTS(dashes)],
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
        put_number(script, "", vertices[i].x, " ");
        put_number(script, "", vertices[i].y, "\n");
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
    const double end = scale == FL_AXIS_LINEAR && highest > 0 ? highest * 1.02 : 1;
    g_string_append(script, command);
    put_number(script, " [", end * -0.02, ":");
    put_number(script, "", end * 1.02, "]\n");
}

static void
put_x_axis(GString *script, const FlChart *chart, const Layout *layout)
{
    if (chart->x.scale != FL_AXIS_LOGARITHMIC) {
        g_string_append(script, "place(x) = x\n");
        put_range(script, "set xrange", chart->x.scale, layout->highest_x);
        return;
    }
    const double lowest = isnan(layout->lowest_positive_x) ? 1 : layout->lowest_positive_x;
    const double first_decade = pow(10, floor(log10(lowest)));
    g_string_append(script, "# A logarithmic axis has no 0, so 0 is drawn left of the rest.\n");
    put_number(script, "zero = ", first_decade / 2, "\nplace(x) = x > 0 ? x : zero\n");
    put_number(script, "set logscale x\nunset mxtics\nset xrange [zero / 1.2:",
               fmax(layout->highest_x, first_decade * 10) * 1.2, "]\n");
}

static void
put_frame(GString *script, const Layout *layout)
{
    g_string_append_printf(script,
                           "width = %d\nheight = %d\n"
                           "across(pixels) = real(pixels) / width\n"
                           "up(pixels) = real(pixels) / height\n"
                           "set lmargin at screen across(%d)\nset rmargin at screen across(%d)\n"
                           "set border 3 lc rgb '#555555'\nset tics nomirror out scale 0.6\n"
                           "set grid linetype 1 lw 1 lc rgb '#e8e8e8'\n",
                           layout->width, layout->height, LEFT, LEFT + PANEL_WIDTH);
}

static void
put_headings(GString *script, const Layout *layout)
{
    static const char *const headings[][2] = {
        {"heading", "font ',13'"}, {"caption", "textcolor rgb '#555555'"}, {"setting", ""}};
    for (int i = 0; i < (int)G_N_ELEMENTS(headings); i++)
        g_string_append_printf(script,
                               "    set label %s at screen across(%d), up(height - %d) %s\n",
                               headings[i][0], LEFT, (i + 1) * LINE_HEIGHT, headings[i][1]);
    g_string_append_printf(script,
                           "    set key at screen across(%d), up(%d) left top Left reverse "
                           "samplen 5 spacing 1.1\n",
                           LEFT + PANEL_WIDTH + 6, BOTTOM + layout->panels_height);
}

static void
put_panel(GString *script, const FlChart *chart, const Layout *layout, size_t panel,
          const char *clauses)
{
    const int pitch = (layout->panels_height + PANEL_GAP) / (int)chart->n_panels;
    const int bottom = BOTTOM + pitch * (int)(chart->n_panels - 1 - panel);
    const bool lowest = panel + 1 == chart->n_panels;
    const bool empty = isnan(layout->highest_y[panel]);
    g_string_append_printf(script,
                           "    set bmargin at screen up(%d)\n    set tmargin at screen up(%d)\n"
                           "    set ylabel y_label_%zu\n    set xlabel %s\n    set format x '%s'\n",
                           bottom, bottom + pitch - PANEL_GAP, panel + 1, lowest ? "x_label" : "''",
                           lowest ? "%g" : "");
    if (chart->x.scale == FL_AXIS_LOGARITHMIC)
        g_string_append_printf(script, "    set xtics add ('%s' zero)\n", lowest ? "0" : "");
    put_range(script, "    set yrange", chart->y[panel].scale, layout->highest_y[panel]);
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
    GString *script = g_string_new(NULL);
    g_string_append_printf(script,
                           "# Run \"gnuplot %s.gp\" in this folder to draw %s.svg and %s.png.\n"
                           "# faultlab writes this file anew whenever it plots; edit a copy.\n"
                           "reset\nset encoding utf8\n",
                           name, name, name);
    put_texts_and_styles(script, chart);
    put_frame(script, &layout);
    put_x_axis(script, chart, &layout);
    g_autoptr(GPtrArray) clauses = g_ptr_array_new_with_free_func(g_free);
    g_string_append(script, "\n# The data, by legend entry and panel. The drawing follows it.\n");
    for (size_t panel = 0; panel < chart->n_panels; panel++)
        g_ptr_array_add(clauses, put_data(script, chart, panel));
    g_string_append_printf(
        script,
        "\ndo for [kind in 'svg png'] {\n"
        "    if (kind eq 'svg') {\n"
        "        set terminal svg size width, height noenhanced font 'sans-serif,11' fontscale 1.3 "
        "background 'white'\n"
        "    } else {\n"
        "        set terminal pngcairo size width, height noenhanced font 'sans,11'\n"
        "    }\n"
        "    set output '%s.' . kind\n    set multiplot\n",
        name);
    put_headings(script, &layout);
    for (size_t panel = 0; panel < chart->n_panels; panel++)
        put_panel(script, chart, &layout, panel, clauses->pdata[panel]);
    g_string_append(script, "    unset multiplot\n    unset output\n}\n");
    return g_string_free(script, FALSE);
}
