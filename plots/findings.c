#include "plots/findings.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/table.h"

static const char *const metric_names[FL_N_FOUND] = {
    [FL_FOUND_AUC] = "auc",
    [FL_FOUND_AVERAGE_PRECISION] = "average_precision",
    [FL_FOUND_RECALL] = "recall",
    [FL_FOUND_PRECISION] = "precision",
    [FL_FOUND_FP] = "fp",
    [FL_FOUND_TN] = "tn",
    [FL_FOUND_FALSE_ALARM_RATE] = "false_alarm_rate",
    [FL_FOUND_DELAY_MEAN] = "delay_mean",
};

static const struct {
    const char *file, *x, *y;
} trace_sources[FL_N_TRACES] = {
    [FL_TRACE_ROC] = {"roc.csv", "false_positive_rate", "true_positive_rate"},
    [FL_TRACE_PR] = {"pr.csv", "recall", "precision"},
    [FL_TRACE_DELAY] = {"delay.csv", "false_alarm_rate", "delay_mean"},
    [FL_TRACE_RECALL] = {"delay.csv", "false_alarm_rate", "recall"},
    [FL_TRACE_EVENTS] = {"events.csv", "delay", "caught"},
};

typedef struct {
    const char *folder;
    size_t most_points;
    FlFindings *findings;
    GHashTable *point_numbers; /* by label, from 1 */
} Reader;

static void
free_detector(void *data)
{
    FlDetectorFindings *detector = data;
    for (size_t i = 0; i < FL_N_TRACES; i++)
        g_array_unref(detector->traces[i]);
    g_free(detector->name);
    g_free(detector);
}

static void
free_point(void *data)
{
    FlPointFindings *point = data;
    g_ptr_array_unref(point->detectors);
    g_free(point->label);
    g_free(point);
}

void
fl_findings_free(FlFindings *findings)
{
    if (!findings)
        return;
    g_ptr_array_unref(findings->swept_keys);
    g_ptr_array_unref(findings->points);
    g_free(findings->time_unit);
    g_free(findings->false_alarm_unit);
    g_free(findings);
}

static FlTable *
open_table(const Reader *reader, const char *file, const char *const *required, GError **error)
{
    g_autofree char *path = g_build_filename(reader->folder, file, NULL);
    return fl_table_open(path, required, error);
}

/* Fills `label` from the row, whose `columns` hold the swept keys; 0 for an unknown point. */
static size_t
point_number(const Reader *reader, FlTable *table, const size_t *columns, GString *label)
{
    const GPtrArray *keys = reader->findings->swept_keys;
    g_string_truncate(label, 0);
    for (guint i = 0; i < keys->len; i++)
        g_string_append_printf(label, "%s%s = %s", i ? ", " : "", (const char *)keys->pdata[i],
                               fl_table_text(table, columns[i]));
    return GPOINTER_TO_SIZE(g_hash_table_lookup(reader->point_numbers, label->str));
}

static size_t
add_point(Reader *reader, const char *label)
{
    GPtrArray *points = reader->findings->points;
    FlPointFindings *point = g_new(FlPointFindings, 1);
    *point = (FlPointFindings){g_strdup(label), g_ptr_array_new_with_free_func(free_detector)};
    g_ptr_array_add(points, point);
    g_hash_table_insert(reader->point_numbers, point->label, GSIZE_TO_POINTER(points->len));
    return points->len;
}

static FlDetectorFindings *
find_detector(const Reader *reader, size_t number, const char *name)
{
    const FlPointFindings *point = reader->findings->points->pdata[number - 1];
    for (guint i = 0; i < point->detectors->len; i++) {
        FlDetectorFindings *detector = point->detectors->pdata[i];
        if (strcmp(detector->name, name) == 0)
            return detector;
    }
    return NULL;
}

static FlDetectorFindings *
add_detector(Reader *reader, size_t number, const char *name)
{
    const FlPointFindings *point = reader->findings->points->pdata[number - 1];
    FlDetectorFindings *detector = g_new(FlDetectorFindings, 1);
    detector->name = g_strdup(name);
    for (size_t i = 0; i < FL_N_FOUND; i++)
        detector->metrics[i] = NAN;
    for (size_t i = 0; i < FL_N_TRACES; i++)
        detector->traces[i] = g_array_new(FALSE, FALSE, sizeof(FlVertex));
    g_ptr_array_add(point->detectors, detector);
    return detector;
}

