/* Double-round learning: a first classifier finds when each failed drive began to show it, and a
 * second learns from the windows since then.
 *
 * One pass over the fleet gathers round one's windows and round two's negatives. Only the failed
 * drives are visited again. */
#include "core/smart.h"
#include "detectors/channels.h"
#include "detectors/gaps.h"
#include "detectors/pipeline.h"
#include "detectors/registry.h"
#include "detectors/round_one.h"
#include "detectors/sampler.h"

enum {
    HEALTHY_MATCHED,
    HEALTHY_FIRST,
};

enum {
    UNFLAGGED_KEEP,
    UNFLAGGED_DROP,
};

enum {
    POWER_ON_HOURS_ID = 9,
    HOURS_PER_ROW = 24,
};

static const FlOption double_round_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_recipe_options},
    {"stages", FL_OPTION_DEFAULT, .fallback = "log, differences, minmax"},
    {"learner", FL_OPTION_DEFAULT, .fallback = "forest"},
    {"healthy_window", FL_OPTION_CHOICE, "matched",
     "round one's window of a healthy drive: matched by age to the failed ones, or its first",
     .choices =
         (const char *const[]){[HEALTHY_MATCHED] = "matched", [HEALTHY_FIRST] = "first", NULL}},
    {"flagged_healthy", FL_OPTION_REAL, "1",
     "how many windows of unseen healthy drives round one may flag", "percent", .min = 0,
     .max = 50},
    {"cross_fit", FL_OPTION_BOOL, "true",
     .help = "whether each failed drive is relabelled by a classifier that never saw it"},
    {"unflagged", FL_OPTION_CHOICE, "keep",
     "if a failed drive's last window is not flagged: keep that window alone, or drop the drive",
     .choices = (const char *const[]){[UNFLAGGED_KEEP] = "keep", [UNFLAGGED_DROP] = "drop", NULL}},
    {0},
};

typedef struct {
    FlPipeline second;
    FlFlagger first;
} DoubleRound;

typedef struct {
    const FlTraining *training;
    bool matched, cross_fit, keep_unflagged;
    size_t age_channel;
    /* For each group. */
    double *ages;
    bool *failed;
    uint8_t *folds;

    FlRoundOne round;
    FlFlagger flaggers[FL_N_FOLDS + 1]; /* by the fold of failed drives that each has not seen */
    FlJournal *journal;                 /* of the one that has seen them all */
} Fit;

static void
destroy(void *data)
{
    fl_units_free(((DoubleRound *)data)->first.units);
    fl_pipeline_destroy(data);
}

static FlUnits *
new_round_one(const FlUnits *second, GError **error)
{
    g_autofree FlRecipe *recipe = fl_recipe_new(second->options);
    return fl_units_new(recipe, second->options, second->partition->schema,
                        fl_seed_derive(second->seed, "round", 1), error);
}

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    if (!fl_channels_check_drive(schema, options, error))
        return NULL;
    g_autofree FlRecipe *recipe = fl_recipe_new(options);
    DoubleRound *model = g_new0(DoubleRound, 1);
    if (fl_pipeline_init(&model->second, recipe, options, schema, seed, error))
        model->first.units = new_round_one(model->second.units, error);
    if (model->first.units)
        return model;
    destroy(model);
    return NULL;
}

/* The last window of a failed drive that is due for an alarm; empty if there is none. */
static FlRows
last_window(const FlSampler *sampler)
{
    const FlExample *example = sampler->example;
    if (example->n_tickets == 0)
        return (FlRows){0, 0};
    const FlRows due =
        fl_series_rows_within(&example->series, fl_task_stretch(sampler->task, example->tickets));
    for (size_t end = due.end; end > due.first; end--) {
        if (fl_sampler_has_window(sampler, end - 1))
            return (FlRows){end - 1, end};
    }
    return (FlRows){0, 0};
}

/* The first window of a healthy drive or, to be matched, any one; empty if there is none. */
static FlRows
healthy_window(FlSampler *sampler, bool any)
{
    const FlRows healthy = fl_task_healthy_rows(sampler->task, sampler->example);
    size_t n_skipped =
        any ? fl_random_below(&sampler->random, fl_sampler_count_windows(sampler, healthy)) : 0;
    for (size_t row = healthy.first; row < healthy.end; row++) {
        if (fl_sampler_has_window(sampler, row) && n_skipped-- == 0)
            return (FlRows){row, row + 1};
    }
    return (FlRows){0, 0};
}

