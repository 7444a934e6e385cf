#include "study/experiment.h"

#include "core/random.h"
#include "eval/threshold.h"

static gboolean
check_match(const FlWorldLayout *layout, const FlDetector *detector, const FlOptions *options,
            GError **error)
{
    if (!layout->has_faults && fl_detector_learns(detector))
        return fl_options_reject(
            options, NULL, error,
            "it learns from faults, and this world has none; give the world "
            "faults, name only rules as detectors, or use `faultlab simulate`");
    const size_t needed = MAX(fl_detector_cost(detector).history_rows, 1) - 1;
    if (needed > layout->history_rows)
        return fl_options_reject(options, NULL, error,
                                 "it needs %zu earlier samples, and a fault comes with only %zu; "
                                 "set world.history = %zu",
                                 needed, layout->history_rows, needed);
    return TRUE;
}

static gboolean
add_contender(FlExperiment *experiment, size_t index, GError **error)
{
    const FlScenarioPoint *point = experiment->point;
    const FlSchema *schema = experiment->layout->schema;
    const uint64_t seed =
        fl_seed_derive(fl_seed_derive(point->seed, "detectors", 0), point->names[index], 0);
    FlContender *contender = &experiment->contenders[experiment->n_contenders++];
    contender->name = point->names[index];
    for (FlSplit split = FL_SPLIT_VALIDATION; split < FL_SPLITS; split++)
        contender->tallies[split] = fl_tally_new(&experiment->protocol, schema);
    contender->detector = fl_detector_new(point->detectors[index], schema, seed, error);
    return contender->detector &&
           check_match(experiment->layout, contender->detector, point->detectors[index], error);
}

FlExperiment *
fl_experiment_new(FlScenarioPoint *point, bool alone, bool logs_packets, GError **error)
{
    g_autoptr(FlExperiment) experiment = g_new(FlExperiment, 1);
    *experiment = (FlExperiment){.point = point,
                                 .protocol = fl_protocol_read(point->evaluation),
                                 .world_type = (const FlWorldType *)fl_options_module(point->world),
                                 .contenders = g_new0(FlContender, point->n_detectors)};
    const FlWorldContext context = {point->seed, experiment->protocol.task, alone, logs_packets};
    experiment->world = experiment->world_type->create(point->world, &context, error);
    if (!experiment->world)
        return NULL;
    experiment->layout = experiment->world_type->layout(experiment->world);
    experiment->statistics = g_new(GArray *, experiment->layout->n_strata);
    for (size_t i = 0; i < experiment->layout->n_strata; i++)
        experiment->statistics[i] = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    if (alone)
        return g_steal_pointer(&experiment);

    if (!fl_protocol_check(point->evaluation, experiment->layout->schema, error))
        return NULL;
    for (size_t i = 0; i < point->n_detectors; i++)
        if (!add_contender(experiment, i, error))
            return NULL;
    return g_steal_pointer(&experiment);
}

void
fl_experiment_free(FlExperiment *experiment)
{
    if (!experiment)
        return;
    for (size_t i = 0; i < experiment->n_contenders; i++) {
        FlContender *contender = &experiment->contenders[i];
        for (FlSplit split = 0; split < FL_SPLITS; split++)
            fl_tally_free(contender->tallies[split]);
        fl_detector_free(contender->detector);
        g_free(contender->hops);
    }
    if (experiment->world) {
        for (size_t i = 0; i < experiment->layout->n_strata; i++)
            g_array_unref(experiment->statistics[i]);
        experiment->world_type->destroy(experiment->world);
    }
    g_free(experiment->statistics);
    g_free(experiment->contenders);
    fl_scenario_point_free(experiment->point);
    g_free(experiment);
}

/* The groups of the training split, or those of the other two. */
typedef struct {
    FlExperiment *experiment;
    GArray *groups; /* size_t */
} Selection;

static void
clear_selection(Selection *selection)
{
    g_array_unref(selection->groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, clear_selection)

static Selection
select_groups(FlExperiment *experiment, bool training)
{
    const FlWorldLayout *layout = experiment->layout;
    g_autofree size_t *order = g_new(size_t, layout->n_groups);
    FlRandom random = {fl_seed_derive(experiment->point->seed, "training order", 0)};
    fl_random_permutation(&random, order, layout->n_groups);
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < layout->n_groups; i++) {
        const size_t group = training ? order[i] : i;
        if ((layout->groups[group].split == FL_SPLIT_TRAINING) == training)
            g_array_append_val(groups, group);
    }
    return (Selection){experiment, groups};
}

static gboolean
generate(const Selection *selection, size_t index, const FlWorldSink *sink, GError **error)
{
    const FlExperiment *experiment = selection->experiment;
    return experiment->world_type->generate(
        experiment->world, g_array_index(selection->groups, size_t, index), sink, error);
}

static FlGroup
group_at(const Selection *selection, size_t index)
{
    return selection->experiment->layout->groups[g_array_index(selection->groups, size_t, index)];
}

typedef struct {
    FlExampleFunc func;
    void *data;
} Pupil;

static gboolean
hide_truth(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    const Pupil *pupil = listener;
    pupil->func(&episode->example, pupil->data);
    return TRUE;
}

