/* (x - least) / (most - least), over the training windows. A channel that was constant or always
 * missing there becomes 0, and a missing value stays missing. */
#include <math.h>

#include "detectors/stages/stages.h"
#include "learn/nn/kernels.h"

typedef struct {
    size_t n_channels;
    double *least, *scale;
} MinMax;

static void *
create(G_GNUC_UNUSED const FlOptions *options, const FlSchema *input, FlSchema *output,
       G_GNUC_UNUSED GError **error)
{
    const size_t n_channels = input->n_channels;
    fl_stage_keep_channels(input, output);
    MinMax *minmax = g_new(MinMax, 1);
    *minmax = (MinMax){n_channels, g_new0(double, n_channels), g_new0(double, n_channels)};
    return minmax;
}

static void
destroy(void *model)
{
    MinMax *minmax = model;
    g_free(minmax->least);
    g_free(minmax->scale);
    g_free(minmax);
}

/* A missing value fails both comparisons, and so changes nothing. Nor does an infinite one. */
static void
widen(float *least, float *most, const float *row, size_t n_channels)
{
#pragma omp simd
    for (size_t i = 0; i < n_channels; i++) {
        least[i] = (row[i] < least[i]) & (row[i] > -INFINITY) ? row[i] : least[i];
        most[i] = (row[i] > most[i]) & (row[i] < INFINITY) ? row[i] : most[i];
    }
}

static gboolean
fit(void *model, const FlWindows *windows, G_GNUC_UNUSED uint64_t seed,
    G_GNUC_UNUSED GError **error)
{
    MinMax *minmax = model;
    const size_t n_channels = minmax->n_channels;
    g_autofree float *least = g_new(float, n_channels);
    g_autofree float *most = g_new(float, n_channels);
    for (size_t i = 0; i < n_channels; i++) {
        least[i] = INFINITY;
        most[i] = -INFINITY;
    }
    for (size_t i = 0; i < windows->count; i++) {
        for (size_t step = 0; step < windows->shape.steps; step++)
            widen(least, most, windows->items[i].inputs + step * n_channels, n_channels);
    }
    for (size_t i = 0; i < n_channels; i++) {
        if (most[i] > least[i]) {
            minmax->least[i] = (double)least[i];
            minmax->scale[i] = 1 / ((double)most[i] - (double)least[i]);
        }
    }
    return TRUE;
}

FL_VECTORISED static void
scale_rows(const void *model, const double *input, size_t n_rows, double *output)
{
    const MinMax minmax = *(const MinMax *)model;
    for (size_t first = 0; first < n_rows * minmax.n_channels; first += minmax.n_channels) {
#pragma omp simd
        for (size_t i = 0; i < minmax.n_channels; i++)
            output[first + i] =
                (fl_stage_as_sampled(input[first + i]) - minmax.least[i]) * minmax.scale[i];
    }
}

static void
save(const void *model, FlStore *store)
{
    const MinMax *minmax = model;
    fl_store_put_array(store, "least", FL_STORE_DOUBLE, minmax->least, minmax->n_channels);
    fl_store_put_array(store, "scale", FL_STORE_DOUBLE, minmax->scale, minmax->n_channels);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    MinMax *minmax = model;
    const size_t count = minmax->n_channels;
    return fl_store_get_array(store, "least", FL_STORE_DOUBLE, minmax->least, count, error) &&
           fl_store_get_array(store, "scale", FL_STORE_DOUBLE, minmax->scale, count, error);
}

const FlStageType fl_minmax_stage = {
    .module = {"minmax", "scales each channel so that the training data spans 0 to 1", NULL},
    .create = create,
    .destroy = destroy,
    .fit = fit,
    .apply = scale_rows,
    .save = save,
    .load = load,
};
