#include "plots/gnuplot.h"

#include <string.h>

/* In letters. */
enum {
    LONGEST_NAME = 48,
    LONGEST_TEXT = 160
};

/* Okabe and Ito's, without the yellow that white drowns. */
const char *
fl_gnuplot_colour(size_t index)
{
    static const char *const colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                          "#E69F00", "#56B4E9", "#000000"};
    return colours[index % G_N_ELEMENTS(colours)];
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

char *
fl_gnuplot_name(const char *name)
{
    return printable(name, LONGEST_NAME);
}

/* Within single quotes on one line, gnuplot runs and expands nothing. An apostrophe is joined in by
 * its code, as gnuplot misreads a doubled one at the start of a text. */
void
fl_gnuplot_put_text(GString *script, const char *variable, const char *text)
{
    g_autofree char *line = printable(text, LONGEST_TEXT);
    g_auto(GStrv) parts = g_strsplit(line, "'", -1);
    g_autofree char *joined = g_strjoinv("' . \"\\047\" . '", parts);
    g_string_append_printf(script, "%s = '%s'\n", variable, joined);
}

void
fl_gnuplot_put_number(GString *script, const char *before, double number, const char *after)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(script, "%s%s%s", before,
                           g_ascii_formatd(text, sizeof text, "%.6g", number), after);
}

GString *
fl_gnuplot_begin(const FlChart *chart, const char *name, int left, int width, int height)
{
    const struct {
        const char *variable, *text, *style;
    } headings[] = {{"heading", chart->title, "font ',13'"},
                    {"caption", chart->caption, "textcolor rgb '#555555'"},
                    {"setting", chart->setting, ""},
                    {"selection", chart->selection, "textcolor rgb '#555555'"}};
    GString *script = g_string_new(NULL);
    g_string_append_printf(script,
                           "# Run \"gnuplot %s.gp\" in this folder to draw %s.svg and %s.png.\n"
                           "# faultlab writes this file anew whenever it plots; edit a copy.\n"
                           "reset\nset encoding utf8\n",
                           name, name, name);
    g_autoptr(GString) labels = g_string_new(NULL);
    int drop = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (!headings[i].text || !*headings[i].text)
            continue;
        drop += FL_LINE_HEIGHT;
        width =
            MAX(width, left + (int)MIN(strlen(headings[i].text), LONGEST_TEXT) * FL_LETTER_WIDTH);
        fl_gnuplot_put_text(script, headings[i].variable, headings[i].text);
        g_string_append_printf(labels, "set label %s at screen across(%d), up(height - %d) %s; ",
                               headings[i].variable, left, drop, headings[i].style);
    }
    g_string_append_printf(script,
                           "width = %d\nheight = %d\n"
                           "across(pixels) = real(pixels) / width\n"
                           "up(pixels) = real(pixels) / height\n"
                           "headings = \"%s\"\n"
                           "set border 3 lc rgb '#555555'\nset tics nomirror out scale 0.6\n"
                           "set grid linetype 1 lw 1 lc rgb '#e8e8e8'\n",
                           width, height + drop, labels->str);
    return script;
}

char *
fl_gnuplot_finish(GString *script, const char *name, const char *drawing)
{
    g_string_append_printf(
        script,
        "\ndo for [kind in 'svg png'] {\n"
        "    if (kind eq 'svg') {\n"
        "        set terminal svg size width, height noenhanced font 'sans-serif,11' fontscale 1.3 "
        "background 'white'\n"
        "    } else {\n"
        "        set terminal pngcairo size width, height noenhanced font 'sans,11'\n"
        "    }\n"
        "    set output '%s.' . kind\n    set multiplot\n    evaluate headings\n"
        "%s    unset multiplot\n    unset output\n}\n",
        name, drawing);
    return g_string_free(script, FALSE);
}
