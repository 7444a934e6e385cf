/* The parts that every gnuplot script has. */
#ifndef FL_PLOTS_GNUPLOT_H
#define FL_PLOTS_GNUPLOT_H

#include "plots/chart.h"

/* In pixels. */
enum {
    FL_LINE_HEIGHT = 21,
    FL_LETTER_WIDTH = 9
};

/* One of a few colours that colour-blind readers can tell apart. */
const char *
fl_gnuplot_colour(size_t index);

/* A detector's name as one short line of valid UTF-8. */
char *
fl_gnuplot_name(const char *name);

/* Sets a variable to `text`, which stays text whatever it holds. */
void
fl_gnuplot_put_text(GString *script, const char *variable, const char *text);

void
fl_gnuplot_put_number(GString *script, const char *before, double number, const char *after);

/* Starts the script of a picture whose body has this size. The chart's headings go above the body,
 * from `left` on. Defines across(pixels) and up(pixels), which give screen coordinates. */
GString *
fl_gnuplot_begin(const FlChart *chart, const char *name, int left, int width, int height);

/* Ends it with `drawing`, the commands of one multiplot, which is drawn as SVG and as PNG. */
char *
fl_gnuplot_finish(GString *script, const char *name, const char *drawing);

#endif
