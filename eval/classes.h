/* What is ranked against what. */
#ifndef FL_EVAL_CLASSES_H
#define FL_EVAL_CLASSES_H

#include "eval/ranking.h"
#include "eval/tally_private.h"

/* Faults against what could be a false alarm: healthy stretches, or a fleet's healthy drives. */
FlRanking *
fl_ranking_of_events(const FlTally *tally);

/* Faults against healthy stretches of the same lengths, in the same proportions. */
FlRanking *
fl_ranking_of_stretches(const FlTally *tally);

/* The rows of the faults' stretches against healthy rows. */
FlRanking *
fl_ranking_of_rows(const FlTally *tally);

#endif
