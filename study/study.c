#include "study/study.h"

#include <time.h>

#include "core/error.h"
#include "detectors/model.h"
#include "plots/plots.h"
#include "study/export.h"
#include "study/report.h"

typedef struct {
    gint64 wall_microseconds;
    clock_t cpu;
} Moment;

/* A study under way. */
typedef struct {
    FlStudy *study;
    FlFolder *folder;
    FlTables *tables;
    FlSummary *summary;
    GString *timings;
    Moment last_lap;
    size_t point;
} Progress;

static Moment
now(void)
{
    return (Moment){g_get_monotonic_time(), clock()};
}

static void
lap(Progress *progress, const char *step)
{
    const Moment start = progress->last_lap;
    const Moment end = progress->last_lap = now();
    g_string_append_printf(progress->timings, "%10.3f %10.3f  %s\n",
                           (double)(end.wall_microseconds - start.wall_microseconds) / 1e6,
                           (double)(end.cpu - start.cpu) / CLOCKS_PER_SEC, step);
}

static void
time_contender(GString *timings, const FlContender *contender)
{
    if (!fl_detector_learns(contender->first.detector))
        return;
    g_string_append_printf(timings, "%10.3f %10s  of which training %s",
                           contender->training_seconds, "", contender->name);
    for (guint i = 0; i < contender->journal->len; i++) {
        const FlJournalEntry *entry = &g_array_index(contender->journal, FlJournalEntry, i);
        if (g_str_equal(entry->quantity, FL_ROWS_PER_SECOND))
            g_string_append_printf(timings, "; %s %.0f rows/s", entry->part, entry->value);
    }
    g_string_append_c(timings, '\n');
}

static FlExperiment *
new_experiment(const FlStudy *study, size_t point, GError **error)
{
    return fl_experiment_new(fl_scenario_point(study->scenario, point), study->alone,
                             study->exports_packets, &study->runner, error);
}

char *
fl_study_check(FlStudy *study, GError **error)
{
    const size_t n_points = fl_scenario_point_count(study->scenario);
    if (n_points > 1 && (study->exports_series || study->exports_packets)) {
        fl_fail(error, FL_ERROR_INPUT,
                "--export and --packets write the data of one point, but the sweep has %zu; "
                "choose one with --set %s=VALUE",
                n_points, fl_scenario_swept_keys(study->scenario)[0]);
        return NULL;
    }
    g_autofree char *models = g_build_filename(study->folder, "models", NULL);
    g_autofree char *summary = g_build_filename(study->folder, "summary.csv", NULL);
    if (study->alone && g_file_test(models, G_FILE_TEST_IS_DIR) &&
        g_file_test(summary, G_FILE_TEST_EXISTS)) {
        fl_fail(error, FL_ERROR_INPUT,
                "%s holds the models and figures of `faultlab run`, which this would replace; "
                "give another --out",
                study->folder);
        return NULL;
    }
    g_autoptr(GString) plan = g_string_new(NULL);
    for (size_t i = 0; i < n_points; i++) {
        g_autoptr(FlExperiment) experiment = new_experiment(study, i, error);
        if (!experiment)
            return NULL;
        if (study->exports_packets && experiment->world_type->task != FL_TASK_DETECT) {
            fl_fail(error, FL_ERROR_INPUT, "only a NoC has packets; use --export");
            return NULL;
        }
        if (study->exports_packets && experiment->layout->n_groups > 1) {
            fl_fail(error, FL_ERROR_INPUT,
                    "--packets lists one run, but the scenario has %zu; give one pattern and rate",
                    experiment->layout->n_groups);
            return NULL;
        }
        g_autofree char *label =
            fl_report_point_label(fl_scenario_swept_keys(study->scenario),
                                  (const char *const *)experiment->point->swept_values);
        g_string_append_printf(plan, "%s%sworld %s, %zu group%s", label, *label ? ": " : "",
                               experiment->world_type->module.name, experiment->layout->n_groups,
                               experiment->layout->n_groups == 1 ? "" : "s");
        for (size_t j = 0; j < experiment->n_contenders; j++)
            g_string_append_printf(plan, "%s%s", j ? ", " : "; detectors ",
                                   experiment->contenders[j].name);
        g_string_append_c(plan, '\n');
        if (i == 0)
            study->first = g_steal_pointer(&experiment);
    }
    return g_strdup(plan->str);
}

/* Of several horizons, the last one's models go where a single one's would. */
static gboolean
save_model(const Progress *progress, const FlExperiment *experiment, const FlContender *contender,
           GError **error)
{
    g_autoptr(GString) name = g_string_new("models/");
    if (fl_scenario_swept_keys(progress->study->scenario)[0])
        g_string_append_printf(name, "point-%zu/", progress->point + 1);
    if (experiment->horizon_index + 1 < experiment->n_horizons) {
        g_autofree char *horizon = g_strdup(fl_experiment_horizon(experiment));
        g_string_append_printf(name, "%s/", g_strdelimit(horizon, " \t", '-'));
    }
    g_string_append_printf(name, "%s.model", contender->name);
    g_autofree char *path = fl_folder_stage(progress->folder, name->str);
    return fl_model_save(path, contender->first.detector, contender->name,
                         contender->verdict.threshold, error);
}

static void
protect_input(const char *path, void *folder)
{
    fl_folder_protect(folder, path);
}

/* Each point of a sweep starts the count again, so the activity says which one is under way. */
static void
relay_progress(void *listener, const char *activity, size_t done, size_t total)
{
    const Progress *progress = listener;
    const FlRunner *runner = &progress->study->runner;
    const size_t n_points = fl_scenario_point_count(progress->study->scenario);
    g_autofree char *text = n_points > 1 ? g_strdup_printf("%s, point %zu of %zu", activity,
                                                           progress->point + 1, n_points)
                                         : g_strdup(activity);
    runner->progress(runner->listener, text, done, total);
}

