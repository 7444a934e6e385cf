#include "eval/metrics.h"

#include <math.h>

#include "eval/interval.h"
#include "eval/statistics.h"

typedef struct {
    const FlVerdict *verdict;
    FlDelaySummary delays;
    FlStatistics statistics;
    GArray *metrics;
} Summary;

static void
add(Summary *summary, FlMetric metric)
{
    g_array_append_val(summary->metrics, metric);
}

/* For a figure that is not an estimate. */
static void
add_exact(Summary *summary, const char *name, double value)
{
    add(summary, (FlMetric){name, value, NAN, NAN, 1});
}

static size_t
count(const Summary *summary, FlCount which)
{
    return (size_t)summary->statistics.counts[which];
}

static FlMetric
share(const Summary *summary, const char *name, FlStat which, size_t n)
{
    return fl_interval_of_share(name, summary->statistics.estimates[which], n);
}

/* Reports `n` items, but trusts no more than the smaller class of events. */
static void
add_score(Summary *summary, const char *name, FlStat which, size_t n)
{
    const size_t fewer = MIN(count(summary, FL_COUNT_FAULTS), count(summary, FL_COUNT_STRETCHES));
    FlMetric metric = fl_interval_of_score(name, summary->statistics.estimates[which], fewer);
    metric.n = n;
    add(summary, metric);
}

static FlMetric
scaled(const char *name, FlMetric metric, double factor)
{
    return (FlMetric){name, metric.value * factor, metric.low * factor, metric.high * factor,
                      metric.n};
}

/* How many items a share stands for, and how many the rest. */
static FlMetric
counted(const char *name, FlMetric metric, bool rest)
{
    if (rest)
        metric = (FlMetric){name, 1 - metric.value, 1 - metric.high, 1 - metric.low, metric.n};
    metric = scaled(name, metric, (double)metric.n);
    metric.value = round(metric.value);
    return metric;
}

static void
add_detection(Summary *summary)
{
    const FlTally *test = summary->verdict->test;
    const size_t faults = count(summary, FL_COUNT_FAULTS);
    const size_t stretches = count(summary, FL_COUNT_STRETCHES);
    const size_t alarms = count(summary, FL_COUNT_CAUGHT) + count(summary, FL_COUNT_FALSE_ALARMS);
    const FlMetric recall = share(summary, "recall", FL_STAT_RECALL, faults);
    const FlMetric false_share = share(summary, NULL, FL_STAT_FALSE_SHARE, stretches);
    add_score(summary, "auc", FL_STAT_AUC, faults + stretches);
    add_score(summary, "sample_auc", FL_STAT_SAMPLE_AUC,
              (size_t)test->faulty_rows->len + test->healthy_rows->len);
    add_score(summary, "average_precision", FL_STAT_AVERAGE_PRECISION, faults + stretches);
    add(summary, recall);
    add(summary, share(summary, "precision", FL_STAT_PRECISION, alarms));
    add_score(summary, "f05", FL_STAT_F05, faults + stretches);
    add(summary, counted("tp", recall, false));
    add(summary, counted("fp", false_share, false));
    add(summary, counted("tn", false_share, true));
    add(summary, counted("fn", recall, true));
    add(summary,
        scaled("false_alarm_rate", false_share, fl_protocol_false_alarm_rate(&test->protocol, 1)));
}

static void
add_location(Summary *summary)
{
    const size_t exercised = count(summary, FL_COUNT_EXERCISED);
    add(summary, share(summary, "recall_exercised", FL_STAT_RECALL_EXERCISED, exercised));
    add(summary, share(summary, "located", FL_STAT_LOCATED, count(summary, FL_COUNT_FAULTS)));
    add(summary, share(summary, "located_exercised", FL_STAT_LOCATED_EXERCISED, exercised));
}

static void
add_delays(Summary *summary)
{
    const FlEstimate *estimates = summary->statistics.estimates;
    const double *sorted = summary->delays.sorted;
    const size_t n = summary->delays.count;
    add(summary, fl_interval_of_mean("delay_mean", estimates[FL_STAT_DELAY], sorted, n));
    add(summary,
        fl_interval_of_quantile("delay_median", 0.5, estimates[FL_STAT_WITHIN_MEDIAN], sorted, n));
    add(summary,
        fl_interval_of_quantile("delay_p95", 0.95, estimates[FL_STAT_WITHIN_P95], sorted, n));
}

static void
add_delay_terms(Summary *summary)
{
    const FlEstimate *estimates = summary->statistics.estimates;
    const GArray *faults = summary->verdict->test->faults;
    g_autofree double *waits = g_new(double, faults->len);
    g_autofree double *transports = g_new(double, faults->len);
    double compute = NAN;
    size_t n = 0;
    for (guint i = 0; i < faults->len; i++) {
        FlAlarm alarm;
        if (fl_alarm_first(summary->verdict, &g_array_index(faults, FlFault, i), &alarm)) {
            waits[n] = (double)alarm.wait;
            transports[n++] = (double)alarm.transport;
            compute = (double)alarm.compute;
        }
    }
    add(summary, fl_interval_of_mean("delay_wait", estimates[FL_STAT_WAIT], waits, n));
    add(summary,
        fl_interval_of_mean("delay_transport", estimates[FL_STAT_TRANSPORT], transports, n));
    add(summary, (FlMetric){"delay_compute", compute, NAN, NAN, n});
}

static void
add_cost(Summary *summary)
{
    const FlHardware *hardware = &summary->verdict->test->protocol.hardware;
    const FlCost *cost = &summary->verdict->cost;
    add_exact(summary, "weights", (double)cost->weights);
    add_exact(summary, "multiply_adds", (double)cost->multiply_adds);
    add_exact(summary, "compute_cycles", (double)fl_hardware_compute_cycles(hardware, cost));
    add_exact(summary, "gates", fl_hardware_gates(hardware, cost));
    add_exact(summary, "energy_per_sample", fl_hardware_energy_pj(hardware, cost));
}

GArray *
fl_verdict_metrics(const FlVerdict *verdict, size_t stratum, uint64_t seed)
{
    g_autoptr(FlTally) part =
        stratum == FL_ALL_STRATA ? NULL : fl_tally_select(verdict->test, stratum);
    FlVerdict scope = *verdict;
    if (part)
        scope.test = part;
    g_autoptr(FlDelays) delays = fl_delays_new(&scope);
    Summary summary = {
        .verdict = &scope,
        .delays = fl_delays_at(delays, scope.threshold),
        .metrics = g_array_new(FALSE, FALSE, sizeof(FlMetric)),
    };
    summary.statistics = fl_statistics_of(&scope, &summary.delays, seed);
    add_detection(&summary);
    add_location(&summary);
    add_delays(&summary);
    add_delay_terms(&summary);
    add_exact(&summary, "threshold", scope.threshold);
    add_cost(&summary);
    return summary.metrics;
}
