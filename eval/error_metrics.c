/* Errors that are close in time are alike, so intervals resample whole hosts or long blocks. */
#include <math.h>

#include "core/duration.h"
#include "eval/errors_private.h"
#include "eval/interval.h"

enum {
    FEWEST_UNITS = 5 /* hosts or blocks, for an interval */
};

/* What is summed over the rows of a unit. */
enum {
    SUM_ROWS,
    SUM_ABSOLUTE,
    SUM_SQUARED,
    SUM_SPREAD, /* squared, about the host's mean */
    SUM_INTERVALS,
    SUM_COVERED,
    SUM_WIDTH,
    SUM_NAIVE,
    N_SUMS = SUM_NAIVE + FL_N_NAIVE
};

enum {
    STAT_MAE,
    STAT_RMSE,
    STAT_UNEXPLAINED,  /* 1 - r2 */
    STAT_RELATIVE_MAE, /* 1 - skill */
    STAT_NAIVE_MAE,
    STAT_COVERAGE,
    STAT_WIDTH,
    N_STATS
};

typedef struct {
    double of[N_SUMS];
} Sums;

typedef struct {
    size_t count;
    FlTime start, block; /* `block` is 0 if the units are hosts */
    Sums *sums;
} Units;

/* Blocks hold all hosts, which may share a load. The last takes what is left over. */
static Units
plan_units(const FlErrors *errors)
{
    if (errors->hosts->len >= FEWEST_UNITS || errors->hosts->len == 0)
        return (Units){.count = MAX(errors->hosts->len, 1)};
    FlTime start = INT64_MAX;
    FlTime end = INT64_MIN;
    for (guint i = 0; i < errors->hosts->len; i++) {
        const FlHostErrors *host = errors->hosts->pdata[i];
        start = MIN(start, host->rows[0].origin);
        end = MAX(end, host->rows[host->n_rows - 1].origin);
    }
    const FlTime block = MAX(errors->horizon, FL_SECONDS_PER_DAY);
    return (Units){(size_t)MAX((end - start) / block, 1), start, block, NULL};
}

static void
add_row(double *sums, const FlErrorRow *row, double mean)
{
    const FlForecast *forecast = &row->forecast;
    const double error = forecast->value - row->actual;
    sums[SUM_ROWS]++;
    sums[SUM_ABSOLUTE] += fabs(error);
    sums[SUM_SQUARED] += error * error;
    sums[SUM_SPREAD] += (row->actual - mean) * (row->actual - mean);
    for (size_t i = 0; i < FL_N_NAIVE; i++)
        sums[SUM_NAIVE + i] += fabs(row->naive[i] - row->actual);
    if (isnan(forecast->low) || isnan(forecast->high))
        return;
    sums[SUM_INTERVALS]++;
    sums[SUM_COVERED] += forecast->low <= row->actual && row->actual <= forecast->high;
    sums[SUM_WIDTH] += forecast->high - forecast->low;
}

/* A block that lies in a gap is no unit. */
static Units
sum_units(const FlErrors *errors)
{
    Units units = plan_units(errors);
    units.sums = g_new0(Sums, units.count);
    for (guint i = 0; i < errors->hosts->len; i++) {
        const FlHostErrors *host = errors->hosts->pdata[i];
        for (const FlErrorRow *row = host->rows; row < host->rows + host->n_rows; row++) {
            const size_t unit =
                units.block ? (size_t)((row->origin - units.start) / units.block) : i;
            add_row(units.sums[MIN(unit, units.count - 1)].of, row, host->mean);
        }
    }
    size_t kept = 0;
    for (size_t unit = 0; unit < units.count; unit++)
        if (units.sums[unit].of[SUM_ROWS] > 0)
            units.sums[kept++] = units.sums[unit];
    units.count = kept;
    return units;
}

/* Without `weights` each unit counts once. */
static Sums
total_of(const Units *units, const double *weights)
{
    Sums total = {{0}};
    for (size_t unit = 0; unit < units->count; unit++)
        for (size_t i = 0; i < N_SUMS; i++)
            total.of[i] += (weights ? weights[unit] : 1) * units->sums[unit].of[i];
    return total;
}

static double
ratio(double amount, double whole)
{
    return whole > 0 ? amount / whole : (double)NAN;
}

static void
measure(void *data, const double *weights, double *statistics)
{
    const Sums total = total_of(data, weights);
    const double *sums = total.of;
    double naive = HUGE_VAL;
    for (size_t i = 0; i < FL_N_NAIVE; i++)
        naive = fmin(naive, sums[SUM_NAIVE + i]);
    statistics[STAT_MAE] = ratio(sums[SUM_ABSOLUTE], sums[SUM_ROWS]);
    statistics[STAT_RMSE] = sqrt(ratio(sums[SUM_SQUARED], sums[SUM_ROWS]));
    statistics[STAT_UNEXPLAINED] = ratio(sums[SUM_SQUARED], sums[SUM_SPREAD]);
    statistics[STAT_RELATIVE_MAE] = ratio(sums[SUM_ABSOLUTE], naive);
    statistics[STAT_NAIVE_MAE] = ratio(naive, sums[SUM_ROWS]);
    statistics[STAT_COVERAGE] = ratio(sums[SUM_COVERED], sums[SUM_INTERVALS]);
    statistics[STAT_WIDTH] = ratio(sums[SUM_WIDTH], sums[SUM_INTERVALS]);
}

static void
estimate(Units *units, size_t resamples, uint64_t seed, FlEstimate *estimates)
{
    g_autofree size_t *strata = g_new0(size_t, units->count);
    fl_bootstrap_run(&(FlBootstrap){units->count, strata, resamples, seed, N_STATS, measure, units},
                     estimates);
    for (size_t i = 0; units->count < FEWEST_UNITS && i < N_STATS; i++)
        estimates[i].variance = NAN;
}

static void
add(GArray *metrics, FlMetric metric)
{
    g_array_append_val(metrics, metric);
}

GArray *
fl_errors_metrics(const FlErrors *errors, uint64_t seed)
{
    Units units = sum_units(errors);
    FlEstimate estimates[N_STATS];
    estimate(&units, errors->resamples, seed, estimates);
    const Sums total = total_of(&units, NULL);
    g_free(units.sums);
    const size_t n = (size_t)total.of[SUM_ROWS];
    const size_t n_intervals = (size_t)total.of[SUM_INTERVALS];

    GArray *metrics = g_array_new(FALSE, FALSE, sizeof(FlMetric));
    add(metrics, fl_interval_of_size("mae", estimates[STAT_MAE], n));
    add(metrics, fl_interval_of_size("rmse", estimates[STAT_RMSE], n));
    add(metrics, fl_interval_rest(fl_interval_of_size("r2", estimates[STAT_UNEXPLAINED], n)));
    add(metrics, fl_interval_rest(fl_interval_of_size("skill", estimates[STAT_RELATIVE_MAE], n)));
    add(metrics, fl_interval_of_size("naive_mae", estimates[STAT_NAIVE_MAE], n));
    if (n_intervals > 0) {
        add(metrics, fl_interval_of_share("coverage", estimates[STAT_COVERAGE], n_intervals));
        add(metrics, fl_interval_of_size("interval_width", estimates[STAT_WIDTH], n_intervals));
    }
    add(metrics, (FlMetric){"unknown", (double)(errors->n_judged - n), NAN, NAN, errors->n_judged});
    return metrics;
}
