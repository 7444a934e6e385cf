#include "detectors/regression/features.h"

#include <string.h>

enum {
    BLOCK_ROWS = 1024
};

/* The rows behind `count` samples, of which the first ends at row `first`. */
static const double *
padded_rows(const FlSeries *series, size_t first_known, size_t history, size_t first, size_t count,
            FlWorkspace *workspace)
{
    if (first >= first_known + history)
        return fl_series_row(series, first - history);
    const size_t row_bytes = series->n_channels * sizeof(double);
    double *rows = fl_workspace_reserve(workspace, FL_BUFFER_ROWS, (history + count) * row_bytes);
    for (size_t i = 0; i < history + count; i++)
        memcpy(rows + i * series->n_channels,
               fl_series_row(series, MAX(first + i, first_known + history) - history), row_bytes);
    return rows;
}

FlFeatures
fl_features_make(const FlChain *chain, const FlSeries *series)
{
    const FlShape shape = fl_chain_sample_shape(chain);
    const size_t width = shape.features;
    const size_t n_values = (series->n_rows + shape.steps - 1) * width;
    float *values = g_new0(float, n_values);
    size_t first_known = 0;
    while (first_known < series->n_rows && !fl_target_is_known(series, first_known))
        first_known++;

    g_auto(FlWorkspace) workspace = {0};
    for (size_t first = first_known; first < series->n_rows; first += BLOCK_ROWS) {
        const size_t count = MIN(series->n_rows - first, BLOCK_ROWS);
        const double *rows =
            padded_rows(series, first_known, fl_chain_history(chain), first, count, &workspace);
        memcpy(values + first * width, fl_chain_sample(chain, rows, count, &workspace),
               (count + shape.steps - 1) * width * sizeof *values);
    }
    for (size_t i = (first_known + 1) * width; i < n_values; i++)
        values[i] = isfinite(values[i]) ? values[i] : values[i - width];
    return (FlFeatures){shape, values};
}

void
fl_features_clear(FlFeatures *features)
{
    g_free(features->values);
}

void
fl_features_copy(const FlFeatures *features, size_t row, float *sample)
{
    memcpy(sample, features->values + row * features->shape.features,
           fl_shape_inputs(features->shape) * sizeof *sample);
}
