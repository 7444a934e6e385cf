/* Scores the validation and test splits with every detector, and reaches the verdicts. */
#include "core/error.h"
#include "core/random.h"
#include "eval/alignment.h"
#include "eval/threshold.h"
#include "study/experiment.h"

enum {
    FEWEST_TEST_FAILURES = 5
};

/* One generation of a group. */
typedef struct {
    size_t group;
    bool is_scored;
    bool is_counted; /* in the world's statistics */
} Visit;

typedef struct {
    FlExperiment *experiment;
    FlSplit split;
    GArray *visits;
} Tour;

/* What a visit yields. */
typedef struct {
    const FlExperiment *experiment;
    FlSplit split;
    GPtrArray *tallies; /* one for each contender, if it is scored */
    GPtrArray *errors;  /* likewise, in the test; NULL for one that does not forecast */
    GArray *statistics;
} Harvest;

/* Where the world has split its groups, they are repeats, and the test's stand for all. Otherwise
 * they are the parts of one population, and each is counted once. */
static GArray *
plan_visits(const FlExperiment *experiment, FlSplit split)
{
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    const bool counts = split == FL_SPLIT_TEST && experiment->splits.fold == 0;
    for (size_t index = 0; index < experiment->layout->n_groups; index++) {
        const FlGroup group = experiment->layout->groups[index];
        const Visit visit = {
            index, experiment->n_contenders && fl_splits_include(&experiment->splits, split, group),
            counts && group.split >= FL_SPLIT_TEST};
        if (visit.is_scored || visit.is_counted)
            g_array_append_val(visits, visit);
    }
    return visits;
}

static void
free_harvest(void *data)
{
    Harvest *harvest = data;
    g_ptr_array_unref(harvest->tallies);
    for (guint i = 0; i < harvest->errors->len; i++)
        g_clear_pointer(&harvest->errors->pdata[i], fl_errors_free);
    g_ptr_array_unref(harvest->errors);
    g_array_unref(harvest->statistics);
    g_free(harvest);
}

static void
add_forecasts(FlErrors *errors, const FlDetector *detector, const FlEpisode *episode)
{
    const FlSeries *series = &episode->example.series;
    const size_t first = series->n_context_rows;
    g_autofree FlForecast *forecasts = g_new(FlForecast, series->n_rows - first);
    fl_detector_forecast(detector, series, first, fl_detector_horizon(detector), forecasts);
    fl_errors_add(errors, episode->id, series, first, forecasts);
}

static gboolean
score_episode(void *listener, const FlEpisode *whole, GError **error)
{
    const Harvest *harvest = listener;
    const FlExperiment *experiment = harvest->experiment;
    g_auto(FlCut) cut = fl_splits_cut(&experiment->splits, harvest->split, whole);
    if (!cut.is_used)
        return TRUE;
    const FlExample *example = &cut.episode.example;
    const uint64_t key = fl_seed_derive(0, whole->id, 0);
    const size_t n_scores = example->series.n_rows * experiment->layout->schema->n_sites;
    g_autofree double *scores = g_new(double, n_scores);
    for (size_t i = 0; i < experiment->n_contenders; i++) {
        FlContender *contender = &experiment->contenders[i];
        const FlTrial *trial = fl_experiment_trial(experiment, contender);
        if (harvest->errors->pdata[i])
            add_forecasts(harvest->errors->pdata[i], trial->detector, &cut.episode);
        if (!experiment->judges_alarms)
            continue;
        if (!fl_detector_score(trial->detector, &example->series, key, scores, error)) {
            g_prefix_error(error, "%s on %s: ", contender->name, whole->id);
            return FALSE;
        }
        if (trial->alignment)
            fl_alignment_apply(trial->alignment, scores, n_scores);
        fl_tally_add_episode(harvest->tallies->pdata[i], &cut.episode, scores);
        FlTime onset = FL_NO_ONSET;
        if (harvest->split == FL_SPLIT_TEST && example->n_tickets == 1 &&
            fl_detector_infer_onset(trial->detector, example, &onset))
            fl_tally_add_onset(harvest->tallies->pdata[i], &cut.episode, onset);
    }
    return TRUE;
}

static void *
pay_visit(void *data, size_t index, GError **error)
{
    const Tour *tour = data;
    const FlExperiment *experiment = tour->experiment;
    const Visit visit = g_array_index(tour->visits, Visit, index);
    Harvest *harvest = g_new(Harvest, 1);
    *harvest = (Harvest){experiment, tour->split,
                         g_ptr_array_new_with_free_func((GDestroyNotify)fl_tally_free),
                         g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(FlRatio))};
    for (size_t i = 0; visit.is_scored && i < experiment->n_contenders; i++) {
        const bool forecasts = tour->split == FL_SPLIT_TEST && experiment->contenders[i].errors;
        g_ptr_array_add(harvest->tallies,
                        fl_tally_new(&experiment->protocol, experiment->layout->schema));
        g_ptr_array_add(harvest->errors, forecasts ? fl_errors_new(&experiment->protocol) : NULL);
    }
    const FlWorldSink sink = {.episode = visit.is_scored ? score_episode : NULL,
                              .listener = harvest,
                              /* A drive that fails later is healthy in an earlier period. */
                              .healthy_only = tour->split == FL_SPLIT_VALIDATION &&
                                              experiment->splits.rule != FL_SPLIT_BY_TIME,
                              .statistics = visit.is_counted ? harvest->statistics : NULL};
    experiment->world_type->generate(experiment->world, visit.group, &sink, error);
    return harvest;
}

