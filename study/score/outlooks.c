#include "study/score/outlooks.h"

#include <math.h>

#include "core/random.h"
#include "detectors/gaps.h"
#include "study/score/suitability.h"

/* A host is stale when it lags the newest one by more than both. */
enum {
    STALE_SECONDS = 3600,
    STALE_ROWS = 2,
};

typedef struct {
    FlOutlooks *list;
    const size_t *sources; /* the data's channel for each of the model's */
    FlCsvWriter *writer;
} Scoring;

typedef struct {
    FlHostStanding standing;
    double scores[]; /* for each row; NaN if it is unknown */
} Scored;

static void
free_scored(void *scored)
{
    fl_outlook_clear(&((Scored *)scored)->standing.outlook);
    g_free(scored);
}

static FlHostState
judge(const FlHostStanding *standing, double threshold)
{
    if (standing->outlook.runs_out != FL_NEVER)
        return FL_HOST_RUNS_OUT;
    if (standing->score >= threshold)
        return FL_HOST_FLAGGED;
    if (standing->outlook.earliest != FL_NEVER)
        return FL_HOST_AT_RISK;
    if (standing->is_stale)
        return FL_HOST_STALE;
    return standing->is_short || isnan(standing->score) ? FL_HOST_UNKNOWN : FL_HOST_FINE;
}

static gboolean
apply_detector(const FlDetector *detector, const FlSeries *series, Scored *scored, GError **error)
{
    if (!fl_detector_forecasts(detector))
        return fl_detector_score(detector, series, fl_seed_derive(0, scored->standing.id, 0),
                                 scored->scores, error);
    g_autofree FlForecast *at_horizon = g_new(FlForecast, series->n_rows);
    fl_detector_forecast(detector, series, 0, fl_detector_horizon(detector), at_horizon);
    for (size_t row = 0; row < series->n_rows; row++)
        scored->scores[row] = at_horizon[row].value;
    fl_outlook_forecast(&scored->standing.outlook, detector, series, at_horizon);
    return TRUE;
}

static void *
score_host(void *data, size_t index, GError **error)
{
    const Scoring *scoring = data;
    const FlOutlooks *list = scoring->list;
    const FlDetector *detector = list->model->detector;
    const FlHost *host = fl_hosts_host(list->hosts, index);
    FlSeries series = host->series;
    series.n_channels = list->model->schema->n_channels;
    g_autofree double *values =
        fl_suitability_arrange(&host->series, scoring->sources, series.n_channels);
    series.values = values;

    Scored *scored = g_malloc(sizeof *scored + series.n_rows * sizeof *scored->scores);
    FlHostStanding *standing = &scored->standing;
    *standing =
        (FlHostStanding){.id = host->id,
                         .history = (FlTime)series.n_rows * series.period,
                         .lacks_channels = !fl_needs_met_by(fl_detector_needs(detector), &series)};
    fl_outlook_init(&standing->outlook, &series);
    if (!standing->lacks_channels && !apply_detector(detector, &series, scored, error)) {
        g_prefix_error(error, "host %s: ", host->id);
        free_scored(scored);
        return NULL;
    }
    for (size_t row = 0; row < series.n_rows; row++) {
        if (standing->lacks_channels || scored->scores[row] == -HUGE_VAL)
            scored->scores[row] = (double)NAN;
    }
    standing->score = scored->scores[series.n_rows - 1];
    standing->is_short = standing->history < list->history_needed;
    standing->is_stale =
        list->newest - standing->outlook.now > MAX(STALE_SECONDS, STALE_ROWS * series.period);
    standing->state = judge(standing, list->model->threshold);
    return scored;
}

static gboolean
collect_host(void *data, size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    const Scoring *scoring = data;
    const FlSeries *series = &fl_hosts_host(scoring->list->hosts, index)->series;
    Scored *scored = result;
    for (size_t row = 0; row < series->n_rows; row++) {
        if (fl_row_is_blank(fl_series_row(series, row), series->n_channels))
            continue;
        fl_csv_put_text(scoring->writer, scored->standing.id);
        fl_csv_put_int(scoring->writer, fl_series_time(series, row));
        fl_csv_put_real(scoring->writer, scored->scores[row]);
        fl_csv_end_row(scoring->writer);
    }
    scoring->list->n_in_state[scored->standing.state]++;
    g_array_append_vals(scoring->list->standings, &scored->standing, 1);
    scored->standing.outlook = (FlOutlook){0};
    return TRUE;
}

static void
clear_standing(void *standing)
{
    fl_outlook_clear(&((FlHostStanding *)standing)->outlook);
}

/* The sort is stable, so equal hosts stay in the order of their ids. */
static int
compare_standings(const void *first, const void *second)
{
    const FlHostStanding *a = first;
    const FlHostStanding *b = second;
    if (a->state != b->state)
        return a->state < b->state ? -1 : 1;
    if (a->outlook.runs_out != b->outlook.runs_out)
        return a->outlook.runs_out < b->outlook.runs_out ? -1 : 1;
    if (a->outlook.earliest != b->outlook.earliest)
        return a->outlook.earliest < b->outlook.earliest ? -1 : 1;
    return fl_scores_compare(a->score, b->score);
}

static FlTime
find_newest(const FlHosts *hosts)
{
    FlTime newest = INT64_MIN;
    for (size_t i = 0; i < fl_hosts_count(hosts); i++) {
        const FlSeries *series = &fl_hosts_host(hosts, i)->series;
        newest = MAX(newest, fl_series_time(series, series->n_rows - 1));
    }
    return newest;
}

/* A forecaster may answer from a few rows, but they tell little about a day or its horizon. */
static FlTime
find_history_needed(const FlModel *model)
{
    const FlDetector *detector = model->detector;
    const FlTime read = (FlTime)fl_detector_cost(detector).history_rows * model->schema->period;
    const FlTime least = MAX(fl_detector_horizon(detector), FL_SECONDS_PER_DAY);
    return fl_detector_forecasts(detector) ? MAX(read, least) : read;
}

FlOutlooks *
fl_outlooks_new(const FlModel *model, const FlHosts *hosts, const FlRunner *runner,
                FlCsvWriter *scores, GError **error)
{
    g_autofree size_t *sources = fl_suitability_match(model, fl_hosts_schema(hosts), error);
    if (!sources)
        return NULL;
    g_autoptr(FlOutlooks) list = g_new(FlOutlooks, 1);
    *list = (FlOutlooks){model, hosts, find_history_needed(model), find_newest(hosts),
                         .standings = g_array_new(FALSE, FALSE, sizeof(FlHostStanding))};
    g_array_set_clear_func(list->standings, clear_standing);
    Scoring scoring = {list, sources, scores};
    const FlBatch batch = {"scoring",    fl_hosts_count(hosts), score_host,
                           collect_host, free_scored,           &scoring};
    if (!fl_runner_run(runner, &batch, error))
        return NULL;
    g_array_sort(list->standings, compare_standings);
    return g_steal_pointer(&list);
}

void
fl_outlooks_free(FlOutlooks *list)
{
    if (list)
        g_array_unref(list->standings);
    g_free(list);
}

const char *
fl_host_state_name(FlHostState state)
{
    static const char *const names[FL_N_HOST_STATES] = {
        [FL_HOST_RUNS_OUT] = "runs_out", [FL_HOST_FLAGGED] = "flagged",
        [FL_HOST_AT_RISK] = "at_risk",   [FL_HOST_STALE] = "stale",
        [FL_HOST_UNKNOWN] = "unknown",   [FL_HOST_FINE] = "fine"};
    return names[state];
}