static gboolean
read_metric(FlTable *table, FlDetectorFindings *detector, GError **error)
{
    const char *name = fl_table_text(table, fl_table_column(table, "metric"));
    for (size_t i = 0; i < FL_N_FOUND; i++)
        if (g_ascii_strcasecmp(name, metric_names[i]) == 0)
            return fl_table_real(table, fl_table_column(table, "value"), &detector->metrics[i],
                                 error);
    return TRUE;
}

/* Here and below `error` is never NULL: it tells a damaged file from a finished one. */
static gboolean
read_summary(Reader *reader, GError **error)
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
    g_autoptr(GString) label = g_string_new(NULL);
    while (fl_table_next(table, error)) {
        const char *name = fl_table_text(table, name_column);
        if (*name == '\0')
            continue;
        size_t number = point_number(reader, table, key_columns, label);
        if (number == 0)
            number = add_point(reader, label->str);
        FlDetectorFindings *detector = find_detector(reader, number, name);
        if (!read_metric(table, detector ? detector : add_detector(reader, number, name), error))
            return FALSE;
    }
    return *error == NULL;
}

static gboolean
read_trace(const Reader *reader, FlTrace trace, GError **error)
{
    const size_t n_keys = reader->findings->swept_keys->len;
    const char *const own[] = {"detector", trace_sources[trace].x, trace_sources[trace].y};
    const size_t n_names = n_keys + G_N_ELEMENTS(own);
    g_autofree const char **names = g_new0(const char *, n_names + 1);
    for (size_t i = 0; i < n_names; i++)
        names[i] = i < n_keys ? reader->findings->swept_keys->pdata[i] : own[i - n_keys];
    g_autoptr(FlTable) table = open_table(reader, trace_sources[trace].file, names, error);
    if (!table)
        return FALSE;
    g_autofree size_t *columns = g_new0(size_t, n_names);
    for (size_t i = 0; i < n_names; i++)
        columns[i] = fl_table_column(table, names[i]);

    g_autoptr(GString) label = g_string_new(NULL);
    while (fl_table_next(table, error)) {
        const size_t number = point_number(reader, table, columns, label);
        if (number > reader->most_points)
            continue;
        const char *name = fl_table_text(table, columns[n_keys]);
        FlDetectorFindings *detector = number ? find_detector(reader, number, name) : NULL;
        if (!detector)
            return fl_table_reject(table, FL_NO_COLUMN, error,
                                   "summary.csv has no detector \"%s\"%s%s; the files of a results "
                                   "folder must come from one run",
                                   name, n_keys ? " at " : "", label->str);
        FlVertex vertex;
        if (!fl_table_real(table, columns[n_keys + 1], &vertex.x, error) ||
            !fl_table_real(table, columns[n_keys + 2], &vertex.y, error))
            return FALSE;
        g_array_append_val(detector->traces[trace], vertex);
    }
    return *error == NULL;
}

static gboolean
read_unit(const Reader *reader, const char *quantity, char **unit, GError **error)
{
    const char *const required[] = {"quantity", "unit", NULL};
    g_autoptr(FlTable) table = open_table(reader, "units.csv", required, error);
    while (table && fl_table_next(table, error)) {
        const char *name = fl_table_text(table, fl_table_column(table, "quantity"));
        if (g_ascii_strcasecmp(name, quantity) == 0) {
            *unit = g_strdup(fl_table_text(table, fl_table_column(table, "unit")));
            return TRUE;
        }
    }
    return *error == NULL && fl_fail(error, FL_ERROR_INPUT, "%s/units.csv: no row for \"%s\"",
                                     reader->folder, quantity);
}

static gboolean
read_files(Reader *reader, GError **error)
{
    FlFindings *findings = reader->findings;
    if (!read_summary(reader, error))
        return FALSE;
    if (findings->points->len == 0)
        return TRUE;
    for (FlTrace trace = 0; trace < FL_N_TRACES; trace++)
        if (!read_trace(reader, trace, error))
            return FALSE;
    return read_unit(reader, "time", &findings->time_unit, error) &&
           read_unit(reader, "false_alarm_rate", &findings->false_alarm_unit, error);
}

FlFindings *
fl_findings_read(const char *results_dir, size_t most_points, GError **error)
{
    g_autoptr(FlFindings) findings = g_new0(FlFindings, 1);
    findings->swept_keys = g_ptr_array_new_with_free_func(g_free);
    findings->points = g_ptr_array_new_with_free_func(free_point);
    g_autoptr(GHashTable) point_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {results_dir, most_points, findings, point_numbers};
    GError *failure = NULL;
    if (!read_files(&reader, &failure)) {
        g_propagate_error(error, failure);
        return NULL;
    }
    return g_steal_pointer(&findings);
}
