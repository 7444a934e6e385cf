/* x(t) - x(t - lag) for each channel and lag. */
#include <string.h>

#include "detectors/stages/stages.h"
#include "learn/nn/kernels.h"

static const FlOption differences_options[] = {
    {"lags", FL_OPTION_INT, "[1, 7]", "how far back each change is measured from", "rows", .min = 1,
     .max = 1024, .list = true},
    {"levels", FL_OPTION_BOOL, "true", .help = "whether the values are kept beside their changes"},
    {0},
};

typedef struct {
    size_t n_channels;
    bool levels;
    size_t longest, n_lags;
    size_t lags[];
} Differences;

static void
add_changes(const FlSchema *input, size_t lag, FlSchema *output)
{
    for (size_t i = 0; i < input->n_channels; i++) {
        const FlChannel *channel = &input->channels[i];
        g_autofree char *name = g_strdup_printf("%s_change_%zu", channel->name, lag);
        g_autofree char *quantity = g_strdup_printf("%s_change_%zu", channel->quantity, lag);
        fl_schema_add_channel(output, name, quantity, channel->site);
    }
}

static void *
create(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    const size_t n_lags = fl_options_count(options, "lags");
    g_autofree Differences *stage = g_malloc(sizeof *stage + n_lags * sizeof *stage->lags);
    *stage = (Differences){input->n_channels, fl_options_bool(options, "levels"), 0, n_lags};
    if (stage->levels)
        fl_stage_keep_channels(input, output);
    for (size_t i = 0; i < n_lags; i++) {
        const size_t lag = (size_t)fl_options_int_at(options, "lags", i);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (stage->lags[earlier] == lag) {
                fl_options_reject(options, "lags", error, "%zu is given twice", lag);
                return NULL;
            }
        }
        stage->lags[i] = lag;
        stage->longest = MAX(stage->longest, lag);
        add_changes(input, lag, output);
    }
    return g_steal_pointer(&stage);
}

static size_t
history(const void *model)
{
    return ((const Differences *)model)->longest;
}

FL_VECTORISED static void
take_differences(const void *model, const double *input, size_t n_rows, double *output)
{
    const Differences *stage = model;
    const size_t width = stage->n_channels;
    const double *row = input + stage->longest * width;
    for (; n_rows > 0; n_rows--, row += width) {
        if (stage->levels) {
            memcpy(output, row, width * sizeof *row);
            output += width;
        }
        for (size_t lag = 0; lag < stage->n_lags; lag++, output += width) {
            const double *earlier = row - stage->lags[lag] * width;
#pragma omp simd
            for (size_t i = 0; i < width; i++)
                output[i] = row[i] - earlier[i];
        }
    }
}

const FlStageType fl_differences_stage = {
    .module = {"differences", "gives each channel's change since earlier rows",
               differences_options},
    .create = create,
    .destroy = g_free,
    .history = history,
    .apply = take_differences,
};
