#include "plots/findings_reader.h"

#include <math.h>
#include <string.h>

#include "core/error.h"

static const char *const metric_names[FL_N_FOUND] = {
    [FL_FOUND_AUC] = "auc",
    [FL_FOUND_AVERAGE_PRECISION] = "average_precision",
    [FL_FOUND_RECALL] = "recall",
    [FL_FOUND_PRECISION] = "precision",
    [FL_FOUND_F05] = "f05",
    [FL_FOUND_FP] = "fp",
    [FL_FOUND_TN] = "tn",
    [FL_FOUND_FALSE_ALARM_RATE] = "false_alarm_rate",
    [FL_FOUND_STRETCH_FALSE_POSITIVE_RATE] = "stretch_false_positive_rate",
    [FL_FOUND_DELAY_MEAN] = "delay_mean",
    [FL_FOUND_LEAD_MEDIAN] = "lead_median",
    [FL_FOUND_MAE] = "mae",
};

static const FlFindingsSource trace_sources[FL_N_TRACES] = {
    [FL_TRACE_ROC] = {"roc.csv", {"false_positive_rate", "true_positive_rate"}},
    [FL_TRACE_PR] = {"pr.csv", {"recall", "precision"}},
    [FL_TRACE_TIMING] = {"delay.csv", {"false_alarm_rate", "delay_mean"}},
    [FL_TRACE_RECALL] = {"delay.csv", {"false_alarm_rate", "recall"}},
    [FL_TRACE_EVENTS] = {"events.csv", {"delay", "caught"}},
};

/* Where they differ for drives and hosts. */
static const FlFindingsSource warning_sources[FL_N_TRACES] = {
    [FL_TRACE_TIMING] = {"delay.csv", {"false_alarm_rate", "lead_median"}},
    [FL_TRACE_EVENTS] = {"events.csv", {"lead", "caught"}},
};

static void
free_detector(void *data)
{
    FlDetectorFindings *detector = data;
    for (size_t i = 0; i < FL_N_TRACES; i++)
        g_array_unref(detector->traces[i]);
    g_ptr_array_unref(detector->parts);
    g_ptr_array_unref(detector->rankings);
    g_free(detector->name);
    g_free(detector);
}

static void
free_point(void *data)
{
    FlPointFindings *point = data;
    g_ptr_array_unref(point->detectors);
    g_array_unref(point->forecasts);
    g_free(point->horizon);
    g_free(point->label);
    g_free(point);
}

static void
free_setting(void *data)
{
    FlSettingFindings *setting = data;
    g_ptr_array_unref(setting->points);
    g_free(setting->host);
    g_free(setting->label);
    g_free(setting);
}

void
fl_findings_free(FlFindings *findings)
{
    if (!findings)
        return;
    g_ptr_array_unref(findings->swept_keys);
    g_ptr_array_unref(findings->settings);
    g_free(findings->time_unit);
    g_free(findings->false_alarm_unit);
    g_free(findings);
}

static FlTable *
open_table(const FlFindingsReader *reader, const char *file, const char *const *required,
           GError **error)
{
    g_autofree char *path = g_build_filename(reader->folder, file, NULL);
    return fl_table_open(path, required, error);
}

