/* Tables of host metrics: a column for each metric, or InfluxDB's row for each reading. */
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "core/table.h"
#include "sim/metrics/readers.h"

enum {
    UNDATED_START = 978307200 /* Monday, 2001-01-01 */
};

static const char *const TIME_NAMES[] = {
    "time",
    "_time",
    "timestamp",
    "datetime",
    "date_time",
    "time_stamp",
    "@timestamp",
    "timestamp [ms]",
    "timestamp [s]",
    "timestamp_ms",
    "time_utc",
    "time (utc)",
    "currenttime",
    "current_time",
    "unix_time",
    "epoch",
    "ts",
    "ds",
    "date",
    NULL,
};

typedef struct {
    size_t index;
    char *name;
    char *host; /* if the column's name holds one */
    bool has_role;
    FlTrack *track; /* of the current host and field */
} Column;

typedef struct {
    const FlMetricsFile *file;
    FlMetricsLog *log;
    FlTable *table;
    FlColumnNames time_names, host_names;
    FlDateOrder order;
    size_t section; /* that the rest describes */
    size_t time, host, field, measurement;
    bool is_export;
    GArray *metrics; /* Column */
    GArray *labels;  /* size_t: the columns of words */
    FlHostLog *current;
} Reader;

static void
clear_column(void *data)
{
    Column *column = data;
    g_free(column->name);
    g_free(column->host);
}

static size_t
first_column(const FlTable *table, FlColumnNames names)
{
    for (; *names; names++)
        if (fl_table_column(table, *names) != FL_NO_COLUMN)
            return fl_table_column(table, *names);
    return FL_NO_COLUMN;
}

/* Grafana names a series without a legend as Prometheus does: name{label="value"}. */
static Column
describe_column(const Reader *reader, size_t index)
{
    const char *text = fl_table_column_name(reader->table, index);
    Column column = {index, fl_metric_label(text, "__name__")};
    for (FlColumnNames label = reader->host_names; *label && !column.host; label++)
        column.host = fl_metric_label(text, *label);
    if (!column.name)
        column.name = column.host ? g_strndup(text, strcspn(text, "{")) : g_strdup(text);
    if (column.host && !*column.name) {
        g_free(column.name);
        column.name = g_strdup("value");
    }
    column.has_role = reader->field != FL_NO_COLUMN ||
                      fl_metric_role(column.name, reader->log->options) != FL_ROLE_NONE;
    return column;
}

static gboolean
sort_column(Reader *reader, size_t index, GError **error)
{
    FlTable *table = reader->table;
    const char *name = fl_table_column_name(table, index);
    const bool is_influx = fl_table_column(table, "_time") != FL_NO_COLUMN;
    if (!*name || index == reader->time || index == reader->host ||
        (is_influx && index == fl_table_column(table, "table")))
        return TRUE;
    if (reader->field != FL_NO_COLUMN && index != fl_table_column(table, "_value")) {
        g_array_append_val(reader->labels, index);
        return TRUE;
    }
    Column column = describe_column(reader, index);
    if (!column.has_role && fl_table_holds_words(table, index)) {
        g_array_append_val(reader->labels, index);
        clear_column(&column);
        return TRUE;
    }
    g_array_append_val(reader->metrics, column);
    return !column.has_role || fl_table_column(table, name) == index ||
           fl_table_reject(table, FL_NO_COLUMN, error,
                           "two columns are called \"%s\"; rename or remove one", name);
}

/* With `step`, a column that counts rows or seconds from the start is no column of times. */
static size_t
find_time(const Reader *reader)
{
    const size_t time = first_column(reader->table, reader->time_names);
    FlDateReadings readings;
    const bool is_doubtful =
        time != FL_NO_COLUMN && reader->file->step && reader->time_names == TIME_NAMES;
    return is_doubtful && !fl_date_parse(fl_table_text(reader->table, time), &readings)
               ? FL_NO_COLUMN
               : time;
}

