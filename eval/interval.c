#include "eval/interval.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define Z 1.959963984540054

static FlMetric
without_interval(const char *name, double value, size_t n)
{
    return (FlMetric){name, value, NAN, NAN, n};
}

static double
student_t(double degrees)
{
    /* Beyond the upper limit t is normal, and GSL's iteration is not to be relied on. */
    return gsl_cdf_tdist_Pinv(0.975, CLAMP(degrees, 1, 1e6));
}

/* How many independent items would give a share this uncertain (Korn and Graubard). */
static double
effective_count(FlEstimate share)
{
    const double spread = share.value * (1 - share.value);
    if (spread <= 0 || share.variance <= 0)
        return HUGE_VAL;
    return spread / share.variance * pow(Z / student_t(share.degrees), 2);
}

/* Wilson's score interval, with the continuity correction that keeps its coverage for rare events.
 */
static FlMetric
wilson(const char *name, double share, double count, size_t n)
{
    if (isinf(count))
        return (FlMetric){name, share, share, share, n};
    FlMetric metric = {name, share, 0, 1, n};
    const double pull = Z * Z / count;
    for (int side = -1; side <= 1; side += 2) {
        const double p = share + side * 0.5 / count;
        if (p <= 0 || p >= 1)
            continue;
        const double reach = sqrt(pull * (p * (1 - p) + pull / 4));
        *(side < 0 ? &metric.low : &metric.high) = (p + pull / 2 + side * reach) / (1 + pull);
    }
    return metric;
}

FlMetric
fl_interval_of_share(const char *name, FlEstimate share, size_t n)
{
    if (isnan(share.value) || isnan(share.variance))
        return without_interval(name, share.value, n);
    return wilson(name, share.value, fmin(effective_count(share), (double)n), n);
}

FlMetric
fl_interval_of_score(const char *name, FlEstimate score, size_t n)
{
    if (isnan(score.value) || isnan(score.variance))
        return without_interval(name, score.value, n);
    score.value = CLAMP(score.value, 0, 1);
    FlMetric metric = wilson(name, score.value, effective_count(score), n);
    /* No resample can show a kind of item that is too rare to be among the n. */
    const double unseen = Z * Z / ((double)n + Z * Z);
    metric.low = fmin(metric.low, score.value * (1 - unseen));
    metric.high = fmax(metric.high, score.value + (1 - score.value) * unseen);
    return metric;
}

FlMetric
fl_interval_of_mean(const char *name, FlEstimate mean, const double *values, size_t n)
{
    if (n < 2 || isnan(mean.variance))
        return without_interval(name, mean.value, n);
    const double independent = gsl_stats_variance_m(values, 1, n, mean.value) / (double)n;
    const double reach = fmax(student_t(mean.degrees) * sqrt(mean.variance),
                              student_t((double)n - 1) * sqrt(independent));
    return (FlMetric){name, mean.value, fmax(mean.value - reach, 0), mean.value + reach, n};
}

/* Symmetric on a logarithmic scale. */
FlMetric
fl_interval_of_size(const char *name, FlEstimate size, size_t n)
{
    if (isnan(size.value) || isnan(size.variance))
        return without_interval(name, size.value, n);
    const double factor =
        size.value > 0 ? exp(student_t(size.degrees) * sqrt(size.variance) / size.value) : 1;
    return (FlMetric){name, size.value, size.value / factor, size.value * factor, n};
}

/* Woodruff's method: an interval for the level, read back through the sorted values. Resampling the
 * quantile itself fails on delays, which bunch at multiples of the sampling period. */
FlMetric
fl_interval_of_quantile(const char *name, double level, FlEstimate share_below,
                        const double *sorted, size_t n)
{
    if (n == 0)
        return without_interval(name, NAN, n);
    const double value = gsl_stats_quantile_from_sorted_data(sorted, 1, n, level);
    if (n < 2 || isnan(share_below.variance))
        return without_interval(name, value, n);
    const double count = fmin(effective_count(share_below), (double)n);
    const double reach = Z * sqrt(level * (1 - level) / count);
    const double last = (double)(n - 1);
    const size_t low = (size_t)floor(fmax(level - reach, 0) * last);
    const size_t high = (size_t)ceil(fmin(level + reach, 1) * last);
    return (FlMetric){name, value, sorted[low], sorted[high], n};
}
