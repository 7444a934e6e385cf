/* Which figures summarise what became of the faults, in a NoC and in a fleet. */
#ifndef FL_EVAL_FAULT_FIGURES_H
#define FL_EVAL_FAULT_FIGURES_H

#include "eval/figure.h"
#include "eval/verdict.h"

/* An array that owns its FlFigures. `whole` is the split that the verdict's tally is or is a
 * stratum of; it decides which figures there are, so that all strata have the same. */
GPtrArray *
fl_fault_figures(const FlVerdict *verdict, const FlTally *whole);

#endif