/* Call it at the first row below a header. */
static gboolean
find_columns(Reader *reader, GError **error)
{
    const FlTable *table = reader->table;
    reader->section = fl_table_section(table);
    reader->time = find_time(reader);
    reader->is_export = fl_table_column(table, "id") == 0 && reader->time == 1 &&
                        fl_table_column(table, FL_HOST_TARGET_NAME) == 2;
    reader->host = reader->is_export ? 0 : first_column(table, reader->host_names);
    reader->field = fl_table_column(table, "_field");
    reader->measurement = fl_table_column(table, "_measurement");
    reader->current = NULL;
    g_array_set_size(reader->metrics, 0);
    g_array_set_size(reader->labels, 0);
    for (size_t i = 0; i < fl_table_n_columns(table); i++)
        if (!sort_column(reader, i, error))
            return FALSE;
    return reader->time != FL_NO_COLUMN || reader->file->step ||
           fl_table_reject(table, FL_NO_COLUMN, error,
                           "the header above lacks the column of times");
}

static gboolean
advise_on_time(const char *text, GError **error)
{
    const char *advice = NULL;
    if (g_regex_match_simple("^\\d+(\\.\\d*)?$", text, G_REGEX_RAW, 0))
        advice = "if the column counts from the start, leave `time` unset and set `step` to the "
                 "time between rows";
    else if (g_regex_match_simple("^\\d\\d?:\\d\\d", text, G_REGEX_RAW, 0))
        advice = "the date and the time of day must stand in one column";
    if (advice && error) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        fl_fail(error, (FlErrorCode)cause->code, "%s; %s", cause->message, advice);
    }
    return FALSE;
}

static gboolean
read_time(const Reader *reader, FlHostLog *host, FlTime *time, GError **error)
{
    if (reader->time == FL_NO_COLUMN) {
        host->clock += reader->file->step;
        *time = UNDATED_START + host->clock;
        return TRUE;
    }
    FlMoment moment;
    if (!fl_table_time(reader->table, reader->time, reader->order, &moment, error))
        return advise_on_time(fl_table_text(reader->table, reader->time), error);
    gint64 clock = moment.seconds;
    if (!moment.has_zone) {
        GTimeZone *zone = reader->file->zone;
        moment.zone_seconds = g_time_zone_get_offset(
            zone, g_time_zone_adjust_time(zone, G_TIME_TYPE_STANDARD, &clock));
    }
    *time = clock - moment.zone_seconds;
    return TRUE;
}

/* Telegraf's disks and swap have fields called "used" and "total" too. */
static char *
field_name(const Reader *reader)
{
    const char *field = fl_table_name(reader->table, reader->field);
    const char *measurement = reader->measurement == FL_NO_COLUMN
                                  ? "mem"
                                  : fl_table_name(reader->table, reader->measurement);
    if (!g_ascii_strcasecmp(measurement, "mem") || !g_ascii_strcasecmp(measurement, "memory"))
        return g_strdup(field);
    return g_str_equal(field, "gauge") ? g_strdup(measurement)
                                       : g_strconcat(measurement, "_", field, NULL);
}

static void
find_tracks(Reader *reader, FlHostLog *host)
{
    g_autofree char *field = reader->field == FL_NO_COLUMN ? NULL : field_name(reader);
    for (size_t i = 0; i < reader->metrics->len; i++) {
        Column *column = &g_array_index(reader->metrics, Column, i);
        FlHostLog *owner = column->host ? fl_metrics_log_host(reader->log, column->host) : host;
        column->track = fl_metrics_log_track(reader->log, owner, field ? field : column->name);
    }
    reader->current = host;
}

static unsigned
row_origin(const Reader *reader)
{
    unsigned origin =
        g_str_hash(fl_source_name(reader->file->source)) * 31 + (unsigned)reader->section;
    for (size_t i = 0; i < reader->labels->len; i++)
        origin = origin * 31 +
                 g_str_hash(fl_table_text(reader->table, g_array_index(reader->labels, size_t, i)));
    return origin;
}

