#include "detectors/forecast/forecast.h"

#include "core/error.h"
#include "detectors/forecast/choice.h"
#include "detectors/forecast/leak.h"

static const FlOption forecast_options[] = {{0}};

typedef struct {
    FlTime period;
    uint64_t seed;
    FlForecastChoice choice;
} Forecaster;

/* The numbers of a saved choice. */
enum {
    SAVED_LEAD,
    SAVED_FAVOURITE,
    SAVED_HAS_TREES,
    N_SAVED
};

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    if (!fl_schema_is_host(schema)) {
        fl_options_reject(options, NULL, error,
                          "forecast needs a world of hosts, such as memory or metrics");
        return NULL;
    }
    Forecaster *forecaster = g_new(Forecaster, 1);
    *forecaster = (Forecaster){schema->period, seed, {.favourite = FL_N_CANDIDATES}};
    return forecaster;
}

static void
destroy(void *model)
{
    Forecaster *forecaster = model;
    g_clear_pointer(&forecaster->choice.trees, fl_ensemble_free);
    g_free(forecaster);
}

static int64_t
rows_ahead(FlTime lead, FlTime period)
{
    return MAX(lead / period, 1);
}

static gboolean
fit(void *model, const FlTraining *training, GError **error)
{
    Forecaster *forecaster = model;
    return fl_forecast_choose(training, rows_ahead(training->task.horizon, forecaster->period),
                              forecaster->seed, &forecaster->choice, error);
}

static FlForecast
forecast_row(FlBlender *blender, FlEnsemble *trees, const FlSeries *series, int64_t row,
             int64_t lead)
{
    FlBlend blend;
    if (!fl_blender_forecast(blender, row, &blend))
        return (FlForecast){NAN, NAN, NAN};
    const float usual = blend.value + (trees ? fl_correction_of(trees, &blend) : 0);
    const FlPast past = fl_past_until(series, row);
    const float value = fmaxf(usual, fl_leak_forecast(&past, row + lead));
    /* A leak may stop, so the interval keeps its lower end. */
    const float low = usual - blend.below;
    const float high = value + blend.above;
    return (FlForecast){CLAMP(value, 0, 100), CLAMP(low, 0, 100), CLAMP(high, 0, 100)};
}

static void
forecast(const void *model, const FlSeries *series, size_t first, FlTime lead,
         FlForecast *forecasts)
{
    const FlForecastChoice *choice = &((const Forecaster *)model)->choice;
    const int64_t rows = rows_ahead(lead, series->period);
    const bool fitted = rows == choice->lead;
    g_autoptr(FlBlender) blender =
        fl_blender_new(series, first, rows, fitted ? choice->favourite : FL_N_CANDIDATES, fitted);
    for (size_t row = first; row < series->n_rows; row++)
        forecasts[row - first] =
            forecast_row(blender, fitted ? choice->trees : NULL, series, (int64_t)row, rows);
}

static void
save(const void *model, FlStore *store)
{
    const FlForecastChoice *choice = &((const Forecaster *)model)->choice;
    const int64_t saved[N_SAVED] = {choice->lead, choice->favourite, choice->trees != NULL};
    fl_store_put_array(store, "choice", FL_STORE_INT64, saved, N_SAVED);
    if (choice->trees)
        fl_ensemble_save(choice->trees, store);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    FlForecastChoice *choice = &((Forecaster *)model)->choice;
    int64_t saved[N_SAVED];
    if (!fl_store_get_array(store, "choice", FL_STORE_INT64, saved, N_SAVED, error))
        return FALSE;
    if (saved[SAVED_FAVOURITE] < 0 || saved[SAVED_FAVOURITE] > FL_N_CANDIDATES)
        return fl_fail(error, FL_ERROR_INPUT, "the model favours a forecast that does not exist");
    *choice = (FlForecastChoice){saved[SAVED_LEAD], (FlCandidate)saved[SAVED_FAVOURITE], NULL};
    if (!saved[SAVED_HAS_TREES])
        return TRUE;
    choice->trees = fl_ensemble_load(store, FL_N_CANDIDATES, error);
    return choice->trees != NULL;
}

/* The weighted sum and the trees; finding the candidates and their weights is not counted. */
static FlCost
cost(const void *model)
{
    const FlEnsemble *trees = ((const Forecaster *)model)->choice.trees;
    FlCost total = trees ? fl_ensemble_cost(trees) : (FlCost){0};
    total.units = 1;
    total.weights += FL_N_CANDIDATES;
    total.multiply_adds += FL_N_CANDIDATES;
    total.layers++;
    return total;
}

const FlDetectorType fl_forecast_detector = {
    .module = {"forecast", "blends seasonal and trend forecasts of a host by their recent errors",
               forecast_options},
    .abi = FL_DETECTOR_ABI,
    .create = create,
    .destroy = destroy,
    .fit = fit,
    .save = save,
    .load = load,
    .cost = cost,
    .forecast = forecast,
    .declare_needs = fl_needs_host_target,
};
