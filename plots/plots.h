/* Draws the pictures of a results folder, from its CSV files alone. */
#ifndef FL_PLOTS_PLOTS_H
#define FL_PLOTS_PLOTS_H

#include <glib.h>

typedef enum {
    FL_PLOTS_FAILED,       /* `error` is set: a result file is bad, or a script cannot be written */
    FL_PLOTS_SCRIPTS_ONLY, /* gnuplot is missing or failed; a note says which */
    FL_PLOTS_DRAWN,
} FlPlotsOutcome;

/* Writes NAME.gp, NAME.svg and NAME.png for each picture into `output_dir`, which is made if need
 * be; the points of a sweep go into point-1/, point-2/ and so on, but the horizons of
 * forecasts share a folder. Adds lines for the user to
 * `notes`, which must free them with g_free. */
FlPlotsOutcome
fl_plots_draw(const char *results_dir, const char *output_dir, GPtrArray *notes, GError **error);

#endif