static gboolean
read_row(Reader *reader, GError **error)
{
    FlTable *table = reader->table;
    const char *id =
        reader->host == FL_NO_COLUMN ? reader->file->host : fl_table_name(table, reader->host);
    if (!*id || (reader->time != FL_NO_COLUMN && !*fl_table_text(table, reader->time))) {
        reader->log->counts[FL_HOSTS_UNPLACED_ROW]++;
        return TRUE;
    }
    FlHostLog *host = fl_metrics_log_host(reader->log, id);
    host->is_export = reader->is_export;
    FlTime time = 0;
    if (!read_time(reader, host, &time, error))
        return FALSE;
    if (host != reader->current || reader->field != FL_NO_COLUMN)
        find_tracks(reader, host);
    const unsigned origin = row_origin(reader);
    for (size_t i = 0; i < reader->metrics->len; i++) {
        const Column *column = &g_array_index(reader->metrics, Column, i);
        const bool is_needed = column->track->role != FL_ROLE_NONE;
        double value = 0;
        if (fl_table_amount(table, column->index, &value, is_needed ? error : NULL))
            fl_metrics_log_add(reader->log, column->track, time, origin + (unsigned)column->index,
                               value);
        else if (is_needed)
            return FALSE;
        else
            reader->log->counts[FL_HOSTS_NO_NUMBER]++;
    }
    return TRUE;
}

/* The header is known by its column of times or, with `step`, by a column that gives the target. */
static FlTable *
open_table(const Reader *reader, GError **error)
{
    const FlOptions *options = reader->log->options;
    const char *targets[] = {FL_HOST_TARGET_NAME,
                             "used",
                             "available",
                             "MemAvailable",
                             "node_memory_MemAvailable_bytes",
                             "RAM Used",
                             "percent",
                             "fraction",
                             NULL};
    for (FlRole role = FL_ROLE_AVAILABLE; role < FL_ROLE_NONE; role++) {
        if (fl_options_count(options, fl_role_keys[role])) {
            targets[0] = fl_options_text(options, fl_role_keys[role]);
            targets[1] = NULL;
        }
    }
    const bool by_target = reader->file->step && reader->time_names == TIME_NAMES;
    const bool host_is_named =
        reader->host_names != fl_host_labels && !strchr(fl_source_peek(reader->file->source), '{');
    const FlColumnNames required[] = {by_target ? targets : reader->time_names,
                                      host_is_named ? reader->host_names : NULL, NULL};
    g_autoptr(GError) failure = NULL;
    FlTable *table = fl_table_open_source(reader->file->source, required, &failure);
    if (table)
        return table;
    const char *advice =
        by_target
            ? ", or `used`, `available`, `percent` or `fraction` must name the column of memory use"
            : ", or `time` must name the column of times; without one, set `step` to the time "
              "between rows";
    const bool lacks_column = strstr(failure->message, FL_TABLE_NO_COLUMN_TEXT);
    g_autofree char *path = g_ascii_strdown(fl_source_name(reader->file->source), -1);
    if (!lacks_column || reader->file->is_named || !(g_str_has_suffix(path, ".txt")))
        fl_fail(error, (FlErrorCode)failure->code, "%s%s", failure->message,
                lacks_column && !host_is_named ? advice : "");
    return NULL;
}

gboolean
fl_read_metrics_table(const FlMetricsFile *file, FlMetricsLog *log, GError **error)
{
    const char *const time[] = {fl_options_text(log->options, "time"), NULL};
    const char *const host[] = {fl_options_text(log->options, "host"), NULL};
    g_autoptr(GArray) metrics = g_array_new(FALSE, FALSE, sizeof(Column));
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_array_set_clear_func(metrics, clear_column);
    Reader reader = {file,
                     log,
                     .time_names = *time ? time : TIME_NAMES,
                     .host_names = *host ? host : fl_host_labels,
                     .order = fl_options_count(log->options, "date_order")
                                  ? (FlDateOrder)fl_options_choice(log->options, "date_order")
                                  : FL_DATE_ORDER_UNKNOWN,
                     .section = SIZE_MAX,
                     .metrics = metrics,
                     .labels = labels};
    GError *failure = NULL;
    g_autoptr(FlTable) table = reader.table = open_table(&reader, &failure);
    if (table && fl_table_column(table, "_time") != FL_NO_COLUMN)
        fl_table_expect_headers(table, "_time");
    while (table && !failure && fl_table_next(table, &failure))
        if (reader.section == fl_table_section(table) || find_columns(&reader, &failure))
            read_row(&reader, &failure);
    if (!failure)
        return TRUE;
    g_propagate_error(error, failure);
    return FALSE;
}
