#include "study/report.h"

#include <string.h>

#include "core/random.h"
#include "eval/metrics.h"
#include "eval/ratios.h"
#include "eval/results.h"
#include "eval/threshold.h"

typedef struct {
    const FlExperiment *experiment;
    FlCells swept_keys, swept_values; /* with the horizon, if there are forecasts */
    FlTables *tables;
    FlSummary *summary;
} Report;

/* Whose metrics, and of what. */
typedef struct {
    const FlContender *contender; /* NULL for the world */
    size_t stratum;
} Subject;

char *
fl_report_point_label(const char *const *swept_keys, const char *const *values)
{
    GString *label = g_string_new(NULL);
    for (size_t i = 0; swept_keys[i]; i++)
        g_string_append_printf(label, "%s%s = %s", i ? ", " : "", swept_keys[i], values[i]);
    return g_string_free(label, FALSE);
}

/* The whole comes first, then each stratum; within each the world, then each contender. */
static Subject
subject_at(const FlExperiment *experiment, size_t index)
{
    const size_t who = index % (experiment->n_contenders + 1);
    const size_t part = index / (experiment->n_contenders + 1);
    return (Subject){who ? &experiment->contenders[who - 1] : NULL,
                     part ? part - 1 : FL_ALL_STRATA};
}

static GArray *
contender_metrics(const FlExperiment *experiment, Subject subject)
{
    const uint64_t seed = fl_seed_derive(experiment->point->seed, "resampling", 0);
    const FlContender *contender = subject.contender;
    GArray *metrics = contender->errors ? fl_errors_metrics(contender->errors, seed)
                                        : g_array_new(FALSE, FALSE, sizeof(FlMetric));
    if (experiment->judges_alarms) {
        g_autoptr(GArray) alarms = fl_verdict_metrics(&contender->verdict, subject.stratum, seed);
        g_array_append_vals(metrics, alarms->data, alarms->len);
    }
    return metrics;
}

static void *
compute_metrics(void *data, size_t index, G_GNUC_UNUSED GError **error)
{
    const FlExperiment *experiment = ((const Report *)data)->experiment;
    const Subject subject = subject_at(experiment, index);
    if (subject.contender)
        return contender_metrics(experiment, subject);
    if (subject.stratum == FL_ALL_STRATA)
        return fl_ratios_summarise(experiment->statistics, experiment->layout->n_strata);
    return fl_ratios_summarise(&experiment->statistics[subject.stratum], 1);
}

/* Recall is bought with false alarms, so it flatters a detector that overspent. */
static void
note_overspending(const Report *report, const FlSummaryRow *row)
{
    const FlMetric *rate = fl_summary_metric(row, "false_alarm_rate");
    const double budget = report->experiment->protocol.false_alarms;
    if (rate && budget > 0 && rate->value > 2 * budget && !(rate->low <= budget))
        fl_summary_note(
            report->summary,
            g_strdup_printf("%s%s%s raised %.1f times its budget of false alarms in "
                            "the test, so its recall is not comparable with the others'",
                            row->point, *row->point ? ": " : "", row->detector,
                            rate->value / budget));
}

static void
note_skill_on_noise(const Report *report, const FlSummaryRow *row)
{
    const FlMetric *auc = fl_summary_metric(row, "auc");
    if (report->experiment->splits.is_noise && auc && auc->low > 0.5)
        fl_summary_note(report->summary,
                        g_strdup_printf("%s beats chance on noise, with an AUC of %.3f. That is "
                                        "luck one time in 40; if it holds with another --seed, "
                                        "the pattern of missing values gives failures away",
                                        row->detector, auc->value));
}

