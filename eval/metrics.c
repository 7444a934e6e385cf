#include "eval/metrics.h"

#include <math.h>

#include "eval/fault_figures.h"
#include "eval/interval.h"
#include "eval/statistics.h"
#include "eval/tally_private.h"

typedef struct {
    const FlVerdict *verdict;
    const FlEstimate *estimates;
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

/* Reports `n` items, but trusts no more than the smaller class of events. */
static void
add_score(Summary *summary, const char *name, FlStat which, size_t n)
{
    const FlTally *test = summary->verdict->test;
    FlMetric metric = fl_interval_of_score(name, summary->estimates[which],
                                           MIN(test->faults->len, test->healthy->len));
    metric.n = n;
    add(summary, metric);
}

static FlMetric
scaled(const char *name, FlMetric metric, double factor)
{
    return (FlMetric){name, metric.value * factor, metric.low * factor, metric.high * factor,
                      metric.n};
}

/* How many items a share stands for. */
static FlMetric
counted(const char *name, FlMetric share)
{
    FlMetric metric = scaled(name, share, (double)share.n);
    metric.value = round(metric.value);
    return metric;
}

static double
lower(double a, double b)
{
    return isnan(a) || isnan(b) ? (double)NAN : fmin(a, b);
}

static void
add_detection(Summary *summary, size_t n_rows)
{
    const FlTally *test = summary->verdict->test;
    const FlEstimate *estimates = summary->estimates;
    const size_t events = (size_t)test->faults->len + test->healthy->len;
    const FlMetric recall =
        fl_interval_of_share("recall", estimates[FL_STAT_RECALL], test->faults->len);
    const FlMetric flagged =
        fl_interval_of_share(NULL, estimates[FL_STAT_FALSE_SHARE], test->healthy->len);
    const FlMetric spared = fl_interval_rest(flagged);
    const FlMetric tp = counted("tp", recall);
    const FlMetric fp = counted("fp", flagged);
    const size_t alarms = (size_t)(fmax(tp.value, 0) + fmax(fp.value, 0));
    add_score(summary, "auc", FL_STAT_AUC, events);
    add_score(summary, "sample_auc", FL_STAT_SAMPLE_AUC, n_rows);
    add_score(summary, "average_precision", FL_STAT_AVERAGE_PRECISION, events);
    add(summary, recall);
    add(summary, fl_interval_of_share("precision", estimates[FL_STAT_PRECISION], alarms));
    add_score(summary, "f05", FL_STAT_F05, events);
    add(summary, tp);
    add(summary, fp);
    add(summary, counted("tn", spared));
    add(summary, counted("fn", fl_interval_rest(recall)));
    add(summary,
        scaled("false_alarm_rate", flagged, fl_protocol_false_alarm_rate(&test->protocol, 1)));
    if (fl_protocol_is_fleet(&test->protocol))
        add(summary,
            (FlMetric){"min_class_recall", lower(recall.value, spared.value),
                       lower(recall.low, spared.low), lower(recall.high, spared.high), events});
}

static void
add_warning(Summary *summary)
{
    const FlTally *test = summary->verdict->test;
    size_t n_rows = test->faulty_rows->len;
    FlMetric censored = {"censored", 0, NAN, NAN, test->drives->len};
    FlMetric unknown = {"unknown", 0, NAN, NAN, (size_t)test->faults->len + test->healthy->len};
    for (guint i = 0; i < test->drives->len; i++) {
        const FlDrive *drive = &g_array_index(test->drives, FlDrive, i);
        n_rows += drive->n_healthy_rows;
        censored.value += drive->censored;
        unknown.value += drive->unknown;
    }
    add_detection(summary, n_rows);
    const FlMetric stretch_rate =
        fl_interval_of_share("stretch_false_positive_rate",
                             summary->estimates[FL_STAT_STRETCH_FALSE_SHARE], test->healthy->len);
    if (!fl_protocol_is_fleet(&test->protocol)) {
        add(summary, stretch_rate);
        return;
    }
    add(summary, censored);
    add(summary, unknown);
    add(summary, stretch_rate);
    add_score(summary, "sample_precision", FL_STAT_SAMPLE_PRECISION, n_rows);
    add_score(summary, "sample_recall", FL_STAT_SAMPLE_RECALL, test->faulty_rows->len);
    add_score(summary, "sample_f05", FL_STAT_SAMPLE_F05, n_rows);
}

static void
add_cost(Summary *summary)
{
    const FlProtocol *protocol = &summary->verdict->test->protocol;
    const FlHardware *hardware = &protocol->hardware;
    const FlCost *cost = &summary->verdict->cost;
    add_exact(summary, "weights", (double)cost->weights);
    add_exact(summary, "multiply_adds", (double)cost->multiply_adds);
    if (fl_protocol_warns(protocol))
        return;
    add_exact(summary, "compute_cycles", (double)fl_hardware_compute_cycles(hardware, cost));
    add_exact(summary, "gates", fl_hardware_gates(hardware, cost));
    add_exact(summary, "energy_per_sample", fl_hardware_energy_pj(hardware, cost));
}

GArray *
fl_verdict_metrics(const FlVerdict *verdict, size_t stratum, uint64_t seed)
{
    g_autoptr(FlTally) part =
        stratum == FL_ALL_STRATA ? NULL : fl_tally_select(verdict->test, stratum);
    const FlTally *test = part ? part : verdict->test;
    FlVerdict scope = *verdict;
    scope.test = test;
    g_autoptr(GPtrArray) figures = fl_fault_figures(&scope, verdict->test);
    g_autofree FlEstimate *estimates = fl_statistics_of(&scope, figures, seed);
    Summary summary = {&scope, estimates, g_array_new(FALSE, FALSE, sizeof(FlMetric))};
    if (fl_protocol_warns(&test->protocol))
        add_warning(&summary);
    else
        add_detection(&summary, (size_t)test->faulty_rows->len + test->healthy_rows->len);
    for (guint i = 0; i < figures->len; i++)
        add(&summary, fl_figure_metric(figures->pdata[i], estimates[FL_N_STATS + i]));
    add_exact(&summary, "threshold", scope.threshold);
    add_cost(&summary);
    return summary.metrics;
}
