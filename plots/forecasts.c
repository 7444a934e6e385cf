#include "plots/forecasts.h"

#include <math.h>

#include "core/date.h"

enum {
    MOST_POINTS = 450, /* in a panel; more would blur the lines into a block */
    STEPS_IN_A_GAP = 3 /* a line is broken where more than these are missing */
};

enum {
    ENTRY_FORECAST,
    ENTRY_ACTUAL
};

static const FlPointFindings *
point_at(const FlSettingFindings *setting, size_t index)
{
    return setting->points->pdata[index];
}

static FlChartEntry *
entry_at(FlChart *chart, size_t index)
{
    return &g_array_index(chart->entries, FlChartEntry, index);
}

static void
add_row(FlChart *chart, size_t panel, const FlForecastRow *row)
{
    const double x = row->time / FL_SECONDS_PER_DAY - (double)chart->first_day;
    FlChartEntry *forecast = entry_at(chart, ENTRY_FORECAST);
    fl_chart_add_vertex(entry_at(chart, ENTRY_ACTUAL)->lines[panel], x, row->actual);
    fl_chart_add_vertex(forecast->lines[panel], x, row->forecast.value);
    if (forecast->spans[panel]->len > 0 || !isnan(row->forecast.low))
        fl_chart_add_span(forecast->spans[panel], x, row->forecast.low, row->forecast.high);
}

static FlForecastRow
mean_of(const FlForecastRow *rows, size_t count)
{
    FlForecastRow mean = {0};
    const double n = (double)count;
    for (size_t i = 0; i < count; i++) {
        mean.time += rows[i].time / n;
        mean.actual += rows[i].actual / n;
        mean.forecast.value += rows[i].forecast.value / n;
        mean.forecast.low += rows[i].forecast.low / n;
        mean.forecast.high += rows[i].forecast.high / n;
    }
    return mean;
}

/* A point is the mean of the rows within `seconds`, or a single row if that is 0. */
static void
add_panel(FlChart *chart, size_t panel, const GArray *forecasts, double seconds)
{
    const FlForecastRow *rows = (const void *)forecasts->data;
    double period = HUGE_VAL;
    for (size_t i = 1; i < forecasts->len; i++)
        period = fmin(period, rows[i].time - rows[i - 1].time);
    const double longest_step = (STEPS_IN_A_GAP + 1) * fmax(period, seconds);
    for (size_t first = 0, end = 0; first < forecasts->len; first = end) {
        if (first > 0 && rows[first].time - rows[first - 1].time > longest_step)
            add_row(chart, panel, &(FlForecastRow){NAN, NAN, {NAN, NAN, NAN}});
        end = first + 1;
        while (end < forecasts->len && rows[end].time - rows[first].time < seconds)
            end++;
        const FlForecastRow mean = mean_of(rows + first, end - first);
        add_row(chart, panel, &mean);
    }
}

typedef struct {
    double first_time; /* NaN if there is no forecast to show */
    double hours;      /* that a point stands for; 0 if every row is shown */
} Timeline;

static Timeline
plan_timeline(const FlSettingFindings *setting, size_t n_panels)
{
    Timeline timeline = {NAN, 0};
    for (size_t panel = 0; panel < n_panels; panel++) {
        const GArray *forecasts = point_at(setting, panel)->forecasts;
        if (forecasts->len == 0)
            continue;
        const double first = g_array_index(forecasts, FlForecastRow, 0).time;
        const double last = g_array_index(forecasts, FlForecastRow, forecasts->len - 1).time;
        timeline.first_time = fmin(timeline.first_time, first);
        if (forecasts->len > MOST_POINTS)
            timeline.hours =
                fmax(timeline.hours, ceil((last - first) / FL_SECONDS_PER_HOUR / MOST_POINTS));
    }
    return timeline;
}