static double
age_hours(const FlSeries *series, size_t row, size_t channel)
{
    double hours = (double)NAN;
    for (size_t end = row + 1; channel != FL_NO_CHANNEL && end > 0 && isnan(hours); end--)
        hours = fl_series_row(series, end - 1)[channel];
    return fl_value_or(hours, (double)(row * HOURS_PER_ROW));
}

static void
label_round_one(FlSampler *sampler, void *data)
{
    Fit *fit = data;
    const FlExample *example = sampler->example;
    const bool failed = example->n_tickets > 0;
    const FlRows rows = failed ? last_window(sampler) : healthy_window(sampler, fit->matched);
    if (rows.first == rows.end)
        return;
    fit->ages[sampler->group] = age_hours(&example->series, rows.first, fit->age_channel);
    fit->failed[sampler->group] |= failed;
    fl_sampler_offer(sampler, rows, &(size_t){0}, failed);
}

static void
label_flagged_run(FlSampler *sampler, void *data)
{
    const Fit *fit = data;
    const FlRows last = last_window(sampler);
    if (last.first == last.end)
        return;
    const FlFlagger *flagger =
        &fit->flaggers[fit->cross_fit ? fit->folds[sampler->group] : FL_NO_FOLD];
    const FlRows run = fl_flagger_last_run(flagger, &sampler->example->series, last.end);
    fl_sampler_offer(sampler, run.first == run.end && fit->keep_unflagged ? last : run,
                     &(size_t){0}, 1);
}

static void *
fit_flagger(void *data, size_t index, GError **error)
{
    Fit *fit = data;
    const size_t fold = FL_NO_FOLD - index;
    FlFlagger *flagger = &fit->flaggers[fold];
    if (fold != FL_NO_FOLD)
        flagger->units = new_round_one(fit->flaggers[FL_NO_FOLD].units, error);
    if (flagger->units)
        fl_flagger_fit(flagger, &fit->round, fold, fold == FL_NO_FOLD ? fit->journal : NULL, error);
    return NULL;
}

static gboolean
train_round_one(Fit *fit, FlSample *sample, GError **error)
{
    const FlOptions *options = sample->units->options;
    FlRoundOne *round = &fit->round;
    *round =
        (FlRoundOne){fl_reservoir_finish(sample->reservoirs[0], sample->negatives_per_positive), 0,
                     fit->matched ? fit->ages : NULL, (size_t)fl_options_int(options, "negatives"),
                     fl_options_real(options, "flagged_healthy") / 100};
    round->windows.n_groups = fit->training->n_groups;
    for (size_t i = 0; i < round->windows.count; i++) {
        round->n_healthy += round->windows.items[i].targets[0] == 0;
        fit->folds[round->windows.items[i].group] = (uint8_t)(i % FL_N_FOLDS);
    }
    const FlBatch batch = {"training round one", fit->cross_fit ? FL_N_FOLDS + 1 : 1, fit_flagger,
                           .data = fit};
    const gboolean fitted = fl_runner_run(fit->training->runner, &batch, error);
    g_free(round->windows.items);
    fl_journal_append(fit->training->journal, "round 1/", fit->journal);
    return fitted;
}

static gboolean
run_round_one(Fit *fit, FlSample *second, GError **error)
{
    g_autoptr(FlSample) first = fl_sample_new(fit->flaggers[FL_NO_FOLD].units);
    first->negatives_per_positive = fit->training->n_groups; /* all, to choose matches from */
    const FlLabelPolicy policies[] = {{label_round_one, fit, first},
                                      {fl_label_healthy, NULL, second}};
    const FlPass pass = {"sampling training data", G_N_ELEMENTS(policies), policies, NULL};
    return fl_pass_run(&pass, fit->training, error) &&
           fl_sample_check_enough(first, fit->training, error) &&
           train_round_one(fit, first, error);
}

