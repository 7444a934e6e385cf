#include "detectors/forecast/choice.h"

#include "core/error.h"

enum {
    MAX_HOSTS = 12, /* of those that have a long enough history */
    MAX_OUTCOMES = 24000,
    MIN_PAIRS = 12,
    MIN_TREE_OUTCOMES = 500,
    MIN_TREE_LEADS = 10, /* forecasts within one lead of each other tell much the same */
    VALIDATION_PERCENT = 25,
};

/* Of the blend's error: a smaller gain on validation data is too often luck. */
static const double winning_share = 0.99;

typedef struct {
    int64_t lead;
    size_t per_host, n_hosts;
    size_t n_pairs, n_learning_rows;
    FlTime longest; /* history, in seconds */
    GArray *learning, *validation;
} Outcomes;

static bool
is_usable(const FlSeries *series, size_t row, size_t lead)
{
    return row + lead >= series->n_context_rows && !fl_series_is_foreign(series, row + lead) &&
           !isnan(fl_series_row(series, row)[FL_HOST_TARGET]) &&
           !isnan(fl_series_row(series, row + lead)[FL_HOST_TARGET]);
}

static void
add_host(const FlExample *example, void *data)
{
    Outcomes *outcomes = data;
    const FlSeries *series = &example->series;
    const size_t lead = (size_t)outcomes->lead;
    outcomes->longest = MAX(outcomes->longest, (FlTime)series->n_rows * series->period);
    if (series->n_rows <= lead)
        return;
    outcomes->n_hosts++;
    const size_t n_origins = series->n_rows - lead;
    const size_t boundary = n_origins - n_origins * VALIDATION_PERCENT / 100;
    /* No forecast that is learnt from may come true after validation has begun. */
    const size_t learning_end = boundary - MIN(lead, boundary);
    outcomes->n_learning_rows += learning_end;
    size_t step = n_origins / outcomes->per_host + 1;
    while (step % 2 == 0 || step % 3 == 0) /* to meet every time of day */
        step++;
    g_autoptr(FlBlender) blender = fl_blender_new(series, 0, outcomes->lead, FL_N_CANDIDATES, true);
    for (size_t row = 0; row < n_origins; row++) {
        if (!is_usable(series, row, lead))
            continue;
        outcomes->n_pairs++;
        FlOutcome outcome = {.actual = (float)fl_series_row(series, row + lead)[FL_HOST_TARGET]};
        if (row % step == 0 && (row < learning_end || row >= boundary) &&
            fl_blender_forecast(blender, (int64_t)row, &outcome.blend))
            g_array_append_val(row < boundary ? outcomes->learning : outcomes->validation, outcome);
    }
}

static gboolean
gather(const FlTraining *training, Outcomes *outcomes, GError **error)
{
    for (size_t group = 0; group < training->n_groups && outcomes->n_hosts < MAX_HOSTS; group++)
        if (!training->visit(training->source, group, add_host, outcomes, error))
            return FALSE;
    if (outcomes->n_pairs >= MIN_PAIRS)
        return TRUE;
    const double hour = 3600;
    return fl_fail(error, FL_ERROR_INPUT,
                   "the history is too short to forecast %g h ahead: training has at most %g h of "
                   "a host, with %zu pairs of readings that far apart, and needs %d; give more "
                   "history or a shorter horizon",
                   (double)training->task.horizon / hour, (double)outcomes->longest / hour,
                   outcomes->n_pairs, MIN_PAIRS);
}

/* Keeps the winner in `choice`, which comes with the trees if there are any. */
static void
validate(const GArray *validation, FlForecastChoice *choice)
{
    double blended = 0;
    double corrected = 0;
    double naive[FL_N_NAIVE_CANDIDATES] = {0};
    for (size_t i = 0; i < validation->len; i++) {
        const FlOutcome *outcome = &g_array_index(validation, FlOutcome, i);
        const float miss = outcome->actual - outcome->blend.value;
        blended += (double)fabsf(miss);
        corrected += (double)fabsf(
            miss - (choice->trees ? fl_correction_of(choice->trees, &outcome->blend) : 0));
        for (size_t k = 0; k < FL_N_NAIVE_CANDIDATES; k++)
            naive[k] += (double)fabsf(outcome->actual - outcome->blend.candidates.of[k]);
    }
    double best = MIN(corrected, winning_share * blended);
    for (FlCandidate k = 0; k < FL_N_NAIVE_CANDIDATES; k++) {
        if (naive[k] < best) {
            best = naive[k];
            choice->favourite = k;
        }
    }
    if (best < corrected || corrected >= winning_share * blended)
        g_clear_pointer(&choice->trees, fl_ensemble_free);
}

gboolean
fl_forecast_choose(const FlTraining *training, int64_t lead, uint64_t seed,
                   FlForecastChoice *choice, GError **error)
{
    g_autoptr(GArray) learning = g_array_new(FALSE, FALSE, sizeof(FlOutcome));
    g_autoptr(GArray) validation = g_array_new(FALSE, FALSE, sizeof(FlOutcome));
    Outcomes outcomes = {lead, MAX_OUTCOMES / CLAMP(training->n_groups, 1, MAX_HOSTS),
                         .learning = learning, .validation = validation};
    if (!gather(training, &outcomes, error))
        return FALSE;
    *choice = (FlForecastChoice){lead, FL_N_CANDIDATES, NULL};
    if (learning->len >= MIN_TREE_OUTCOMES &&
        outcomes.n_learning_rows >= MIN_TREE_LEADS * (size_t)lead) {
        choice->trees =
            fl_correction_fit(&g_array_index(learning, FlOutcome, 0), learning->len, seed, error);
        if (!choice->trees)
            return FALSE;
    }
    validate(validation, choice);
    return TRUE;
}
