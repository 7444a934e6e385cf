/* Positives and negatives in order of score: sorted once, then measured under any group weights. */
#ifndef FL_EVAL_RANKING_H
#define FL_EVAL_RANKING_H

#include <glib.h>

#include "eval/scored.h"

/* A share of nothing is NaN. */
typedef struct {
    double recall, precision, f05;
    double false_share; /* of the negatives */
} FlShares;

typedef struct {
    double auc; /* the chance that a positive outscores a negative; a tie counts half */
    double average_precision;
} FlAreas;

typedef struct FlRanking FlRanking;

/* Takes both arrays of FlWeighted. */
FlRanking *
fl_ranking_new(GArray *positives, GArray *negatives);

void
fl_ranking_free(FlRanking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlRanking, fl_ranking_free)

/* The distinct scores, falling, after one that nothing reaches. */
size_t
fl_ranking_count_levels(const FlRanking *ranking);

double
fl_ranking_level(const FlRanking *ranking, size_t index);

/* Each item's weight is multiplied by its group's. NaN unless both classes have some. */
FlAreas
fl_ranking_areas(FlRanking *ranking, const double *group_weights);

/* Under the group weights that were last given; before that, 1. */
FlShares
fl_ranking_shares(const FlRanking *ranking, double threshold);

#endif