static gboolean
write_metrics(void *data, size_t index, void *result, GError **error)
{
    static const char *const no_cells[] = {NULL};
    static const char *const columns[] = {"detector", "metric", "value", "low", "high", "n", NULL};
    const Report *report = data;
    const FlExperiment *experiment = report->experiment;
    const Subject subject = subject_at(experiment, index);
    const bool whole = subject.stratum == FL_ALL_STRATA;
    const char *detector = subject.contender ? subject.contender->name : "";
    FlCells stratum = whole ? no_cells : experiment->layout->strata[subject.stratum];
    GArray *metrics = result;

    bool is_new = false;
    FlCsvWriter *writer =
        fl_tables_get(report->tables, whole ? "summary.csv" : "strata.csv", &is_new, error);
    if (!writer)
        return FALSE;
    if (is_new) {
        fl_csv_put_cells(writer, report->swept_keys);
        fl_csv_put_cells(writer, whole ? no_cells : experiment->layout->stratum_columns);
        fl_csv_put_cells(writer, columns);
        fl_csv_end_row(writer);
    }
    for (guint i = 0; i < metrics->len; i++) {
        const FlMetric *metric = &g_array_index(metrics, FlMetric, i);
        fl_csv_put_cells(writer, report->swept_values);
        fl_csv_put_cells(writer, stratum);
        fl_csv_put_text(writer, detector);
        fl_csv_put_text(writer, metric->name);
        /* Rounding a threshold would move it across scores. */
        void (*const put)(FlCsvWriter *, double) =
            g_str_equal(metric->name, "threshold") ? fl_csv_put_real : fl_csv_put_figure;
        put(writer, metric->value);
        put(writer, metric->low);
        put(writer, metric->high);
        fl_csv_put_int(writer, (int64_t)metric->n);
        fl_csv_end_row(writer);
    }

    g_autofree char *point = fl_report_point_label(report->swept_keys, report->swept_values);
    g_autoptr(GString) label = g_string_new(NULL);
    for (size_t i = 0; stratum[i]; i++)
        g_string_append_printf(label, "%s%s", i ? " " : "", stratum[i]);
    fl_summary_add(report->summary, point, label->str, detector, metrics);
    if (whole) {
        const FlSummaryRow *row = report->summary->rows->pdata[report->summary->rows->len - 1];
        note_overspending(report, row);
        note_skill_on_noise(report, row);
    }
    return TRUE;
}

/* A new array of `cells` and then `last`; the texts are borrowed. */
static const char **
followed_by(FlCells cells, const char *last)
{
    size_t count = 0;
    while (cells[count])
        count++;
    const char **longer = g_new0(const char *, count + 2);
    memcpy(longer, cells, count * sizeof *cells);
    longer[count] = last;
    return longer;
}

static gboolean
write_forecasts(const Report *report, const FlContender *contender, FlCells header, FlCells leading,
                GError **error)
{
    bool is_new = false;
    FlCsvWriter *writer = fl_tables_get(report->tables, "forecasts.csv", &is_new, error);
    if (!writer)
        return FALSE;
    if (is_new)
        fl_errors_write_header(writer, header);
    fl_errors_write_rows(contender->errors, writer, leading);
    return TRUE;
}

static gboolean
write_curves(const Report *report, const FlContender *contender, GError **error)
{
    const FlExperiment *experiment = report->experiment;
    g_autofree const char **header = followed_by(report->swept_keys, "detector");
    g_autofree const char **leading = followed_by(report->swept_values, contender->name);
    const FlResult end =
        fl_protocol_is_fleet(&experiment->protocol) ? FL_N_FLEET_RESULTS : FL_N_RESULTS;
    if (contender->errors && !write_forecasts(report, contender, header, leading, error))
        return FALSE;
    for (FlResult result = 0; experiment->judges_alarms && result < end; result++) {
        bool is_new = false;
        FlCsvWriter *writer =
            fl_tables_get(report->tables, fl_result_file_name(result), &is_new, error);
        if (!writer)
            return FALSE;
        if (is_new)
            fl_result_write_columns(result, writer, &experiment->protocol, header,
                                    experiment->layout->stratum_columns);
        fl_result_write_rows(result, writer, &contender->verdict, leading,
                             experiment->layout->strata);
    }
    return TRUE;
}

