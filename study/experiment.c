#include "study/experiment.h"

#include "core/random.h"

bool
fl_experiment_leaks(const FlExperiment *experiment)
{
    return experiment->protocol.task.whole_history || experiment->splits.rule == FL_SPLIT_BY_ROW;
}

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

static void
clear_trial(FlTrial *trial)
{
    g_clear_pointer(&trial->detector, fl_detector_free);
    g_clear_pointer(&trial->alignment, g_array_unref);
    g_clear_pointer(&trial->validation, fl_tally_free);
}

static gboolean
start_trial(FlExperiment *experiment, size_t index, GError **error)
{
    const FlScenarioPoint *point = experiment->point;
    const FlSchema *schema = experiment->layout->schema;
    const uint64_t seed = fl_seed_derive(fl_seed_derive(point->seed, "detectors", 0),
                                         point->names[index], experiment->splits.fold);
    FlTrial *trial = fl_experiment_trial(experiment, &experiment->contenders[index]);
    clear_trial(trial);
    trial->validation = fl_tally_new(&experiment->protocol, schema);
    trial->detector = fl_detector_new(point->detectors[index], schema, seed, error);
    return trial->detector &&
           check_match(experiment->layout, trial->detector, point->detectors[index], error);
}

gboolean
fl_experiment_next_fold(FlExperiment *experiment, GError **error)
{
    experiment->splits.fold++;
    for (size_t i = 0; i < experiment->n_contenders; i++)
        if (!start_trial(experiment, i, error))
            return FALSE;
    return TRUE;
}

static gboolean
add_contender(FlExperiment *experiment, size_t index, GError **error)
{
    experiment->contenders[experiment->n_contenders++] =
        (FlContender){.name = g_strconcat(experiment->point->names[index],
                                          experiment->splits.is_noise ? "-noise" : "",
                                          fl_experiment_leaks(experiment) ? "-leaky" : "", NULL),
                      .journal = fl_journal_new(),
                      .test = fl_tally_new(&experiment->protocol, experiment->layout->schema)};
    return start_trial(experiment, index, error);
}

static gboolean
read_evaluation(FlExperiment *experiment, GError **error)
{
    const FlScenarioPoint *point = experiment->point;
    if (experiment->world_type->task == FL_TASK_PREDICT)
        return fl_protocol_read_fleet(point->evaluation, &experiment->protocol, error) &&
               fl_splits_read(&experiment->splits, point->evaluation, point->seed, error);
    experiment->protocol = fl_protocol_read(point->evaluation);
    return TRUE;
}

FlExperiment *
fl_experiment_new(FlScenarioPoint *point, bool alone, bool logs_packets, const FlRunner *runner,
                  GError **error)
{
    g_autoptr(FlExperiment) experiment = g_new(FlExperiment, 1);
    *experiment = (FlExperiment){.point = point,
                                 .world_type = (const FlWorldType *)fl_options_module(point->world),
                                 .splits = {.n_folds = 1},
                                 .contenders = g_new0(FlContender, point->n_detectors)};
    if (!read_evaluation(experiment, error))
        return NULL;
    const FlWorldContext context = {point->seed, experiment->protocol.task, alone, logs_packets,
                                    runner};
    experiment->world = experiment->world_type->create(point->world, &context, error);
    if (!experiment->world)
        return NULL;
    experiment->layout = experiment->world_type->layout(experiment->world);
    experiment->statistics = g_new(GArray *, experiment->layout->n_strata);
    for (size_t i = 0; i < experiment->layout->n_strata; i++)
        experiment->statistics[i] = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    if (alone)
        return g_steal_pointer(&experiment);

    experiment->protocol.healthy_weight = experiment->layout->healthy_weight;
    experiment->protocol.has_dates = experiment->layout->has_dates;
    if (experiment->world_type->task == FL_TASK_DETECT
            ? !fl_protocol_check(point->evaluation, experiment->layout->schema, error)
            : !fl_splits_lay_out(&experiment->splits, point->evaluation, experiment->layout->span,
                                 experiment->protocol.task.horizon, error))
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
        clear_trial(&contender->first);
        clear_trial(&contender->later);
        fl_tally_free(contender->test);
        g_array_unref(contender->journal);
        g_free(contender->name);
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
