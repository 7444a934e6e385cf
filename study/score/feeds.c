#include "study/score/feeds.h"

#include <json-glib/json-glib.h>
#include <math.h>

#include "core/date.h"
#include "core/number.h"

static void
set_text(JsonObject *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_string_member(object, key, valid);
}

static void
set_number(JsonObject *object, const char *key, double value)
{
    if (isfinite(value))
        json_object_set_double_member(object, key, value);
    else
        json_object_set_null_member(object, key);
}

static JsonObject *
standing_to_json(const FlStanding *standing)
{
    char date[FL_DATE_SIZE];
    fl_date_format(standing->drive->last_day, date);
    JsonObject *object = json_object_new();
    set_text(object, "id", standing->drive->id);
    set_text(object, "model", standing->drive->model);
    set_text(object, "time", date);
    set_number(object, "score", standing->score);
    set_text(object, "state", fl_state_name(standing->state));
    set_text(object, "changes", standing->changes);
    return object;
}

char *
fl_feed_json(const FlWatchlist *list)
{
    JsonArray *drives = json_array_sized_new(list->standings->len);
    for (guint i = 0; i < list->standings->len; i++)
        json_array_add_object_element(
            drives, standing_to_json(&g_array_index(list->standings, FlStanding, i)));
    g_autoptr(JsonObject) object = json_object_new();
    set_text(object, "detector", list->model->name);
    set_number(object, "threshold", list->model->threshold);
    json_object_set_int_member(object, "days_needed", (gint64)list->days_needed);
    json_object_set_array_member(object, "drives", drives);
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(root, TRUE);
    return g_strconcat(text, "\n", NULL);
}

static void
append_label(GString *feed, const char *opening, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_string_append_printf(feed, "%s=\"", opening);
    for (const char *c = valid; *c; c++) {
        if (*c == '\\' || *c == '"' || *c == '\n')
            g_string_append_c(feed, '\\');
        g_string_append_c(feed, *c == '\n' ? 'n' : *c);
    }
    g_string_append_c(feed, '"');
}

static void
open_sample(GString *feed, const char *metric, const FlWatchlist *list)
{
    g_string_append_printf(feed, "faultlab_%s", metric);
    append_label(feed, "{detector", list->model->name);
}

static void
close_sample(GString *feed, double value)
{
    char number[FL_NUMBER_SIZE];
    fl_number_format_real(value, number);
    g_string_append_printf(feed, "} %s\n", isinf(value) ? (value > 0 ? "+Inf" : "-Inf") : number);
}

static void
declare(GString *feed, const char *metric, const char *help)
{
    g_string_append_printf(feed, FL_PROMETHEUS_START "%s %s\n# TYPE faultlab_%s gauge\n", metric,
                           help, metric);
}

typedef enum {
    METRIC_SCORE,
    METRIC_STATE,
    METRIC_LAST_SEEN,
    N_METRICS,
} Metric;

static const struct {
    const char *name, *help;
} metrics[N_METRICS] = {
    [METRIC_SCORE] = {"drive_score", "Latest score of a flagged or fine drive; higher is worse."},
    [METRIC_STATE] = {"drive_state", "1 for its state: flagged, fine, unknown, failed or gone."},
    [METRIC_LAST_SEEN] = {"drive_last_seen_timestamp_seconds", "Start of its last recorded day."},
};

static void
append_drive(GString *feed, Metric metric, const FlWatchlist *list, const FlStanding *standing)
{
    if (metric == METRIC_SCORE && standing->state > FL_STATE_FINE)
        return;
    open_sample(feed, metrics[metric].name, list);
    append_label(feed, ",id", standing->drive->id);
    append_label(feed, ",model", standing->drive->model);
    if (metric == METRIC_STATE)
        append_label(feed, ",state", fl_state_name(standing->state));
    const double values[N_METRICS] = {[METRIC_SCORE] = standing->score,
                                      [METRIC_STATE] = 1,
                                      [METRIC_LAST_SEEN] =
                                          (double)standing->drive->last_day * FL_SECONDS_PER_DAY};
    close_sample(feed, values[metric]);
}

char *
fl_feed_prometheus(const FlWatchlist *list)
{
    GString *feed = g_string_new(NULL);
    declare(feed, "threshold", "A drive is flagged from this score up.");
    open_sample(feed, "threshold", list);
    close_sample(feed, list->model->threshold);
    for (Metric metric = 0; metric < N_METRICS; metric++) {
        declare(feed, metrics[metric].name, metrics[metric].help);
        for (guint i = 0; i < list->standings->len; i++)
            append_drive(feed, metric, list, &g_array_index(list->standings, FlStanding, i));
    }
    return g_string_free(feed, FALSE);
}
