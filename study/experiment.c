#include "study/experiment.h"

#include "core/date.h"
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
    if (!layout->has_faults && fl_detector_learns(detector) && !fl_detector_forecasts(detector))
        return fl_options_reject(
            options, NULL, error,
            "it learns from faults, and this world has none; %s, or name only rules as detectors",
            layout->more_faults);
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
start_trial(FlExperiment *experiment, FlContender *contender, GError **error)
{
    const size_t index = contender->index;
    const FlScenarioPoint *point = experiment->point;
    const FlSchema *schema = experiment->layout->schema;
    const uint64_t seed = fl_seed_derive(fl_seed_derive(point->seed, "detectors", 0),
                                         point->names[index], experiment->splits.fold);
    FlTrial *trial = fl_experiment_trial(experiment, contender);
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
        if (!start_trial(experiment, &experiment->contenders[i], error))
            return FALSE;
    return TRUE;
}

static void
clear_contender(FlContender *contender)
{
    clear_trial(&contender->first);
    clear_trial(&contender->later);
    fl_tally_free(contender->test);
    g_clear_pointer(&contender->errors, fl_errors_free);
    g_array_unref(contender->journal);
    g_free(contender->name);
    g_free(contender->hops);
}

static gboolean
add_contender(FlExperiment *experiment, size_t index, GError **error)
{
    FlContender *contender = &experiment->contenders[experiment->n_contenders++];
    *contender =
        (FlContender){.index = index,
                      .name = g_strconcat(experiment->point->names[index],
                                          experiment->splits.is_noise ? "-noise" : "",
                                          fl_experiment_leaks(experiment) ? "-leaky" : "", NULL),
                      .journal = fl_journal_new(),
                      .test = fl_tally_new(&experiment->protocol, experiment->layout->schema)};
    if (!start_trial(experiment, contender, error))
        return FALSE;
    if (fl_detector_forecasts(contender->first.detector))
        contender->errors = fl_errors_new(&experiment->protocol);
    else if (!experiment->judges_alarms) /* as `random`, which is left with nothing to do */
        clear_contender(&experiment->contenders[--experiment->n_contenders]);
    return TRUE;
}

static gboolean
read_protocol(FlExperiment *experiment, GError **error)
{
    const FlOptions *options = experiment->point->evaluation;
    switch (experiment->world_type->task) {
    case FL_TASK_PREDICT:
        return fl_protocol_read_fleet(options, &experiment->protocol, error);
    case FL_TASK_FORECAST:
        return fl_protocol_read_host(options, experiment->horizon_index, &experiment->protocol,
                                     error);
    case FL_TASK_DETECT:
        experiment->protocol = fl_protocol_read(options);
    }
    return TRUE;
}

/* Fits the protocol and the splits to the world. */
static gboolean
settle_rules(FlExperiment *experiment, GError **error)
{
    const FlOptions *options = experiment->point->evaluation;
    const FlWorldLayout *layout = experiment->layout;
    const uint64_t seed = experiment->point->seed;
    FlProtocol *protocol = &experiment->protocol;
    FlSplits *splits = &experiment->splits;
    protocol->healthy_weight = layout->healthy_weight;
    protocol->has_dates = layout->has_dates;
    experiment->judges_alarms = protocol->task.kind != FL_TASK_FORECAST || layout->has_faults;
    if (protocol->task.kind == FL_TASK_DETECT)
        return fl_protocol_check(options, layout->schema, error);
    if (protocol->task.kind == FL_TASK_PREDICT)
        return fl_splits_read(splits, options, seed, error) &&
               fl_splits_lay_out(splits, options, layout->span, protocol->task.horizon, error);
    const double share = layout->has_faults ? 1 : 1 - fl_options_real(options, "test");
    const double days = (double)(layout->span.until - layout->span.after) / FL_SECONDS_PER_DAY;
    if (share * days * FL_SECONDS_PER_DAY <= (double)protocol->task.horizon)
        return fl_options_reject(options, "horizon", error,
                                 "the history of %.3g days is too short for a horizon of %s; "
                                 "shorten the horizon, or %s",
                                 days, fl_experiment_horizon(experiment),
                                 layout->more_healthy_data);
    return fl_protocol_check_host(protocol, options, layout->schema, error) &&
           fl_splits_read_hosts(splits, options, seed, layout->has_faults, protocol->task.horizon,
                                error);
}

const char *
fl_experiment_horizon(const FlExperiment *experiment)
{
    return experiment->n_horizons ? fl_options_text_at(experiment->point->evaluation, "horizon",
                                                       experiment->horizon_index)
                                  : NULL;
}

static void
clear_contenders(FlExperiment *experiment)
{
    while (experiment->n_contenders > 0)
        clear_contender(&experiment->contenders[--experiment->n_contenders]);
}

gboolean
fl_experiment_restart(FlExperiment *experiment, size_t horizon_index, GError **error)
{
    clear_contenders(experiment);
    for (size_t i = 0; i < experiment->layout->n_strata; i++)
        g_array_set_size(experiment->statistics[i], 0);
    experiment->horizon_index = horizon_index;
    if (!read_protocol(experiment, error) || !settle_rules(experiment, error))
        return FALSE;
    for (size_t i = 0; i < experiment->point->n_detectors; i++)
        if (!add_contender(experiment, i, error))
            return FALSE;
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
    if (!read_protocol(experiment, error))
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

    if (experiment->world_type->task == FL_TASK_FORECAST)
        experiment->n_horizons = fl_options_count(point->evaluation, "horizon");
    /* Backwards, which checks every horizon and ends at the first. */
    for (size_t horizon = MAX(experiment->n_horizons, 1); horizon-- > 0;)
        if (!fl_experiment_restart(experiment, horizon, error))
            return NULL;
    return g_steal_pointer(&experiment);
}

void
fl_experiment_free(FlExperiment *experiment)
{
    if (!experiment)
        return;
    clear_contenders(experiment);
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
