/* What other budgets would have cost and caught, so that an operator can pick a threshold. */
#ifndef FL_EVAL_CHOICES_H
#define FL_EVAL_CHOICES_H

#include "eval/verdict.h"

/* The threshold is set on the validation split; the rest is measured on the test split. */
typedef struct {
    double budget, threshold;
    double false_alarm_rate;
    double flagged_per_1000_per_month; /* drives with a first alarm, rightly or not */
    double failures, caught, precision, lead_median;
} FlChoice;

/* A fleet's own budget and the usual ones that `validation` can resolve, as rising doubles. */
GArray *
fl_choices_budgets(const FlTally *validation);

/* FlChoice for each of those. */
GArray *
fl_choices_of(const FlVerdict *verdict);

#endif
