#include "eval/statistics.h"

#include "eval/classes.h"

typedef struct {
    double threshold;
    FlRanking *events, *stretches, *rows;
    const GPtrArray *figures;
} Sample;

/* A ratio of nothing to nothing is NaN, as it should be. */
static void
measure(void *data, const double *group_weights, double *statistics)
{
    const Sample *sample = data;
    const FlAreas areas = fl_ranking_areas(sample->events, group_weights);
    statistics[FL_STAT_AVERAGE_PRECISION] = areas.average_precision;
    statistics[FL_STAT_AUC] = fl_ranking_areas(sample->stretches, group_weights).auc;
    statistics[FL_STAT_SAMPLE_AUC] = fl_ranking_areas(sample->rows, group_weights).auc;

    const FlShares events = fl_ranking_shares(sample->events, sample->threshold);
    const FlShares rows = fl_ranking_shares(sample->rows, sample->threshold);
    statistics[FL_STAT_RECALL] = events.recall;
    statistics[FL_STAT_PRECISION] = events.precision;
    statistics[FL_STAT_F05] = events.f05;
    statistics[FL_STAT_FALSE_SHARE] = events.false_share;
    statistics[FL_STAT_STRETCH_FALSE_SHARE] =
        fl_ranking_shares(sample->stretches, sample->threshold).false_share;
    statistics[FL_STAT_SAMPLE_RECALL] = rows.recall;
    statistics[FL_STAT_SAMPLE_PRECISION] = rows.precision;
    statistics[FL_STAT_SAMPLE_F05] = rows.f05;
    for (guint i = 0; i < sample->figures->len; i++) {
        const FlSum sum = fl_figure_sum(sample->figures->pdata[i], group_weights);
        statistics[FL_N_STATS + i] = sum.amount / sum.count;
    }
}

FlEstimate *
fl_statistics_of(const FlVerdict *verdict, const GPtrArray *figures, uint64_t seed)
{
    const FlTally *test = verdict->test;
    g_autoptr(FlRanking) events = fl_ranking_of_events(test);
    g_autoptr(FlRanking) stretches = fl_ranking_of_stretches(test);
    g_autoptr(FlRanking) rows = fl_ranking_of_rows(test);
    Sample sample = {verdict->threshold, events, stretches, rows, figures};
    const FlBootstrap bootstrap = {
        .n_groups = test->strata->len,
        .strata = (const void *)test->strata->data,
        .resamples = test->protocol.resamples,
        .seed = seed,
        .n_statistics = FL_N_STATS + figures->len,
        .measure = measure,
        .data = &sample,
    };
    FlEstimate *estimates = g_new(FlEstimate, bootstrap.n_statistics);
    fl_bootstrap_run(&bootstrap, estimates);
    return estimates;
}
