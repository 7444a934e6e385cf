/* The trade-off between catches and false alarms, which all three curve files show. */
#ifndef FL_EVAL_CURVE_H
#define FL_EVAL_CURVE_H

#include "eval/ranking.h"

/* A share of nothing is NaN. */
typedef struct {
    double threshold;
    double lowest_threshold; /* that gives the same shares */
    double recall, precision;
    double false_share; /* of the negatives */
} FlCurvePoint;

/* FlCurvePoint by falling threshold, from no alarm to all. One has the threshold `chosen`. */
GArray *
fl_curve_trace(const FlRanking *ranking, double chosen);

#endif
