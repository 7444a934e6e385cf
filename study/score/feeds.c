#include "study/score/feeds.h"

#include "core/date.h"
#include "study/score/text.h"

static JsonObject *
standing_to_json(const FlStanding *standing)
{
    char date[FL_DATE_SIZE];
    fl_date_format(standing->drive->last_day, date);
    JsonObject *object = json_object_new();
    fl_json_set_text(object, "id", standing->drive->id);
    fl_json_set_text(object, "model", standing->drive->model);
    fl_json_set_text(object, "time", date);
    fl_json_set_number(object, "score", standing->score);
    fl_json_set_text(object, "state", fl_state_name(standing->state));
    fl_json_set_text(object, "changes", standing->changes);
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
    fl_json_set_text(object, "detector", list->model->name);
    fl_json_set_number(object, "threshold", list->model->threshold);
    json_object_set_int_member(object, "days_needed", (gint64)list->days_needed);
    json_object_set_array_member(object, "drives", drives);
    return fl_json_format(object);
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
    fl_gauge_open(feed, metrics[metric].name, list->model->name);
    fl_gauge_label(feed, "id", standing->drive->id);
    fl_gauge_label(feed, "model", standing->drive->model);
    if (metric == METRIC_STATE)
        fl_gauge_label(feed, "state", fl_state_name(standing->state));
    const double values[N_METRICS] = {[METRIC_SCORE] = standing->score,
                                      [METRIC_STATE] = 1,
                                      [METRIC_LAST_SEEN] =
                                          (double)standing->drive->last_day * FL_SECONDS_PER_DAY};
    fl_gauge_close(feed, values[metric]);
}

char *
fl_feed_prometheus(const FlWatchlist *list)
{
    GString *feed = g_string_new(NULL);
    fl_gauge_declare(feed, "threshold", "A drive is flagged from this score up.");
    fl_gauge_open(feed, "threshold", list->model->name);
    fl_gauge_close(feed, list->model->threshold);
    for (Metric metric = 0; metric < N_METRICS; metric++) {
        fl_gauge_declare(feed, metrics[metric].name, metrics[metric].help);
        for (guint i = 0; i < list->standings->len; i++)
            append_drive(feed, metric, list, &g_array_index(list->standings, FlStanding, i));
    }
    return g_string_free(feed, FALSE);
}