static gboolean
observe(Progress *progress, FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    const FlStudy *study = progress->study;
    const gboolean ok = study->exports_series || study->exports_packets
                            ? fl_export_experiment(experiment, study->exports_series,
                                                   study->exports_packets, progress->tables, error)
                            : fl_experiment_judge(experiment, runner, error);
    lap(progress, "simulating");
    return ok;
}

static gboolean
compare(Progress *progress, FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    for (size_t fold = 0; fold < experiment->splits.n_folds; fold++) {
        if ((fold > 0 && !fl_experiment_next_fold(experiment, error)) ||
            !fl_experiment_train(experiment, runner, error))
            return FALSE;
        lap(progress, "training");
        if (!fl_experiment_judge(experiment, runner, error))
            return FALSE;
        lap(progress, "testing");
    }
    for (size_t i = 0; i < experiment->n_contenders; i++)
        time_contender(progress->timings, &experiment->contenders[i]);
    return TRUE;
}

static gboolean
record(Progress *progress, const FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    for (size_t i = 0; i < experiment->n_contenders; i++)
        if (!save_model(progress, experiment, &experiment->contenders[i], error))
            return FALSE;
    const gboolean ok =
        fl_report_experiment(experiment, fl_scenario_swept_keys(progress->study->scenario), runner,
                             progress->tables, progress->summary, error);
    lap(progress, "reporting");
    return ok;
}

static gboolean
run_point(Progress *progress, GError **error)
{
    FlStudy *study = progress->study;
    const size_t point = progress->point;
    const FlRunner runner = {study->runner.jobs, study->runner.progress ? relay_progress : NULL,
                             progress};
    g_autoptr(FlExperiment) experiment =
        point == 0 ? g_steal_pointer(&study->first) : new_experiment(study, point, error);
    if (!experiment)
        return FALSE;
    fl_options_foreach_path(experiment->point->all, protect_input, progress->folder);
    progress->summary->task = experiment->world_type->task;
    for (const char *const *path = experiment->layout->inputs; path && *path; path++)
        fl_folder_protect(progress->folder, *path);
    for (size_t horizon = 0; horizon < MAX(experiment->n_horizons, 1); horizon++)
        if ((horizon > 0 && !fl_experiment_restart(experiment, horizon, error)) ||
            !(study->alone ? observe : compare)(progress, experiment, &runner, error) ||
            !record(progress, experiment, &runner, error))
            return FALSE;
    return TRUE;
}

static gboolean
write_text(const FlFolder *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = fl_folder_stage(folder, name);
    return g_file_set_contents(path, text, -1, error);
}

static gboolean
commit(FlFolder *folder, const char *prefix, FlSummary *summary, GError **error)
{
    char *notes = NULL;
    const gboolean ok = fl_folder_commit(folder, prefix, &notes, error);
    fl_summary_note(summary, notes);
    return ok;
}

static FlPlotsOutcome
draw(const char *results, const FlFolder *folder, FlSummary *summary, GError **error)
{
    g_autofree char *plots = fl_folder_stage(folder, "plots");
    return fl_plots_draw(results, plots, summary->notes, error);
}

FlSummary *
fl_study_run(FlStudy *study, GError **error)
{
    g_autoptr(FlFolder) folder = fl_folder_open(study->folder, error);
    if (!folder)
        return NULL;
    fl_folder_protect(folder, study->scenario_path);
    g_autoptr(FlTables) tables = fl_tables_new(folder);
    g_autoptr(FlSummary) summary = fl_summary_new();
    g_autoptr(GString) timings = g_string_new("    wall/s      CPU/s  step\n");
    Progress progress = {study, folder, tables, summary, timings, now(), 0};
    for (; progress.point < fl_scenario_point_count(study->scenario); progress.point++)
        if (!run_point(&progress, error))
            return NULL;
    if (!fl_tables_finish(tables, error))
        return NULL;

    if (!study->alone) {
        g_autofree char *staged = fl_folder_stage(folder, "");
        if (draw(staged, folder, summary, error) == FL_PLOTS_FAILED)
            return NULL;
        lap(&progress, "drawing");
    }
    g_autofree char *resolved = fl_scenario_format(study->scenario);
    if (!write_text(folder, "resolved.cfg", resolved, error) ||
        !write_text(folder, "timings.txt", timings->str, error) ||
        !commit(folder, "", summary, error))
        return NULL;
    return g_steal_pointer(&summary);
}

void
fl_study_clear(FlStudy *study)
{
    g_clear_pointer(&study->first, fl_experiment_free);
}

FlSummary *
fl_study_redraw(const char *path, GError **error)
{
    g_autofree char *units = g_build_filename(path, "units.csv", NULL);
    if (!g_file_test(units, G_FILE_TEST_EXISTS)) {
        fl_fail(error, FL_ERROR_INPUT,
                "%s does not exist; name a folder that `faultlab run` has written", units);
        return NULL;
    }
    g_autoptr(FlFolder) folder = fl_folder_open(path, error);
    if (!folder)
        return NULL;
    g_autoptr(FlSummary) summary = fl_summary_new();
    const FlPlotsOutcome outcome = draw(path, folder, summary, error);
    /* Scripts alone would replace the pictures that are there. */
    if (outcome == FL_PLOTS_SCRIPTS_ONLY)
        fl_fail(error, FL_ERROR_FAILED, "%s",
                (const char *)summary->notes->pdata[summary->notes->len - 1]);
    if (outcome != FL_PLOTS_DRAWN || !commit(folder, "plots/", summary, error))
        return NULL;
    return g_steal_pointer(&summary);
}
