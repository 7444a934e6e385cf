/* `repair` and `merge`, which both take the mean of a channel's latest known values. */
#include <math.h>

#include "detectors/stages/stages.h"

const FlOption fl_repair_options[] = {
    {"neighbours", FL_OPTION_INT, "4", "how far back a missing value takes its mean from", "rows",
     .min = 1, .max = 1024},
    {0},
};

static const FlOption merge_options[] = {
    {"rows", FL_OPTION_INT, "6", "how many of the latest rows each mean is of", .min = 1,
     .max = 1024},
    {0},
};

typedef struct {
    size_t n_channels, history;
} Means;

static Means *
means_new(int64_t history, const FlSchema *input, FlSchema *output)
{
    fl_stage_keep_channels(input, output);
    return g_memdup2(&(Means){input->n_channels, (size_t)history}, sizeof(Means));
}

static void *
create_repair(const FlOptions *options, const FlSchema *input, FlSchema *output,
              G_GNUC_UNUSED GError **error)
{
    return means_new(fl_options_int(options, "neighbours"), input, output);
}

static void *
create_merge(const FlOptions *options, const FlSchema *input, FlSchema *output,
             G_GNUC_UNUSED GError **error)
{
    return means_new(fl_options_int(options, "rows") - 1, input, output);
}

static size_t
history(const void *model)
{
    return ((const Means *)model)->history;
}

/* Of the value at `oldest` and its channel's next ones, up to the current row. NaN if none is
 * known. */
static double
known_mean(const Means *means, const double *oldest)
{
    double sum = 0, count = 0;
    for (size_t row = 0; row <= means->history; row++) {
        const double value = oldest[row * means->n_channels];
        if (isfinite(value)) {
            sum += value;
            count++;
        }
    }
    return count > 0 ? sum / count : (double)NAN;
}

static void
repair(const void *model, const double *input, size_t n_rows, double *output)
{
    const Means *means = model;
    const double *current = input + means->history * means->n_channels;
    for (size_t i = 0; i < n_rows * means->n_channels; i++)
        output[i] = isfinite(current[i]) ? current[i] : known_mean(means, input + i);
}

static void
merge(const void *model, const double *input, size_t n_rows, double *output)
{
    const Means *means = model;
    for (size_t i = 0; i < n_rows * means->n_channels; i++)
        output[i] = known_mean(means, input + i);
}

const FlStageType fl_repair_stage = {
    .module = {"repair", "gives a missing value the mean of those just before; long gaps stay gaps",
               fl_repair_options},
    .create = create_repair,
    .destroy = g_free,
    .history = history,
    .apply = repair,
};

const FlStageType fl_merge_stage = {
    .module = {"merge", "gives each channel's mean over the latest rows", merge_options},
    .create = create_merge,
    .destroy = g_free,
    .history = history,
    .apply = merge,
};
