/* The statistics of a verdict, each with its variance over groups. */
#ifndef FL_EVAL_STATISTICS_H
#define FL_EVAL_STATISTICS_H

#include "eval/figure.h"
#include "eval/verdict.h"

typedef enum {
    FL_STAT_AUC,
    FL_STAT_STRETCH_FALSE_SHARE,
    FL_STAT_AVERAGE_PRECISION,
    FL_STAT_RECALL,
    FL_STAT_PRECISION,
    FL_STAT_F05,
    FL_STAT_FALSE_SHARE, /* of what could be a false alarm */
    FL_STAT_SAMPLE_AUC,
    FL_STAT_SAMPLE_RECALL,
    FL_STAT_SAMPLE_PRECISION,
    FL_STAT_SAMPLE_F05,
    FL_N_STATS
} FlStat;

/* An estimate for each FlStat, and then one for each of `figures`. Free it with g_free. */
FlEstimate *
fl_statistics_of(const FlVerdict *verdict, const GPtrArray *figures, uint64_t seed);

#endif