static gboolean
run_round_two(Fit *fit, FlSample *sample, GError **error)
{
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t group = 0; group < fit->training->n_groups; group++) {
        if (fit->failed[group])
            g_array_append_val(groups, group);
    }
    const FlLabelPolicy policy = {label_flagged_run, fit, sample};
    if (!fl_pass_run(&(FlPass){"relabelling failed drives", 1, &policy, groups}, fit->training,
                     error))
        return FALSE;

    g_autoptr(FlJournal) journal = fl_journal_new();
    fl_journal_add(journal, "labels", "failed_drives", "", 0,
                   (double)sample->n_groups[FL_POSITIVE]);
    fl_journal_add(journal, "labels", "positive_rows", "", 0,
                   (double)sample->n_windows[FL_POSITIVE]);
    FlTraining training = *fit->training;
    training.journal = journal;
    training.more_faults = "round one flagged no more, so set unflagged to \"keep\"";
    const gboolean fitted = fl_sample_fit(sample, &training, error);
    fl_journal_append(fit->training->journal, "round 2/", journal);
    return fitted;
}

static gboolean
fit_rounds(void *data, const FlTraining *training, GError **error)
{
    DoubleRound *model = data;
    const FlUnits *units = model->second.units;
    g_autofree char *age_name = fl_smart_channel_name(POWER_ON_HOURS_ID, FL_SMART_RAW);
    g_autofree double *ages = g_new(double, training->n_groups);
    g_autofree bool *failed = g_new0(bool, training->n_groups);
    g_autofree uint8_t *folds = g_new0(uint8_t, training->n_groups);
    g_autoptr(FlJournal) journal = fl_journal_new();
    Fit fit = {training,
               fl_options_choice(units->options, "healthy_window") == HEALTHY_MATCHED,
               fl_options_bool(units->options, "cross_fit"),
               fl_options_choice(units->options, "unflagged") == UNFLAGGED_KEEP,
               fl_channels_find(units->partition->schema, age_name),
               ages,
               failed,
               folds,
               .flaggers = {[FL_NO_FOLD] = model->first},
               .journal = journal};
    g_autoptr(FlSample) sample = fl_sample_new(units);
    const gboolean fitted =
        run_round_one(&fit, sample, error) && run_round_two(&fit, sample, error);
    model->first = fit.flaggers[FL_NO_FOLD];
    for (size_t fold = 0; fold < FL_N_FOLDS; fold++)
        fl_units_free(fit.flaggers[fold].units);
    return fitted;
}

static FlTime
infer_onset(const void *data, const FlExample *failed)
{
    const FlSeries *series = &failed->series;
    const size_t end =
        fl_series_rows_within(series, (FlStretch){INT64_MIN, failed->tickets->time}).end;
    const FlRows run = fl_flagger_last_run(&((const DoubleRound *)data)->first, series, end);
    return run.first < run.end ? fl_series_time(series, run.first) : FL_NO_ONSET;
}

static void
save(const void *data, FlStore *store)
{
    const FlFlagger *first = &((const DoubleRound *)data)->first;
    g_autoptr(FlStore) child = fl_store_new();
    fl_units_save(first->units, child);
    fl_store_put_array(child, "cut", FL_STORE_DOUBLE, &first->cut, 1);
    fl_store_put_child(store, "round", 1, child);
    fl_pipeline_save(data, store);
}

static gboolean
load(void *data, const FlStore *store, GError **error)
{
    FlFlagger *first = &((DoubleRound *)data)->first;
    g_autoptr(FlStore) child = fl_store_get_child(store, "round", 1, error);
    return child && fl_units_load(first->units, child, error) &&
           fl_store_get_array(child, "cut", FL_STORE_DOUBLE, &first->cut, 1, error) &&
           fl_pipeline_load(data, store, error);
}

const FlDetectorType fl_double_round_detector = {
    .module = {"double_round", "learns when each failed drive began to show it, then learns again",
               double_round_options},
    .abi = FL_DETECTOR_ABI,
    .create = create,
    .destroy = destroy,
    .fit = fit_rounds,
    .open_stream = fl_pipeline_open_stream,
    .close_stream = fl_pipeline_close_stream,
    .score_block = fl_pipeline_score_block,
    .save = save,
    .load = load,
    .cost = fl_pipeline_cost,
    .infer_onset = infer_onset,
};
