#include "eval/ratios.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "eval/interval.h"

typedef struct {
    double amount, count;
    double samples;
    double residuals, squares; /* of amount - value * count */
} Sums;

static Sums
add_up(const GArray *ratios, const char *name, double value)
{
    Sums sums = {0};
    for (guint i = 0; i < ratios->len; i++) {
        const FlRatio *ratio = &g_array_index(ratios, FlRatio, i);
        if (!g_str_equal(ratio->name, name))
            continue;
        const double residual = ratio->amount - value * ratio->count;
        sums.amount += ratio->amount;
        sums.count += ratio->count;
        sums.samples++;
        sums.residuals += residual;
        sums.squares += residual * residual;
    }
    return sums;
}

/* The spread alone would make a rate certain to be 0 where no event happened to occur. */
static FlMetric
with_interval_of_events(FlMetric metric, FlEstimate rate, double count, double most)
{
    const FlEstimate share = {rate.value / most, rate.variance / (most * most), rate.degrees};
    const FlMetric shares = fl_interval_of_share(metric.name, share, (size_t)round(count * most));
    metric.low = shares.low * most;
    metric.high = shares.high * most;
    return metric;
}

/* The ratio estimator of stratified sampling, with its linearised variance. */
static FlMetric
summarise(GArray *const *strata, size_t n_strata, const FlRatio *kind)
{
    Sums all = {0};
    for (size_t i = 0; i < n_strata; i++) {
        const Sums sums = add_up(strata[i], kind->name, 0);
        all.amount += sums.amount;
        all.count += sums.count;
        all.samples += sums.samples;
    }
    if (kind->is_total)
        return (FlMetric){kind->name, all.amount, NAN, NAN, (size_t)all.samples};
    FlMetric metric = {kind->name, all.amount / all.count, NAN, NAN, (size_t)all.samples};
    double variance = 0;
    for (size_t i = 0; i < n_strata; i++) {
        const Sums sums = add_up(strata[i], kind->name, metric.value);
        if (sums.samples < 2 || isnan(metric.value))
            return metric;
        variance += fmax(sums.samples * sums.squares - sums.residuals * sums.residuals, 0) /
                    (sums.samples - 1);
    }
    const FlEstimate estimate = {metric.value, variance / (all.count * all.count),
                                 all.samples - (double)n_strata};
    if (kind->counts_events)
        return with_interval_of_events(metric, estimate, all.count, kind->most);
    const double reach = gsl_cdf_tdist_Pinv(0.975, estimate.degrees) * sqrt(variance) / all.count;
    metric.low = fmax(metric.value - reach, 0);
    metric.high = fmin(metric.value + reach, kind->most);
    return metric;
}

static gboolean
has_metric(const GArray *metrics, const char *name)
{
    for (guint i = 0; i < metrics->len; i++)
        if (g_str_equal(g_array_index(metrics, FlMetric, i).name, name))
            return TRUE;
    return FALSE;
}

GArray *
fl_ratios_summarise(GArray *const *strata, size_t n_strata)
{
    GArray *metrics = g_array_new(FALSE, FALSE, sizeof(FlMetric));
    for (size_t stratum = 0; stratum < n_strata; stratum++) {
        for (guint i = 0; i < strata[stratum]->len; i++) {
            const FlRatio *ratio = &g_array_index(strata[stratum], FlRatio, i);
            if (has_metric(metrics, ratio->name))
                continue;
            const FlMetric metric = summarise(strata, n_strata, ratio);
            g_array_append_val(metrics, metric);
        }
    }
    return metrics;
}
