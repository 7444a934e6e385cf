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
    [FL_FOUND_F05] = "f05",
    [FL_FOUND_FP] = "fp",
    [FL_FOUND_TN] = "tn",
    [FL_FOUND_FALSE_ALARM_RATE] = "false_alarm_rate",
    [FL_FOUND_STRETCH_FALSE_POSITIVE_RATE] = "stretch_false_positive_rate",
    [FL_FOUND_DELAY_MEAN] = "delay_mean",
    [FL_FOUND_LEAD_MEDIAN] = "lead_median",
};

static const char *const loss_names[FL_N_LOSSES] = {
    [FL_LOSS_TRAINING] = "loss",
    [FL_LOSS_HELD_OUT] = "held_out_loss",
};

typedef struct {
    const char *file;
    const char *columns[5]; /* x, y and any others that it must have */
} Source;

static const Source trace_sources[FL_N_TRACES] = {
    [FL_TRACE_ROC] = {"roc.csv", {"false_positive_rate", "true_positive_rate"}},
    [FL_TRACE_PR] = {"pr.csv", {"recall", "precision"}},
    [FL_TRACE_TIMING] = {"delay.csv", {"false_alarm_rate", "delay_mean"}},
    [FL_TRACE_RECALL] = {"delay.csv", {"false_alarm_rate", "recall"}},
    [FL_TRACE_EVENTS] = {"events.csv", {"delay", "caught"}},
};

/* Where they differ. */
static const Source fleet_sources[FL_N_TRACES] = {
    [FL_TRACE_TIMING] = {"delay.csv", {"false_alarm_rate", "lead_median"}},
    [FL_TRACE_EVENTS] = {"events.csv", {"lead", "caught"}},
};

static const Source loss_source = {"training.csv", {"step", "value", "part", "quantity"}};

typedef struct {
    const char *folder;
    size_t most_points;
    FlFindings *findings;
    GHashTable *point_numbers; /* by label, from 1 */
} Reader;

static void
free_part(void *data)
{
    FlPartFindings *part = data;
    for (size_t i = 0; i < FL_N_LOSSES; i++)
        g_array_unref(part->losses[i]);
    g_free(part->name);
    g_free(part);
}

static void
free_detector(void *data)
{
    FlDetectorFindings *detector = data;
    for (size_t i = 0; i < FL_N_TRACES; i++)
        g_array_unref(detector->traces[i]);
    g_ptr_array_unref(detector->parts);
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
    detector->parts = g_ptr_array_new_with_free_func(free_part);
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

/* The line that the row of training.csv belongs to; NULL if it holds no loss. */
static GArray *
find_losses(FlTable *table, FlDetectorFindings *detector)
{
    const char *quantity = fl_table_text(table, fl_table_column(table, "quantity"));
    const char *name = fl_table_text(table, fl_table_column(table, "part"));
    size_t loss = 0;
    while (loss < FL_N_LOSSES && g_ascii_strcasecmp(quantity, loss_names[loss]) != 0)
        loss++;
    if (loss == FL_N_LOSSES)
        return NULL;
    for (guint i = 0; i < detector->parts->len; i++) {
        const FlPartFindings *part = detector->parts->pdata[i];
        if (strcmp(part->name, name) == 0)
            return part->losses[loss];
    }
    FlPartFindings *part = g_new(FlPartFindings, 1);
    part->name = g_strdup(name);
    for (size_t i = 0; i < FL_N_LOSSES; i++)
        part->losses[i] = g_array_new(FALSE, FALSE, sizeof(FlVertex));
    g_ptr_array_add(detector->parts, part);
    return part->losses[loss];
}

/* Into each detector's `trace`, or into its losses if that is FL_N_TRACES. */
static gboolean
read_trace(const Reader *reader, const Source *source, FlTrace trace, GError **error)
{
    const GPtrArray *keys = reader->findings->swept_keys;
    const size_t n_keys = keys->len;
    const size_t n_names = n_keys + 3;
    g_autofree const char **names =
        g_new0(const char *, n_keys + 1 + G_N_ELEMENTS(source->columns));
    for (size_t i = 0; i < n_keys; i++)
        names[i] = keys->pdata[i];
    names[n_keys] = "detector";
    memcpy(names + n_keys + 1, source->columns, sizeof source->columns);
    g_autoptr(FlTable) table = open_table(reader, source->file, names, error);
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
        GArray *line = trace < FL_N_TRACES ? detector->traces[trace] : find_losses(table, detector);
        if (!line)
            continue;
        FlVertex vertex;
        if (!fl_table_real(table, columns[n_keys + 1], &vertex.x, error) ||
            !fl_table_real(table, columns[n_keys + 2], &vertex.y, error))
            return FALSE;
        g_array_append_val(line, vertex);
    }
    return *error == NULL;
}

static gboolean
read_units(const Reader *reader, GError **error)
{
    FlFindings *findings = reader->findings;
    const char *const required[] = {"quantity", "unit", NULL};
    g_autoptr(FlTable) table = open_table(reader, "units.csv", required, error);
    while (table && fl_table_next(table, error)) {
        const char *name = fl_table_text(table, fl_table_column(table, "quantity"));
        const char *unit = fl_table_text(table, fl_table_column(table, "unit"));
        if (g_ascii_strcasecmp(name, "task") == 0)
            findings->is_fleet = g_ascii_strcasecmp(unit, "predict") == 0;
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

static gboolean
read_files(Reader *reader, GError **error)
{
    FlFindings *findings = reader->findings;
    if (!read_summary(reader, error))
        return FALSE;
    if (findings->points->len == 0)
        return TRUE;
    if (!read_units(reader, error))
        return FALSE;
    for (FlTrace trace = 0; trace < FL_N_TRACES; trace++) {
        const bool differs = findings->is_fleet && fleet_sources[trace].file;
        if (!read_trace(reader, &(differs ? fleet_sources : trace_sources)[trace], trace, error))
            return FALSE;
    }
    g_autofree char *losses = g_build_filename(reader->folder, loss_source.file, NULL);
    return !g_file_test(losses, G_FILE_TEST_EXISTS) ||
           read_trace(reader, &loss_source, FL_N_TRACES, error);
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
