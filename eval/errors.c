#include "eval/errors_private.h"

#include <math.h>

#include "core/duration.h"

static void
clear_host(void *data)
{
    FlHostErrors *host = data;
    g_free(host->id);
    g_free(host->rows);
}

static void
release_host(void *host)
{
    g_atomic_rc_box_release_full(host, clear_host);
}

FlErrors *
fl_errors_new(const FlProtocol *protocol)
{
    FlErrors *errors = g_new(FlErrors, 1);
    *errors = (FlErrors){.horizon = protocol->task.horizon,
                         .resamples = protocol->resamples,
                         .hosts = g_ptr_array_new_with_free_func(release_host)};
    return errors;
}

void
fl_errors_free(FlErrors *errors)
{
    if (!errors)
        return;
    g_ptr_array_unref(errors->hosts);
    g_free(errors);
}

static double
target_at(const FlSeries *series, size_t row)
{
    return fl_series_row(series, row)[FL_HOST_TARGET];
}

static void
fill_naive(double *naive, const FlSeries *series, size_t row, FlTime horizon)
{
    const FlTime seasons[FL_N_NAIVE] = {series->period, FL_SECONDS_PER_DAY,
                                        (FlTime)7 * FL_SECONDS_PER_DAY};
    for (size_t i = 0; i < FL_N_NAIVE; i++) {
        const double value = fl_host_naive(series, row, horizon, seasons[i]);
        naive[i] = isnan(value) ? target_at(series, row) : value;
    }
}

void
fl_errors_add(FlErrors *errors, const char *id, const FlSeries *series, size_t first,
              const FlForecast *forecasts)
{
    g_assert(errors->horizon % series->period == 0);
    const size_t ahead = (size_t)(errors->horizon / series->period);
    if (first + ahead >= series->n_rows)
        return;
    FlHostErrors *host = g_atomic_rc_box_new0(FlHostErrors);
    host->id = g_strdup(id);
    host->rows = g_new(FlErrorRow, series->n_rows - ahead - first);
    for (size_t row = first; row + ahead < series->n_rows; row++) {
        const double actual = target_at(series, row + ahead);
        if (isnan(actual) || isnan(target_at(series, row)))
            continue;
        errors->n_judged++;
        if (isnan(forecasts[row - first].value))
            continue;
        FlErrorRow *kept = &host->rows[host->n_rows++];
        *kept = (FlErrorRow){fl_series_time(series, row), actual, forecasts[row - first], {0}};
        fill_naive(kept->naive, series, row, errors->horizon);
        /* In this form the mean of a constant is exact, so that it has no spread. */
        host->mean += (actual - host->mean) / (double)host->n_rows;
    }
    if (host->n_rows > 0)
        g_ptr_array_add(errors->hosts, host);
    else
        release_host(host);
}

void
fl_errors_append(FlErrors *to, const FlErrors *from)
{
    g_assert(to->horizon == from->horizon);
    to->n_judged += from->n_judged;
    for (guint i = 0; i < from->hosts->len; i++)
        g_ptr_array_add(to->hosts, g_atomic_rc_box_acquire(from->hosts->pdata[i]));
}

size_t
fl_errors_count(const FlErrors *errors)
{
    return errors->n_judged;
}

void
fl_errors_write_header(FlCsvWriter *writer, FlCells leading)
{
    static const char *const columns[] = {"id",       "origin", "time", "actual",
                                          "forecast", "low",    "high", NULL};
    fl_csv_put_cells(writer, leading);
    fl_csv_put_cells(writer, columns);
    fl_csv_end_row(writer);
}

void
fl_errors_write_rows(const FlErrors *errors, FlCsvWriter *writer, FlCells leading)
{
    for (guint i = 0; i < errors->hosts->len; i++) {
        const FlHostErrors *host = errors->hosts->pdata[i];
        for (const FlErrorRow *row = host->rows; row < host->rows + host->n_rows; row++) {
            fl_csv_put_cells(writer, leading);
            fl_csv_put_text(writer, host->id);
            fl_csv_put_int(writer, row->origin);
            fl_csv_put_int(writer, row->origin + errors->horizon);
            fl_csv_put_figure(writer, row->actual);
            fl_csv_put_figure(writer, row->forecast.value);
            fl_csv_put_figure(writer, row->forecast.low);
            fl_csv_put_figure(writer, row->forecast.high);
            fl_csv_end_row(writer);
        }
    }
}
