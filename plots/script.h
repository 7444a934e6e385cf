/* Spells a chart of curves as a gnuplot script. */
#ifndef FL_PLOTS_SCRIPT_H
#define FL_PLOTS_SCRIPT_H

#include "plots/chart.h"

/* A script that holds its own data and draws `name`.svg and `name`.png into the current folder. */
char *
fl_script_of_chart(const FlChart *chart, const char *name);

#endif
