/* Replies of Prometheus's query API. */
#include <math.h>

#include "core/error.h"
#include "sim/metrics/readers.h"
#include "sim/recorded/json/documents.h"
#include "sim/recorded/json/lookup.h"

#define LATEST_SECONDS 1e10

typedef struct {
    const FlMetricsFile *file;
    FlMetricsLog *log;
    unsigned n_series;
} Reader;

static const char *
find_host(const Reader *reader, JsonObject *labels, GError **error)
{
    const char *given = fl_options_text(reader->log->options, "host");
    const char *const only[] = {given, NULL};
    for (const char *const *label = given ? only : fl_host_labels; *label; label++)
        if (*fl_json_text(labels, *label))
            return fl_json_text(labels, *label);
    if (!given)
        return reader->file->host;
    g_autoptr(GString) known = g_string_new(NULL);
    g_autoptr(GList) names = labels ? json_object_get_members(labels) : NULL;
    for (const GList *name = names; name; name = name->next)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (const char *)name->data);
    fl_fail(error, FL_ERROR_INPUT, "a series has no label \"%s\" among %s; correct `host`", given,
            known->len ? known->str : "its labels");
    return NULL;
}

static gboolean
read_pair(const Reader *reader, FlTrack *track, unsigned origin, JsonNode *node, GError **error)
{
    JsonArray *pair = fl_json_as_array(node);
    const double time = pair && json_array_get_length(pair) == 2
                            ? fl_json_as_number(json_array_get_element(pair, 0))
                            : (double)NAN;
    if (!(time >= 0 && time < LATEST_SECONDS))
        return fl_fail(error, FL_ERROR_INPUT,
                       "a reading of %s is not a pair of Unix seconds and a value", track->name);
    const double value = fl_json_as_number(json_array_get_element(pair, 1));
    reader->log->counts[FL_HOSTS_NO_NUMBER] += isnan(value) != 0;
    fl_metrics_log_add(reader->log, track, (FlTime)time, origin, value);
    return TRUE;
}

static gboolean
read_series(Reader *reader, JsonObject *series, GError **error)
{
    JsonObject *labels = fl_json_as_object(fl_json_find(series, "metric"));
    const char *host = find_host(reader, labels, error);
    if (!host)
        return FALSE;
    const char *name = fl_json_text(labels, "__name__");
    FlTrack *track = fl_metrics_log_track(reader->log, fl_metrics_log_host(reader->log, host),
                                          *name ? name : "value");
    const unsigned origin =
        g_str_hash(fl_source_name(reader->file->source)) * 31 + reader->n_series++;
    JsonArray *pairs = fl_json_as_array(fl_json_find(series, "values"));
    if (!pairs)
        return read_pair(reader, track, origin, fl_json_find(series, "value"), error);
    for (guint i = 0; i < json_array_get_length(pairs); i++)
        if (!read_pair(reader, track, origin, json_array_get_element(pairs, i), error))
            return FALSE;
    return TRUE;
}

static gboolean
read_reply(void *data, JsonObject *reply, GError **error)
{
    Reader *reader = data;
    if (g_str_equal(fl_json_text(reply, "status"), "error"))
        return fl_fail(error, FL_ERROR_INPUT, "the query failed with \"%.200s\"; repeat it",
                       fl_json_text(reply, "error"));
    if (fl_json_find(reply, "metric")) /* promtool writes the series alone */
        return read_series(reader, reply, error);
    JsonArray *result = fl_json_as_array(fl_json_find(reply, "data.result"));
    if (!result && reader->file->is_named)
        return fl_fail(error, FL_ERROR_INPUT,
                       "this JSON is no reply of Prometheus's query API: it lacks data.result");
    for (guint i = 0; result && i < json_array_get_length(result); i++)
        if (!read_series(reader, fl_json_as_object(json_array_get_element(result, i)), error))
            return FALSE;
    return TRUE;
}

gboolean
fl_read_prometheus(const FlMetricsFile *file, FlMetricsLog *log, GError **error)
{
    Reader reader = {file, log};
    return fl_json_read_objects(file->source, read_reply, &reader, error);
}
