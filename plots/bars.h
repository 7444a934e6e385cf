/* Spells a chart of bars as a gnuplot script: a row for each entry, and panels side by side. */
#ifndef FL_PLOTS_BARS_H
#define FL_PLOTS_BARS_H

#include "plots/chart.h"

/* As fl_script_of_chart. Every bar is a share. */
char *
fl_script_of_bars(const FlChart *chart, const char *name);

#endif
