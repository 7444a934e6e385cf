/* Turns the false-alarm budget into a threshold. Only healthy episodes count. */
#ifndef FL_EVAL_THRESHOLD_H
#define FL_EVAL_THRESHOLD_H

#include "eval/tally.h"

/* The lowest threshold at which `score` does not alarm. */
double
fl_threshold_above(double score);

/* The lowest threshold at which `validation` stays within the budget. It lies a hair above a score,
 * so it must be stored exactly, not rounded. Fails if there is no healthy stretch or drive.
 * `remedy` tells the user how to get more healthy data: "raise world.cycles". */
gboolean
fl_threshold_choose(const FlTally *validation, const char *remedy, double *threshold,
                    GError **error);

/* The same for another budget, once that has succeeded. */
double
fl_threshold_for(const FlTally *validation, double budget);

/* A note for the user if there is too little healthy data to resolve the budget, or if the budget
 * lets all of it alarm (for hosts, much of it); else NULL. It is the same for every detector. */
char *
fl_threshold_note(const FlTally *validation, const char *remedy);

#endif
