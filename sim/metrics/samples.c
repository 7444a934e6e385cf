#include "sim/metrics/samples.h"

#include <math.h>

enum {
    LEAST_STRAY_SECONDS = 7 * 86400,
    SAMPLES_PER_STRAY = 100,
};

/* By value too, so that a mean does not depend on the order of rows. */
static int
compare_samples(const void *first, const void *second)
{
    const FlSample *a = first;
    const FlSample *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static FlTime
time_at(const GArray *samples, size_t index)
{
    return g_array_index(samples, FlSample, index).time;
}

void
fl_samples_sort(GArray *samples)
{
    for (size_t i = 1; i < samples->len; i++) {
        if (time_at(samples, i) <= time_at(samples, i - 1)) {
            g_array_sort(samples, compare_samples);
            return;
        }
    }
}

/* Exact if the values are all the same. */
typedef struct {
    double first, excess;
    size_t count;
} Mean;

static void
add_to_mean(Mean *mean, double value)
{
    if (isnan(value))
        return;
    if (mean->count++ == 0)
        mean->first = value;
    mean->excess += value - mean->first;
}

static double
mean_value(const Mean *mean)
{
    return mean->count ? mean->first + mean->excess / (double)mean->count : (double)NAN;
}

FlRepeats
fl_samples_merge_repeats(GArray *samples)
{
    FlRepeats repeats = {0};
    guint kept = 0;
    for (size_t i = 0; i < samples->len;) {
        FlSample merged = g_array_index(samples, FlSample, i);
        Mean mean = {0};
        bool clashes = false;
        for (; i < samples->len && time_at(samples, i) == merged.time; i++) {
            const FlSample *sample = &g_array_index(samples, FlSample, i);
            add_to_mean(&mean, sample->value);
            clashes |= sample->origin != merged.origin && sample->value > merged.value;
        }
        merged.value = mean_value(&mean);
        g_array_index(samples, FlSample, kept++) = merged;
        repeats.n_clashes += clashes;
    }
    repeats.n_merged = samples->len - kept;
    g_array_set_size(samples, kept);
    return repeats;
}

size_t
fl_samples_drop_strays(GArray *samples)
{
    const guint count = samples->len;
    const guint most = 1 + count / SAMPLES_PER_STRAY;
    if (count <= 2 * most + 1)
        return 0;
    guint first = most, last = count - 1 - most;
    const FlTime far = MAX(time_at(samples, last) - time_at(samples, first),
                           2 * fl_samples_spacing(samples) + LEAST_STRAY_SECONDS);
    while (first > 0 && time_at(samples, first) - time_at(samples, first - 1) <= far)
        first--;
    while (last + 1 < count && time_at(samples, last + 1) - time_at(samples, last) <= far)
        last++;
    g_array_set_size(samples, last + 1);
    g_array_remove_range(samples, 0, first);
    return count - samples->len;
}

FlTime
fl_samples_spacing(const GArray *samples)
{
    if (samples->len < 3)
        return 0;
    g_autoptr(GArray) steps = g_array_sized_new(FALSE, FALSE, sizeof(FlSample), samples->len);
    for (size_t i = 1; i < samples->len; i++) {
        const FlSample step = {time_at(samples, i) - time_at(samples, i - 1)};
        g_array_append_val(steps, step);
    }
    fl_samples_sort(steps);
    return time_at(steps, (steps->len - 1) / 2);
}

FlTime
fl_period_end(FlTime time, FlTime period)
{
    return (time / period + (time % period > 0)) * period;
}

void
fl_samples_bin(const GArray *samples, const FlSeries *grid, double *means, size_t stride)
{
    size_t next = 0;
    while (next < samples->len && time_at(samples, next) <= grid->start - grid->period)
        next++;
    for (size_t row = 0; row < grid->n_rows; row++) {
        Mean mean = {0};
        for (; next < samples->len && time_at(samples, next) <= fl_series_time(grid, row); next++)
            add_to_mean(&mean, g_array_index(samples, FlSample, next).value);
        means[row * stride] = mean_value(&mean);
    }
}
