#include "study/score/outlook.h"

#include <math.h>

#include "core/date.h"

void
fl_outlook_init(FlOutlook *outlook, const FlSeries *series)
{
    const FlTime now = fl_series_time(series, series->n_rows - 1);
    const double used = fl_series_row(series, series->n_rows - 1)[FL_HOST_TARGET];
    const FlTime runs_out = used >= FL_EXHAUSTED_PERCENT ? now : FL_NEVER;
    *outlook = (FlOutlook){now,
                           used,
                           g_array_new(FALSE, FALSE, sizeof(FlOutlookPoint)),
                           g_array_new(FALSE, FALSE, sizeof(FlOutlookDay)),
                           runs_out,
                           runs_out};
}

static void
add_to_day(GArray *days, const FlOutlookPoint *point)
{
    const int64_t number = point->time / FL_SECONDS_PER_DAY;
    if (days->len == 0 || g_array_index(days, FlOutlookDay, days->len - 1).day != number) {
        const double none = (double)NAN;
        g_array_append_vals(days, &(FlOutlookDay){number, none, none, none, none}, 1);
    }
    FlOutlookDay *day = &g_array_index(days, FlOutlookDay, days->len - 1);
    day->least = fmin(day->least, point->forecast.value);
    day->most = fmax(day->most, point->forecast.value);
    day->low = fmin(day->low, point->forecast.low);
    day->high = fmax(day->high, point->forecast.high);
}

static void
add_point(FlOutlook *outlook, const FlOutlookPoint *point)
{
    g_array_append_vals(outlook->points, point, 1);
    add_to_day(outlook->days, point);
    if (point->forecast.value >= FL_EXHAUSTED_PERCENT)
        outlook->runs_out = MIN(outlook->runs_out, point->time);
    if (fmax(point->forecast.value, point->forecast.high) >= FL_EXHAUSTED_PERCENT)
        outlook->earliest = MIN(outlook->earliest, point->time);
}

/* Every row of the first day, then one an hour, and the horizon. */
static bool
is_on_grid(FlTime lead, FlTime period, FlTime horizon)
{
    return lead <= FL_SECONDS_PER_DAY || lead % FL_SECONDS_PER_HOUR < period || lead == horizon;
}

void
fl_outlook_forecast(FlOutlook *outlook, const FlDetector *detector, const FlSeries *series,
                    const FlForecast *at_horizon)
{
    const size_t last = series->n_rows - 1;
    const FlTime period = series->period;
    const FlTime horizon = fl_detector_horizon(detector);
    for (FlTime lead = period; lead <= FL_OUTLOOK_SECONDS; lead += period) {
        if (!is_on_grid(lead, period, horizon))
            continue;
        FlOutlookPoint point = {.origin = outlook->now, .time = outlook->now + lead};
        fl_detector_forecast(detector, series, last, lead, &point.forecast);
        /* One that knows only its horizon foresaw this time from an earlier row. */
        const FlTime origin = (FlTime)last - (horizon - lead) / period;
        if (isnan(point.forecast.value) && lead <= horizon && origin >= 0) {
            point.origin = fl_series_time(series, (size_t)origin);
            point.forecast = at_horizon[origin];
        }
        if (!isnan(point.forecast.value))
            add_point(outlook, &point);
    }
}

FlTime
fl_outlook_end(const FlOutlook *outlook)
{
    const GArray *points = outlook->points;
    return points->len ? g_array_index(points, FlOutlookPoint, points->len - 1).time : outlook->now;
}

void
fl_outlook_clear(FlOutlook *outlook)
{
    g_clear_pointer(&outlook->points, g_array_unref);
    g_clear_pointer(&outlook->days, g_array_unref);
}
