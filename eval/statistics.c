#include "eval/statistics.h"

#include <math.h>

#include "eval/ranking.h"

typedef struct {
    double of[FL_N_COUNTS];
} Counts;

typedef struct {
    size_t n_groups;
    Counts *groups;
    FlRanking *events, *rows;
} Sample;

static void
count_fault(double *counts, const FlVerdict *verdict, const FlFault *fault,
            const FlDelaySummary *delays)
{
    const bool exercised = fault->truth.exercised;
    counts[FL_COUNT_FAULTS]++;
    counts[FL_COUNT_EXERCISED] += exercised;
    FlAlarm alarm;
    if (!fl_alarm_first(verdict, fault, &alarm))
        return;
    counts[FL_COUNT_CAUGHT]++;
    counts[FL_COUNT_LOCATED] += alarm.located;
    counts[FL_COUNT_EXERCISED_CAUGHT] += exercised;
    counts[FL_COUNT_EXERCISED_LOCATED] += exercised && alarm.located;
    counts[FL_COUNT_WAIT] += (double)alarm.wait;
    counts[FL_COUNT_TRANSPORT] += (double)alarm.transport;
    counts[FL_COUNT_DELAY] += (double)alarm.delay;
    counts[FL_COUNT_WITHIN_MEDIAN] += (double)alarm.delay <= delays->median;
    counts[FL_COUNT_WITHIN_P95] += (double)alarm.delay <= delays->p95;
}

static Counts *
count_groups(const FlVerdict *verdict, const FlDelaySummary *delays)
{
    const FlTally *test = verdict->test;
    Counts *groups = g_new0(Counts, test->strata->len);
    for (guint i = 0; i < test->faults->len; i++) {
        const FlFault *fault = &g_array_index(test->faults, FlFault, i);
        count_fault(groups[fault->group].of, verdict, fault, delays);
    }
    for (guint i = 0; i < test->stretches->len; i++) {
        const FlScored *stretch = &g_array_index(test->stretches, FlScored, i);
        groups[stretch->group].of[FL_COUNT_STRETCHES]++;
        groups[stretch->group].of[FL_COUNT_FALSE_ALARMS] += stretch->score >= verdict->threshold;
    }
    return groups;
}

static void
add_counts(double *restrict totals, const Counts *restrict group, double weight)
{
#pragma omp simd
    for (size_t i = 0; i < FL_N_COUNTS; i++)
        totals[i] += weight * group->of[i];
}

/* A ratio of nothing to nothing is NaN, as it should be. */
static void
measure(void *data, const double *group_weights, double *statistics)
{
    const Sample *sample = data;
    double sum[FL_N_COUNTS] = {0};
    for (size_t group = 0; group < sample->n_groups; group++)
        add_counts(sum, &sample->groups[group], group_weights[group]);
    const double faults = sum[FL_COUNT_FAULTS];
    const double exercised = sum[FL_COUNT_EXERCISED];
    const double caught = sum[FL_COUNT_CAUGHT];
    const double alarms = faults > 0 ? caught + sum[FL_COUNT_FALSE_ALARMS] : (double)NAN;
    const FlAreas events = fl_ranking_areas(sample->events, group_weights);

    statistics[FL_STAT_AUC] = events.auc;
    statistics[FL_STAT_SAMPLE_AUC] = fl_ranking_areas(sample->rows, group_weights).auc;
    statistics[FL_STAT_AVERAGE_PRECISION] = events.average_precision;
    statistics[FL_STAT_RECALL] = caught / faults;
    statistics[FL_STAT_PRECISION] = caught / alarms;
    statistics[FL_STAT_F05] = 1.25 * caught / (0.25 * faults + alarms);
    statistics[FL_STAT_FALSE_SHARE] = sum[FL_COUNT_FALSE_ALARMS] / sum[FL_COUNT_STRETCHES];
    statistics[FL_STAT_RECALL_EXERCISED] = sum[FL_COUNT_EXERCISED_CAUGHT] / exercised;
    statistics[FL_STAT_LOCATED] = sum[FL_COUNT_LOCATED] / faults;
    statistics[FL_STAT_LOCATED_EXERCISED] = sum[FL_COUNT_EXERCISED_LOCATED] / exercised;
    statistics[FL_STAT_WAIT] = sum[FL_COUNT_WAIT] / caught;
    statistics[FL_STAT_TRANSPORT] = sum[FL_COUNT_TRANSPORT] / caught;
    statistics[FL_STAT_DELAY] = sum[FL_COUNT_DELAY] / caught;
    statistics[FL_STAT_WITHIN_MEDIAN] = sum[FL_COUNT_WITHIN_MEDIAN] / caught;
    statistics[FL_STAT_WITHIN_P95] = sum[FL_COUNT_WITHIN_P95] / caught;
}

FlStatistics
fl_statistics_of(const FlVerdict *verdict, const FlDelaySummary *delays, uint64_t seed)
{
    const FlTally *test = verdict->test;
    g_autofree Counts *groups = count_groups(verdict, delays);
    g_autoptr(FlRanking) events = fl_ranking_of_events(test);
    g_autoptr(FlRanking) rows = fl_ranking_of_rows(test);
    Sample sample = {test->strata->len, groups, events, rows};
    const FlBootstrap bootstrap = {
        .n_groups = sample.n_groups,
        .strata = (const void *)test->strata->data,
        .resamples = test->protocol.resamples,
        .seed = seed,
        .n_statistics = FL_N_STATS,
        .measure = measure,
        .data = &sample,
    };
    FlStatistics statistics = {0};
    fl_bootstrap_run(&bootstrap, statistics.estimates);
    for (size_t group = 0; group < sample.n_groups; group++)
        add_counts(statistics.counts, &groups[group], 1);
    return statistics;
}
