#include "learn/moments.h"

#include <cblas.h>

#include "learn/nn/kernels.h"

enum {
    ROWS_PER_BLOCK = 256
};

typedef struct {
    const float *values;
    double weight;
} Row;

static size_t
count_rows(const FlWindows *windows)
{
    return windows->count * windows->shape.steps;
}

static Row
row_at(const FlWindows *windows, size_t index)
{
    const FlShape shape = windows->shape;
    const FlWindow *window = &windows->items[index / shape.steps];
    return (Row){window->inputs + index % shape.steps * shape.features, (double)window->weight};
}

static double
total_weight(const FlWindows *windows)
{
    double total = 0;
    for (size_t i = 0; i < windows->count; i++)
        total += (double)windows->items[i].weight;
    return total * (double)windows->shape.steps;
}

float *
fl_moments_means(const FlWindows *windows)
{
    const size_t width = windows->shape.features;
    g_autofree double *sums = g_new0(double, width);
    g_autofree double *known = g_new0(double, width);
    for (size_t index = 0; index < count_rows(windows); index++) {
        const Row row = row_at(windows, index);
        for (size_t i = 0; i < width; i++) {
            sums[i] += row.weight * fl_deviation(row.values[i], 0);
            known[i] += isfinite(row.values[i]) ? row.weight : 0;
        }
    }
    float *means = g_new(float, width);
    for (size_t i = 0; i < width; i++)
        means[i] = known[i] > 0 ? (float)(sums[i] / known[i]) : 0;
    return means;
}

double *
fl_moments_scales(const FlWindows *windows, const float *means)
{
    const size_t width = windows->shape.features;
    double *scales = g_new0(double, width);
    for (size_t index = 0; index < count_rows(windows); index++) {
        const Row row = row_at(windows, index);
        for (size_t i = 0; i < width; i++) {
            const double deviation = fl_deviation(row.values[i], means[i]);
            scales[i] += row.weight * deviation * deviation;
        }
    }
    const double total = total_weight(windows);
    for (size_t i = 0; i < width; i++)
        scales[i] = scales[i] > 0 ? sqrt(total / scales[i]) : 0;
    return scales;
}

double *
fl_moments_covariance(const FlWindows *windows, const float *means)
{
    fl_blas_hold_to_one_thread();
    const size_t width = windows->shape.features;
    const double total = total_weight(windows);
    double *covariance = g_new0(double, (width * width));
    g_autofree double *block = g_new(double, (ROWS_PER_BLOCK * width));
    for (size_t first = 0; first < count_rows(windows); first += ROWS_PER_BLOCK) {
        const size_t count = MIN(count_rows(windows) - first, ROWS_PER_BLOCK);
        for (size_t index = 0; index < count; index++) {
            const Row row = row_at(windows, first + index);
            const double factor = sqrt(row.weight / total);
            for (size_t i = 0; i < width; i++)
                block[index * width + i] = factor * fl_deviation(row.values[i], means[i]);
        }
        cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, (int)width, (int)count, 1, block,
                    (int)width, 1, covariance, (int)width);
    }
    for (size_t i = 0; i < width; i++) {
        for (size_t j = 0; j < i; j++)
            covariance[j * width + i] = covariance[i * width + j];
    }
    return covariance;
}
