#include <math.h>

#include "study/score/outlook_text.h"
#include "study/score/text.h"

const char *const fl_outlooks_columns[] = {"detector", "id",  "origin", "time", "actual",
                                           "forecast", "low", "high",   NULL};

void
fl_outlooks_write(const FlOutlooks *list, FlCsvWriter *writer)
{
    for (guint i = 0; i < list->standings->len; i++) {
        const FlHostStanding *host = &g_array_index(list->standings, FlHostStanding, i);
        for (guint j = 0; j < host->outlook.points->len; j++) {
            const FlOutlookPoint *point = &g_array_index(host->outlook.points, FlOutlookPoint, j);
            fl_csv_put_text(writer, list->model->name);
            fl_csv_put_text(writer, host->id);
            fl_csv_put_int(writer, point->origin);
            fl_csv_put_int(writer, point->time);
            fl_csv_put_real(writer, (double)NAN);
            fl_csv_put_figure(writer, point->forecast.value);
            fl_csv_put_figure(writer, point->forecast.low);
            fl_csv_put_figure(writer, point->forecast.high);
            fl_csv_end_row(writer);
        }
    }
}

static void
set_time(JsonObject *object, const char *key, FlTime time)
{
    if (time == FL_NEVER)
        json_object_set_null_member(object, key);
    else
        json_object_set_int_member(object, key, time);
}

static JsonObject *
day_to_json(const FlOutlookDay *day)
{
    char date[FL_DATE_SIZE];
    fl_date_format(day->day, date);
    JsonObject *object = json_object_new();
    fl_json_set_text(object, "date", date);
    fl_json_set_number(object, "least", day->least);
    fl_json_set_number(object, "most", day->most);
    fl_json_set_number(object, "low", day->low);
    fl_json_set_number(object, "high", day->high);
    return object;
}

static JsonObject *
host_to_json(const FlHostStanding *host)
{
    const FlOutlook *outlook = &host->outlook;
    JsonArray *days = json_array_sized_new(outlook->days->len);
    for (guint i = 0; i < outlook->days->len; i++)
        json_array_add_object_element(days,
                                      day_to_json(&g_array_index(outlook->days, FlOutlookDay, i)));
    JsonObject *object = json_object_new();
    fl_json_set_text(object, "id", host->id);
    fl_json_set_text(object, "state", fl_host_state_name(host->state));
    set_time(object, "time", outlook->now);
    fl_json_set_number(object, "used_percent", outlook->used);
    fl_json_set_number(object, "score", host->score);
    set_time(object, "runs_out", outlook->runs_out);
    set_time(object, "earliest", outlook->earliest);
    set_time(object, "forecast_end", fl_outlook_end(outlook));
    json_object_set_int_member(object, "history_seconds", host->history);
    json_object_set_boolean_member(object, "stale", host->is_stale);
    json_object_set_array_member(object, "days", days);
    return object;
}

char *
fl_outlooks_json(const FlOutlooks *list)
{
    const FlDetector *detector = list->model->detector;
    JsonArray *hosts = json_array_sized_new(list->standings->len);
    for (guint i = 0; i < list->standings->len; i++)
        json_array_add_object_element(
            hosts, host_to_json(&g_array_index(list->standings, FlHostStanding, i)));
    g_autoptr(JsonObject) object = json_object_new();
    fl_json_set_text(object, "detector", list->model->name);
    fl_json_set_number(object, "threshold", list->model->threshold);
    set_time(object, "horizon_seconds",
             fl_detector_forecasts(detector) ? fl_detector_horizon(detector) : FL_NEVER);
    json_object_set_int_member(object, "history_seconds_needed", list->history_needed);
    json_object_set_array_member(object, "hosts", hosts);
    return fl_json_format(object);
}

typedef enum {
    GAUGE_STATE,
    GAUGE_SCORE,
    GAUGE_USED,
    GAUGE_PEAK,
    GAUGE_RUNS_OUT,
    GAUGE_EARLIEST,
    GAUGE_END,
    GAUGE_LAST_SEEN,
    N_GAUGES,
} Gauge;

static const struct {
    const char *name, *help;
} gauges[N_GAUGES] = {
    [GAUGE_STATE] = {"host_state",
                     "1 for its state: runs_out, flagged, at_risk, stale, unknown or fine."},
    [GAUGE_SCORE] = {"host_score", "Latest score; a forecaster's is its forecast for the horizon."},
    [GAUGE_USED] = {"host_used_percent", "Memory in use in its last row."},
    [GAUGE_PEAK] = {"host_peak_percent", "Highest forecast of the coming week."},
    [GAUGE_RUNS_OUT] = {"host_runs_out_timestamp_seconds", "When the forecast runs out of memory."},
    [GAUGE_EARLIEST] = {"host_earliest_timestamp_seconds",
                        "When the upper edge of the 80% range runs out of memory."},
    [GAUGE_END] = {"host_forecast_end_timestamp_seconds", "How far the forecast reaches."},
    [GAUGE_LAST_SEEN] = {"host_last_seen_timestamp_seconds", "End of its last row."},
};

static double
peak(const FlOutlook *outlook)
{
    double most = (double)NAN;
    for (guint i = 0; i < outlook->days->len; i++)
        most = fmax(most, g_array_index(outlook->days, FlOutlookDay, i).most);
    return most;
}

static double
timestamp(FlTime time)
{
    return time == FL_NEVER ? (double)NAN : (double)time;
}

static void
append_host(GString *feed, Gauge gauge, const char *detector, const FlHostStanding *host)
{
    const FlOutlook *outlook = &host->outlook;
    const double values[N_GAUGES] = {[GAUGE_STATE] = 1,
                                     [GAUGE_SCORE] = host->score,
                                     [GAUGE_USED] = outlook->used,
                                     [GAUGE_PEAK] = peak(outlook),
                                     [GAUGE_RUNS_OUT] = timestamp(outlook->runs_out),
                                     [GAUGE_EARLIEST] = timestamp(outlook->earliest),
                                     [GAUGE_END] = timestamp(fl_outlook_end(outlook)),
                                     [GAUGE_LAST_SEEN] = timestamp(outlook->now)};
    if (isnan(values[gauge]))
        return;
    fl_gauge_open(feed, gauges[gauge].name, detector);
    fl_gauge_label(feed, "id", host->id);
    if (gauge == GAUGE_STATE)
        fl_gauge_label(feed, "state", fl_host_state_name(host->state));
    fl_gauge_close(feed, values[gauge]);
}

char *
fl_outlooks_prometheus(const FlOutlooks *list)
{
    GString *feed = g_string_new(NULL);
    fl_gauge_declare(feed, "host_threshold", "A host is flagged from this score up.");
    fl_gauge_open(feed, "host_threshold", list->model->name);
    fl_gauge_close(feed, list->model->threshold);
    for (Gauge gauge = 0; gauge < N_GAUGES; gauge++) {
        fl_gauge_declare(feed, gauges[gauge].name, gauges[gauge].help);
        for (guint i = 0; i < list->standings->len; i++)
            append_host(feed, gauge, list->model->name,
                        &g_array_index(list->standings, FlHostStanding, i));
    }
    return g_string_free(feed, FALSE);
}