bool
fl_findings_has_file(const FlFindingsReader *reader, const char *file)
{
    g_autofree char *path = g_build_filename(reader->folder, file, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Fills `label` from the row, whose `columns` hold the first `n_keys` swept keys. */
static void
read_label(const FlFindingsReader *reader, FlTable *table, const size_t *columns, size_t n_keys,
           GString *label)
{
    g_string_truncate(label, 0);
    for (size_t i = 0; i < n_keys; i++) {
        g_string_append(label, i ? ", " : "");
        g_string_append(label, reader->findings->swept_keys->pdata[i]);
        g_string_append(label, " = ");
        g_string_append(label, fl_table_text(table, columns[i]));
    }
}

static FlSettingFindings *
get_setting(const FlFindingsReader *reader, const char *label)
{
    FlSettingFindings *setting = g_hash_table_lookup(reader->settings, label);
    if (setting)
        return setting;
    GPtrArray *settings = reader->findings->settings;
    setting = g_new(FlSettingFindings, 1);
    *setting = (FlSettingFindings){settings->len, g_strdup(label),
                                   g_ptr_array_new_with_free_func(free_point), NULL};
    g_ptr_array_add(settings, setting);
    g_hash_table_insert(reader->settings, setting->label, setting);
    return setting;
}

static gboolean
read_horizon(FlTable *table, size_t n_keys, FlPointFindings *point, GError **error)
{
    if (n_keys == 0 || fl_table_column(table, "horizon") != n_keys - 1)
        return fl_table_reject(table, FL_NO_COLUMN, error,
                               "forecasts need the column horizon just before detector");
    g_autoptr(GError) failure = NULL;
    return fl_findings_set_horizon(point, fl_table_text(table, n_keys - 1), &failure) ||
           fl_table_reject(table, n_keys - 1, error, "%s", failure->message);
}

/* The point of a row of summary.csv, whose first `columns` hold the swept keys. */
static FlPointFindings *
get_point(const FlFindingsReader *reader, FlTable *table, const size_t *columns, GError **error)
{
    const size_t n_keys = reader->findings->swept_keys->len;
    const bool has_horizon = reader->findings->task == FL_TASK_FORECAST;
    g_autoptr(GString) label = g_string_new(NULL);
    read_label(reader, table, columns, n_keys, label);
    FlPointFindings *point = g_hash_table_lookup(reader->points, label->str);
    if (point)
        return point;
    point = g_new(FlPointFindings, 1);
    *point = (FlPointFindings){g_strdup(label->str), g_ptr_array_new_with_free_func(free_detector),
                               .forecasts = g_array_new(FALSE, FALSE, sizeof(FlForecastRow))};
    g_hash_table_insert(reader->points, point->label, point);
    read_label(reader, table, columns, n_keys - (has_horizon && n_keys > 0), label);
    point->setting = get_setting(reader, label->str);
    g_ptr_array_add(point->setting->points, point);
    return !has_horizon || read_horizon(table, n_keys, point, error) ? point : NULL;
}

FlDetectorFindings *
fl_findings_detector(const FlPointFindings *point, const char *name)
{
    for (guint i = 0; i < point->detectors->len; i++) {
        FlDetectorFindings *detector = point->detectors->pdata[i];
        if (strcmp(detector->name, name) == 0)
            return detector;
    }
    return NULL;
}

static FlDetectorFindings *
add_detector(const FlPointFindings *point, const char *name)
{
    FlDetectorFindings *detector = g_new(FlDetectorFindings, 1);
    detector->name = g_strdup(name);
    detector->parts = g_ptr_array_new_with_free_func(fl_findings_free_part);
    detector->rankings = g_ptr_array_new_with_free_func(fl_findings_free_ranking);
    for (size_t i = 0; i < FL_N_FOUND; i++)
        detector->metrics[i] = (FlRange){NAN, NAN, NAN};
    for (size_t i = 0; i < FL_N_TRACES; i++)
        detector->traces[i] = g_array_new(FALSE, FALSE, sizeof(FlVertex));
    g_ptr_array_add(point->detectors, detector);
    return detector;
}

static gboolean
read_range(FlTable *table, FlRange *range, GError **error)
{
    const char *const names[] = {"value", "low", "high"};
    double *const numbers[] = {&range->value, &range->low, &range->high};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const size_t column = fl_table_column(table, names[i]);
        if (column != FL_NO_COLUMN && !fl_table_real(table, column, numbers[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_metric(FlTable *table, FlDetectorFindings *detector, GError **error)
{
    const char *name = fl_table_text(table, fl_table_column(table, "metric"));
    for (size_t i = 0; i < FL_N_FOUND; i++)
        if (g_ascii_strcasecmp(name, metric_names[i]) == 0)
            return read_range(table, &detector->metrics[i], error);
    return TRUE;
}

static FlTaskKind
task_named(const char *name)
{
    if (g_ascii_strcasecmp(name, "predict") == 0)
        return FL_TASK_PREDICT;
    return g_ascii_strcasecmp(name, "forecast") == 0 ? FL_TASK_FORECAST : FL_TASK_DETECT;
}

static gboolean
read_units(const FlFindingsReader *reader, GError **error)
{
    FlFindings *findings = reader->findings;
    const char *const required[] = {"quantity", "unit", NULL};
    g_autoptr(FlTable) table = open_table(reader, "units.csv", required, error);
    while (table && fl_table_next(table, error)) {
        const char *name = fl_table_text(table, fl_table_column(table, "quantity"));
        const char *unit = fl_table_text(table, fl_table_column(table, "unit"));
        if (g_ascii_strcasecmp(name, "task") == 0)
            findings->task = task_named(unit);
        else if (g_ascii_strcasecmp(name, "time") == 0 && !findings->time_unit)
            findings->time_unit = g_strdup(unit);
        else if (g_ascii_strcasecmp(name, "false_alarm_rate") == 0 && !findings->false_alarm_unit)
            findings->false_alarm_unit = g_strdup(unit);
    }
    if (*error == NULL && (!findings->time_unit || !findings->false_alarm_unit))
        fl_fail(error, FL_ERROR_INPUT, "%s/units.csv: no row for \"%s\"", reader->folder,
                findings->time_unit ? "false_alarm_rate" : "time");
    return *error == NULL;
}

/* Results without detectors have no units.csv, so it is read when the first one turns up. */
static gboolean
read_summary(FlFindingsReader *reader, GError **error)
{
    const char *const required[] = {"detector", "metric", "value", NULL};
    g_autoptr(FlTable) table = open_table(reader, "summary.csv", required, error);
    if (!table)
        return FALSE;
    const size_t name_column = fl_table_column(table, "detector");
    g_autofree size_t *key_columns = g_new0(size_t, name_column);
    for (size_t column = 0; column < name_column; column++) {
        key_columns[column] = column;
        g_ptr_array_add(reader->findings->swept_keys,
                        g_strdup(fl_table_column_name(table, column)));
    }
    while (fl_table_next(table, error)) {
        if (*fl_table_text(table, name_column) == '\0')
            continue;
        if (!reader->findings->time_unit && !read_units(reader, error))
            return FALSE;
        const FlPointFindings *point = get_point(reader, table, key_columns, error);
        if (!point)
            return FALSE;
        const char *name = fl_table_text(table, name_column);
        FlDetectorFindings *detector = fl_findings_detector(point, name);
        if (!read_metric(table, detector ? detector : add_detector(point, name), error))
            return FALSE;
    }
    return *error == NULL;
}

gboolean
fl_findings_read_rows(const FlFindingsReader *reader, const FlFindingsSource *source,
                      FlTakeRow take, const void *data, GError **error)
{
    const GPtrArray *keys = reader->findings->swept_keys;
    const size_t n_keys = keys->len;
    g_autofree const char **names =
        g_new0(const char *, n_keys + 1 + G_N_ELEMENTS(source->columns));
    for (size_t i = 0; i < n_keys; i++)
        names[i] = keys->pdata[i];
    names[n_keys] = "detector";
    memcpy(names + n_keys + 1, source->columns, sizeof source->columns);
    g_autoptr(FlTable) table = open_table(reader, source->file, names, error);
    if (!table)
        return FALSE;
    g_autofree size_t *columns = g_new0(size_t, n_keys + 1 + G_N_ELEMENTS(source->columns));
    for (size_t i = 0; names[i]; i++)
        columns[i] = fl_table_column(table, names[i]);

    g_autoptr(GString) label = g_string_new(NULL);
    while (fl_table_next(table, error)) {
        read_label(reader, table, columns, n_keys, label);
        FlPointFindings *point = g_hash_table_lookup(reader->points, label->str);
        if (point && point->setting->index >= reader->most_settings)
            continue;
        const char *name = fl_table_text(table, columns[n_keys]);
        FlDetectorFindings *detector = point ? fl_findings_detector(point, name) : NULL;
        if (!detector)
            return fl_table_reject(table, FL_NO_COLUMN, error,
                                   "summary.csv has no detector \"%s\"%s%s; the files of a results "
                                   "folder must come from one run",
                                   name, n_keys ? " at " : "", label->str);
        if (!take(&(FlFoundRow){table, columns + n_keys + 1, point, detector}, data, error))
            return FALSE;
    }
    return *error == NULL;
}

gboolean
fl_findings_add_vertex(const FlFoundRow *row, GArray *line, GError **error)
{
    FlVertex vertex;
    if (!fl_table_real(row->table, row->columns[0], &vertex.x, error) ||
        !fl_table_real(row->table, row->columns[1], &vertex.y, error))
        return FALSE;
    g_array_append_val(line, vertex);
    return TRUE;
}

static gboolean
take_trace(const FlFoundRow *row, const void *trace, GError **error)
{
    return fl_findings_add_vertex(row, row->detector->traces[*(const FlTrace *)trace], error);
}

static gboolean
read_files(FlFindingsReader *reader, GError **error)
{
    FlFindings *findings = reader->findings;
    if (!read_summary(reader, error))
        return FALSE;
    if (findings->settings->len == 0)
        return TRUE;
    const bool forecasts = findings->task == FL_TASK_FORECAST;
    findings->has_alarms =
        !forecasts || fl_findings_has_file(reader, trace_sources[FL_TRACE_ROC].file);
    for (FlTrace trace = 0; findings->has_alarms && trace < FL_N_TRACES; trace++) {
        const bool differs = findings->task != FL_TASK_DETECT && warning_sources[trace].file;
        if (!fl_findings_read_rows(reader, &(differs ? warning_sources : trace_sources)[trace],
                                   take_trace, &trace, error))
            return FALSE;
    }
    return fl_findings_read_training(reader, error) &&
           (!forecasts || fl_findings_read_forecasts(reader, error));
}

FlFindings *
fl_findings_read(const char *results_dir, size_t most_settings, GError **error)
{
    g_autoptr(FlFindings) findings = g_new0(FlFindings, 1);
    findings->swept_keys = g_ptr_array_new_with_free_func(g_free);
    findings->settings = g_ptr_array_new_with_free_func(free_setting);
    g_autoptr(GHashTable) settings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) points = g_hash_table_new(g_str_hash, g_str_equal);
    FlFindingsReader reader = {results_dir, most_settings, findings, settings, points};
    GError *failure = NULL;
    if (!read_files(&reader, &failure)) {
        g_propagate_error(error, failure);
        return NULL;
    }
    return g_steal_pointer(&findings);
}
