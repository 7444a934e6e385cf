/* Positives and negatives in order of score: sorted once, then measured under any group weights. */
#ifndef FL_EVAL_RANKING_H
#define FL_EVAL_RANKING_H

#include "eval/tally_private.h"

/* A distinct score, and how many of each class reach it. */
typedef struct {
    double score;
    size_t positives, negatives;
} FlLevel;

typedef struct {
    double auc; /* the chance that a positive outscores a negative; a tie counts half */
    double average_precision;
} FlAreas;

typedef struct FlRanking FlRanking;

/* Faults against healthy stretches. */
FlRanking *
fl_ranking_of_events(const FlTally *tally);

/* The rows of those. */
FlRanking *
fl_ranking_of_rows(const FlTally *tally);

void
fl_ranking_free(FlRanking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlRanking, fl_ranking_free)

/* FlLevel by falling score, from one that nothing reaches to one that everything does. */
const GArray *
fl_ranking_levels(const FlRanking *ranking);

/* Each item counts as much as its group's weight. NaN unless both classes have some. */
FlAreas
fl_ranking_areas(FlRanking *ranking, const double *group_weights);

#endif
