/* The statistics of a verdict, each with its variance over groups. */
#ifndef FL_EVAL_STATISTICS_H
#define FL_EVAL_STATISTICS_H

#include "eval/alarms.h"
#include "eval/bootstrap.h"

typedef enum {
    FL_COUNT_FAULTS,
    FL_COUNT_CAUGHT,
    FL_COUNT_LOCATED,
    FL_COUNT_EXERCISED,
    FL_COUNT_EXERCISED_CAUGHT,
    FL_COUNT_EXERCISED_LOCATED,
    FL_COUNT_STRETCHES,
    FL_COUNT_FALSE_ALARMS,
    FL_COUNT_WAIT,      /* summed over caught faults */
    FL_COUNT_TRANSPORT, /* likewise */
    FL_COUNT_DELAY,     /* likewise */
    FL_COUNT_WITHIN_MEDIAN,
    FL_COUNT_WITHIN_P95,
    FL_N_COUNTS
} FlCount;

typedef enum {
    FL_STAT_AUC,
    FL_STAT_SAMPLE_AUC,
    FL_STAT_AVERAGE_PRECISION,
    FL_STAT_RECALL,
    FL_STAT_PRECISION,
    FL_STAT_F05,
    FL_STAT_FALSE_SHARE, /* of the healthy stretches */
    FL_STAT_RECALL_EXERCISED,
    FL_STAT_LOCATED,
    FL_STAT_LOCATED_EXERCISED,
    FL_STAT_WAIT,
    FL_STAT_TRANSPORT,
    FL_STAT_DELAY,
    FL_STAT_WITHIN_MEDIAN, /* the share of the caught faults with at most that delay */
    FL_STAT_WITHIN_P95,
    FL_N_STATS
} FlStat;

typedef struct {
    double counts[FL_N_COUNTS];
    FlEstimate estimates[FL_N_STATS];
} FlStatistics;

/* `delays` are those at the verdict's threshold. */
FlStatistics
fl_statistics_of(const FlVerdict *verdict, const FlDelaySummary *delays, uint64_t seed);

#endif
