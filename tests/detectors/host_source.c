#include "tests/detectors/host_source.h"

#include "tests/harness.h"

FlSchema *
host_schema(void)
{
    FlSchema *schema = fl_host_schema(HOST_PERIOD);
    fl_schema_add_channel(schema, "Cached", "bytes", 0);
    fl_schema_add_channel(schema, "Slab", "bytes", 0);
    return schema;
}

static FlSeries
fill(size_t index, double *values)
{
    for (size_t row = 0; row < HOST_ROWS; row++) {
        const double phase = (double)((row + 17 * index) % HOST_DAY_ROWS) / HOST_DAY_ROWS;
        const double ripple = (double)((row * row * 31 + row * 7 + index * 3) % 101) / 101;
        const double progress = (double)row / HOST_ROWS;
        const double leak = index % HOST_LEAKS_EVERY ? 60 * progress * progress : 0;
        const double used = 30 + 32 * phase * (1 - phase) + ripple + leak;
        const bool is_gap = (row + 40 * index) % 331 >= 327;
        double *value = values + row * HOST_CHANNELS;
        value[0] = is_gap ? (double)NAN : used;
        value[1] = is_gap ? (double)NAN : 1e7 * (100 - used + 9 * phase);
        value[2] = is_gap || row % 53 == 5 ? (double)NAN : 1e8 + 1e6 * (double)(row * 13 % 29);
    }
    return (FlSeries){HOST_START, HOST_PERIOD, HOST_ROWS, HOST_CHANNELS, .values = values};
}

FlSeries
host_series(size_t index)
{
    return fill(index, test_keep(g_new(double, (HOST_ROWS * HOST_CHANNELS))));
}

static gboolean
visit(G_GNUC_UNUSED const void *source, size_t group, FlExampleFunc func, void *data,
      G_GNUC_UNUSED GError **error)
{
    g_autofree double *values = g_new(double, (HOST_ROWS * HOST_CHANNELS));
    const FlSeries series = fill(group, values);
    const FlTicket ticket = {fl_series_time(&series, HOST_ROWS - 1), 0};
    func(&(FlExample){series, group % HOST_LEAKS_EVERY != 0, &ticket}, data);
    return TRUE;
}

gboolean
host_fit(FlDetector *detector, size_t n_hosts, size_t jobs, GError **error)
{
    const FlRunner runner = {.jobs = jobs};
    const FlTask task = {FL_TASK_FORECAST, .horizon = HOST_HORIZON};
    return fl_detector_fit(detector, &(FlTraining){n_hosts, visit, NULL, task, &runner}, error);
}