static const char *
selection_of(FlChart *chart, double hours, size_t n_horizons)
{
    const char *rows =
        hours > 0
            ? fl_chart_text(chart, ", in %.0f-hour means, which hide peaks and short errors", hours)
            : "";
    const char *horizons =
        n_horizons > chart->n_panels
            ? fl_chart_text(chart, ", %zu of %zu horizons", chart->n_panels, n_horizons)
            : "";
    return fl_chart_text(chart, "the first host of the test%s%s; forecasts.csv holds all", rows,
                         horizons);
}

void
fl_compose_forecast(FlChart *chart, const FlSettingFindings *setting)
{
    chart->n_panels = MIN(setting->points->len, FL_MOST_PANELS);
    const Timeline timeline = plan_timeline(setting, chart->n_panels);
    if (isnan(timeline.first_time))
        return;
    chart->first_day = (int64_t)floor(timeline.first_time / FL_SECONDS_PER_DAY);
    char date[FL_DATE_SIZE];
    fl_date_format(chart->first_day, date);
    chart->title =
        fl_chart_text(chart, "Memory used (percent) and its forecast: %s", setting->host);
    chart->when_empty = "this host has no forecast so far ahead";
    chart->x = (FlAxis){fl_chart_text(chart, "date (UTC), from %s", date), FL_AXIS_DATES};
    fl_chart_add_entry(chart, "forecast");
    fl_chart_add_entry(chart, "actual");
    bool has_band = false;
    for (size_t panel = 0; panel < chart->n_panels; panel++) {
        const FlPointFindings *point = point_at(setting, panel);
        add_panel(chart, panel, point->forecasts, timeline.hours * FL_SECONDS_PER_HOUR);
        has_band |= entry_at(chart, ENTRY_FORECAST)->spans[panel]->len > 0;
        chart->y[panel] = (FlAxis){fl_chart_text(chart, "%s%s%s ahead",
                                                 point->forecaster ? point->forecaster->name : "",
                                                 point->forecaster ? ", " : "", point->horizon),
                                   FL_AXIS_FITTED};
    }
    chart->caption = fl_chart_text(chart, "each forecast stands at the time that it is for%s",
                                   has_band ? "; the band is its 80% interval" : "");
    chart->selection = selection_of(chart, timeline.hours, setting->points->len);
}

static FlChartEntry *
get_entry(FlChart *chart, const char *name)
{
    for (guint i = 0; i < chart->entries->len; i++)
        if (g_str_equal(entry_at(chart, i)->name, name))
            return entry_at(chart, i);
    return fl_chart_add_entry(chart, name);
}

/* So that no interval hides another. */
static void
set_apart(FlChart *chart)
{
    const double count = chart->entries->len;
    for (guint i = 0; i < chart->entries->len; i++) {
        const FlChartEntry *entry = entry_at(chart, i);
        const double shift = (i - (count - 1) / 2) * fmin(0.05, 0.4 / count);
        for (guint j = 0; j < entry->lines[0]->len; j++) {
            g_array_index(entry->lines[0], FlVertex, j).x += shift;
            g_array_index(entry->spans[0], FlSpan, j).x += shift;
        }
    }
}

void
fl_compose_error(FlChart *chart, const FlSettingFindings *setting)
{
    chart->title = "Forecast error against the horizon";
    chart->caption = "lower is better; upright lines are 95% intervals, where the test allows one";
    chart->when_empty = "no forecast had any error";
    chart->x = (FlAxis){"horizon", FL_AXIS_NAMES};
    chart->y[0] = (FlAxis){"mean absolute error (percentage points)", FL_AXIS_LOGARITHMIC};
    for (guint i = 0; i < setting->points->len; i++) {
        const FlPointFindings *point = point_at(setting, i);
        g_ptr_array_add(chart->ticks, point->horizon);
        for (guint j = 0; j < point->detectors->len; j++) {
            const FlDetectorFindings *detector = point->detectors->pdata[j];
            const FlRange error = detector->metrics[FL_FOUND_MAE];
            if (isnan(error.value))
                continue;
            const FlChartEntry *entry = get_entry(chart, detector->name);
            fl_chart_add_vertex(entry->lines[0], i + 1, error.value);
            fl_chart_add_span(entry->spans[0], i + 1, error.low, error.high);
        }
    }
    set_apart(chart);
}