static gboolean
visit_training_group(const void *source, size_t group, FlExampleFunc func, void *data,
                     GError **error)
{
    Pupil pupil = {func, data};
    return generate(source, group, &(FlWorldSink){.episode = hide_truth, .listener = &pupil},
                    error);
}

gboolean
fl_experiment_train(FlExperiment *experiment, size_t contender, const FlRunner *runner,
                    GError **error)
{
    g_auto(Selection) selection = select_groups(experiment, true);
    const FlTraining training = {selection.groups->len,
                                 visit_training_group,
                                 &selection,
                                 experiment->protocol.task,
                                 runner,
                                 NULL};
    if (fl_detector_fit(experiment->contenders[contender].detector, &training, error))
        return TRUE;
    g_prefix_error(error, "training %s: ", experiment->contenders[contender].name);
    return FALSE;
}

/* What one group yields. */
typedef struct {
    const FlExperiment *experiment;
    GPtrArray *tallies; /* one for each contender */
    GArray *statistics;
} Harvest;

static void
free_harvest(void *data)
{
    Harvest *harvest = data;
    g_ptr_array_unref(harvest->tallies);
    g_array_unref(harvest->statistics);
    g_free(harvest);
}

static gboolean
score_episode(void *listener, const FlEpisode *episode, GError **error)
{
    const Harvest *harvest = listener;
    const FlExperiment *experiment = harvest->experiment;
    const FlSeries *series = &episode->example.series;
    const uint64_t key = fl_seed_derive(0, episode->id, 0);
    g_autofree double *scores = g_new(double, series->n_rows * experiment->layout->schema->n_sites);
    for (size_t i = 0; i < experiment->n_contenders; i++) {
        const FlContender *contender = &experiment->contenders[i];
        if (!fl_detector_score(contender->detector, series, key, scores, error)) {
            g_prefix_error(error, "%s on %s: ", contender->name, episode->id);
            return FALSE;
        }
        fl_tally_add_episode(harvest->tallies->pdata[i], episode, scores);
    }
    return TRUE;
}

static void *
harvest_group(void *data, size_t index, GError **error)
{
    const FlExperiment *experiment = ((const Selection *)data)->experiment;
    const bool is_test = group_at(data, index).split == FL_SPLIT_TEST;
    Harvest *harvest = g_new(Harvest, 1);
    *harvest = (Harvest){experiment, g_ptr_array_new_with_free_func((GDestroyNotify)fl_tally_free),
                         g_array_new(FALSE, FALSE, sizeof(FlRatio))};
    for (size_t i = 0; i < experiment->n_contenders; i++)
        g_ptr_array_add(harvest->tallies,
                        fl_tally_new(&experiment->protocol, experiment->layout->schema));
    const FlWorldSink sink = {.episode = experiment->n_contenders ? score_episode : NULL,
                              .listener = harvest,
                              .healthy_only = !is_test,
                              .statistics = is_test ? harvest->statistics : NULL};
    generate(data, index, &sink, error);
    return harvest;
}

static gboolean
store_harvest(void *data, size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    const FlExperiment *experiment = ((const Selection *)data)->experiment;
    const Harvest *harvest = result;
    const FlGroup group = group_at(data, index);
    for (size_t i = 0; i < experiment->n_contenders; i++)
        fl_tally_append(experiment->contenders[i].tallies[group.split], harvest->tallies->pdata[i],
                        group.stratum);
    g_array_append_vals(experiment->statistics[group.stratum], harvest->statistics->data,
                        harvest->statistics->len);
    return TRUE;
}

static gboolean
reach_verdict(const FlWorldLayout *layout, FlContender *contender, GError **error)
{
    contender->hops = g_new(size_t, layout->schema->n_sites);
    for (size_t site = 0; site < layout->schema->n_sites; site++)
        contender->hops[site] = fl_detector_hops(contender->detector, site);
    contender->verdict = (FlVerdict){.test = contender->tallies[FL_SPLIT_TEST],
                                     .cost = fl_detector_cost(contender->detector),
                                     .hops = contender->hops};
    return fl_threshold_choose(contender->tallies[FL_SPLIT_VALIDATION], layout->more_healthy_data,
                               &contender->verdict.threshold, error);
}

gboolean
fl_experiment_judge(FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    g_auto(Selection) selection = select_groups(experiment, false);
    const FlBatch batch = {experiment->n_contenders ? "testing" : "simulating",
                           selection.groups->len,
                           harvest_group,
                           store_harvest,
                           free_harvest,
                           &selection};
    if (!fl_runner_run(runner, &batch, error))
        return FALSE;
    for (size_t i = 0; i < experiment->n_contenders; i++)
        if (!reach_verdict(experiment->layout, &experiment->contenders[i], error))
            return FALSE;
    return TRUE;
}

gboolean
fl_experiment_export(FlExperiment *experiment, FlWorldSink sink, GError **error)
{
    for (size_t group = 0; group < experiment->layout->n_groups; group++) {
        sink.statistics = experiment->statistics[experiment->layout->groups[group].stratum];
        if (!experiment->world_type->generate(experiment->world, group, &sink, error))
            return FALSE;
    }
    return TRUE;
}