static gboolean
write_journal(const Report *report, const FlContender *contender, GError **error)
{
    static const char *const columns[] = {"detector", "part",  "quantity", "item",
                                          "step",     "value", NULL};
    for (guint i = 0; i < contender->journal->len; i++) {
        const FlJournalEntry *entry = &g_array_index(contender->journal, FlJournalEntry, i);
        if (g_str_equal(entry->quantity, FL_ROWS_PER_SECOND))
            continue;
        bool is_new = false;
        FlCsvWriter *writer = fl_tables_get(report->tables, "training.csv", &is_new, error);
        if (!writer)
            return FALSE;
        if (is_new) {
            fl_csv_put_cells(writer, report->swept_keys);
            fl_csv_put_cells(writer, columns);
            fl_csv_end_row(writer);
        }
        fl_csv_put_cells(writer, report->swept_values);
        fl_csv_put_cells(writer, (const char *const[]){contender->name, entry->part,
                                                       entry->quantity, entry->item, NULL});
        fl_csv_put_int(writer, (int64_t)entry->step);
        fl_csv_put_figure(writer, entry->value);
        fl_csv_end_row(writer);
    }
    return TRUE;
}

static gboolean
write_units(const Report *report, GError **error)
{
    static const char *const tasks[] = {[FL_TASK_DETECT] = "detect",
                                        [FL_TASK_PREDICT] = "predict",
                                        [FL_TASK_FORECAST] = "forecast"};
    const FlProtocol *protocol = &report->experiment->protocol;
    const char *const rows[][3] = {
        {"quantity", "unit", NULL},
        {"time", report->experiment->layout->schema->time_unit, NULL},
        {"false_alarm_rate", fl_protocol_false_alarm_unit(protocol), NULL},
        {"task", tasks[protocol->task.kind], NULL}};
    bool is_new = false;
    FlCsvWriter *writer = fl_tables_get(report->tables, "units.csv", &is_new, error);
    for (size_t i = 0; writer && is_new && i < G_N_ELEMENTS(rows); i++) {
        fl_csv_put_cells(writer, rows[i]);
        fl_csv_end_row(writer);
    }
    return writer != NULL;
}

gboolean
fl_report_experiment(const FlExperiment *experiment, const char *const *swept_keys,
                     const FlRunner *runner, FlTables *tables, FlSummary *summary, GError **error)
{
    const FlWorldLayout *layout = experiment->layout;
    const char *horizon = fl_experiment_horizon(experiment);
    g_autofree const char **keys = followed_by(swept_keys, horizon ? "horizon" : NULL);
    g_autofree const char **values = followed_by((FlCells)experiment->point->swept_values, horizon);
    Report report = {experiment, keys, values, tables, summary};
    const size_t parts = layout->n_strata > 1 ? layout->n_strata + 1 : 1;
    const FlBatch batch = {
        "computing intervals", parts * (experiment->n_contenders + 1), compute_metrics,
        write_metrics,         (GDestroyNotify)g_array_unref,          &report};
    if (!fl_runner_run(runner, &batch, error))
        return FALSE;
    for (const char *const *note = layout->notes; note && *note; note++)
        fl_summary_note(summary, g_strdup(*note));
    if (experiment->n_contenders == 0)
        return TRUE;
    for (size_t i = 0; i < experiment->n_contenders; i++)
        if (!write_curves(&report, &experiment->contenders[i], error) ||
            !write_journal(&report, &experiment->contenders[i], error))
            return FALSE;
    if (fl_experiment_leaks(experiment))
        fl_summary_note(summary, g_strdup("evaluation.labels or evaluation.split leaks, so these "
                                          "figures flatter; they are a lesson, not a result"));
    if (experiment->judges_alarms)
        fl_summary_note(summary, fl_threshold_note(experiment->contenders[0].first.validation,
                                                   layout->more_healthy_data));
    return write_units(&report, error);
}