static gboolean
store_harvest(void *data, size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    const Tour *tour = data;
    const FlExperiment *experiment = tour->experiment;
    const Harvest *harvest = result;
    const size_t stratum =
        experiment->layout->groups[g_array_index(tour->visits, Visit, index).group].stratum;
    for (guint i = 0; i < harvest->tallies->len; i++) {
        FlContender *contender = &experiment->contenders[i];
        fl_tally_append(tour->split == FL_SPLIT_TEST
                            ? contender->test
                            : fl_experiment_trial(experiment, contender)->validation,
                        harvest->tallies->pdata[i], stratum);
        if (harvest->errors->pdata[i])
            fl_errors_append(contender->errors, harvest->errors->pdata[i]);
    }
    g_array_append_vals(experiment->statistics[stratum], harvest->statistics->data,
                        harvest->statistics->len);
    return TRUE;
}

static gboolean
reach_verdict(const FlExperiment *experiment, FlContender *contender, GError **error)
{
    const FlWorldLayout *layout = experiment->layout;
    if (contender->errors && fl_errors_count(contender->errors) == 0)
        return fl_fail(error, FL_ERROR_INPUT,
                       "the test holds no two known values %s apart, so no forecast can be judged; "
                       "shorten evaluation.horizon, or %s",
                       fl_experiment_horizon(experiment), layout->more_healthy_data);
    if (!experiment->judges_alarms) {
        contender->verdict.threshold = FL_EXHAUSTED_PERCENT;
        return TRUE;
    }
    const size_t failures = fl_tally_count_failures(contender->test);
    if (experiment->protocol.task.kind != FL_TASK_DETECT && failures < FEWEST_TEST_FAILURES)
        return fl_fail(error, FL_ERROR_INPUT,
                       "too few failures to judge: the test split has %zu, and %d are needed; "
                       "%s, or raise evaluation.test%s",
                       failures, FEWEST_TEST_FAILURES, layout->more_faults,
                       fl_protocol_is_fleet(&experiment->protocol) ? " or evaluation.folds" : "");
    contender->hops = g_new(size_t, layout->schema->n_sites);
    for (size_t site = 0; site < layout->schema->n_sites; site++)
        contender->hops[site] = fl_detector_hops(contender->first.detector, site);
    contender->verdict = (FlVerdict){.test = contender->test,
                                     .threshold = contender->first.threshold,
                                     .cost = fl_detector_cost(contender->first.detector),
                                     .hops = contender->hops,
                                     .validation = contender->first.validation};
    return TRUE;
}

static gboolean
tour_split(FlExperiment *experiment, FlSplit split, const FlRunner *runner, GError **error)
{
    g_autoptr(GArray) visits = plan_visits(experiment, split);
    Tour tour = {experiment, split, visits};
    const char *activity = split == FL_SPLIT_TEST ? "testing" : "setting thresholds";
    const FlBatch batch = {experiment->n_contenders ? activity : "simulating",
                           visits->len,
                           pay_visit,
                           store_harvest,
                           free_harvest,
                           &tour};
    return fl_runner_run(runner, &batch, error);
}

static gboolean
set_thresholds(FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    if (!tour_split(experiment, FL_SPLIT_VALIDATION, runner, error))
        return FALSE;
    for (size_t i = 0; i < experiment->n_contenders; i++) {
        FlTrial *trial = fl_experiment_trial(experiment, &experiment->contenders[i]);
        if (!fl_threshold_choose(trial->validation, experiment->layout->more_healthy_data,
                                 &trial->threshold, error))
            return FALSE;
        if (experiment->splits.fold > 0)
            trial->alignment =
                fl_alignment_new(trial->validation, experiment->contenders[i].first.validation);
    }
    return TRUE;
}

gboolean
fl_experiment_judge(FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    if ((experiment->judges_alarms && !set_thresholds(experiment, runner, error)) ||
        !tour_split(experiment, FL_SPLIT_TEST, runner, error))
        return FALSE;
    const bool is_last = experiment->splits.fold + 1 == experiment->splits.n_folds;
    for (size_t i = 0; is_last && i < experiment->n_contenders; i++)
        if (!reach_verdict(experiment, &experiment->contenders[i], error))
            return FALSE;
    return TRUE;
}
