/* One detector on the test split, at its threshold. */
#ifndef FL_EVAL_VERDICT_H
#define FL_EVAL_VERDICT_H

#include "eval/tally.h"

/* The caller fills it in and owns what it points to. */
typedef struct {
    const FlTally *test;
    double threshold;
    FlCost cost;
    const size_t *hops;        /* for each site, to where it is scored */
    const FlTally *validation; /* that set the threshold */
} FlVerdict;

#endif
