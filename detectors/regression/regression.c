#include "detectors/regression/regression.h"

#include "core/error.h"
#include "detectors/pipeline.h"
#include "detectors/regression/features.h"
#include "detectors/regression/pairs.h"
#include "detectors/stages/stages.h"
#include "learn/classic.h"

static const FlOption sample_options[] = {
    {"window", FL_OPTION_INT, "1", "how much the learner sees at once", "rows", .min = 1,
     .max = 1024},
    {"max_windows", FL_OPTION_INT, "50000", "most windows to learn from, drawn at random",
     .min = 100, .max = 1e7},
    {0},
};

static const FlOption regression_options[] = {
    {"stages", FL_OPTION_MODULE, "(\"repair\", \"minmax\")", "transforms of the rows, in order",
     .list = true, .modules = fl_stage_modules},
    {"learner", FL_OPTION_MODULE, "boosting", "what estimates the target from a window",
     .modules = fl_learner_modules},
    {.type = FL_OPTION_INCLUDE, .table = sample_options},
    {0},
};

static const FlOption xgboost_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_repair_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_svm_rfe_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_boosting_options},
    {.type = FL_OPTION_INCLUDE, .table = sample_options},
    {"learning_rate", FL_OPTION_DEFAULT, .fallback = "0.1"},
    {"min_gain", FL_OPTION_DEFAULT, .fallback = "1"},
    {"depth", FL_OPTION_DEFAULT, .fallback = "10"},
    {"leaf_weight", FL_OPTION_DEFAULT, .fallback = "6"},
    {"row_share", FL_OPTION_DEFAULT, .fallback = "1"},
    {"input_share", FL_OPTION_DEFAULT, .fallback = "1"},
    {0},
};

enum {
    BLOCK_SAMPLES = 256,
    MOST_GIBIBYTES = 2,
};

typedef struct {
    FlChain *chain;
    size_t max_windows;
    uint64_t seed;
    FlTime period, horizon;
} Regression;

static void *
regression_new(FlRecipe recipe, const FlOptions *options, const FlSchema *schema, uint64_t seed,
               GError **error)
{
    if (!fl_schema_is_host(schema)) {
        fl_options_reject(options, NULL, error,
                          "%s forecasts a host's memory, and this world has no hosts; choose the "
                          "world \"memory\" or \"metrics\", or the detector \"pipeline\"",
                          fl_options_module(options)->name);
        return NULL;
    }
    recipe.regression = true;
    g_autoptr(FlChain) chain =
        fl_chain_new(&recipe, schema, (size_t)fl_options_int(options, "window"), 1, error);
    if (!chain)
        return NULL;
    const size_t max_windows = (size_t)fl_options_int(options, "max_windows");
    const double gibibytes =
        (double)max_windows * (double)(fl_chain_sample_size(chain) * sizeof(float)) / 0x1p30;
    if (gibibytes > MOST_GIBIBYTES) {
        fl_options_reject(options, "max_windows", error,
                          "the windows would take %.1f GiB, and the limit is %d; choose fewer, or "
                          "a shorter window",
                          gibibytes, MOST_GIBIBYTES);
        return NULL;
    }
    Regression *regression = g_new(Regression, 1);
    *regression = (Regression){g_steal_pointer(&chain), max_windows, seed, schema->period};
    return regression;
}

static void *
create_regression(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    g_autofree FlRecipe *recipe = fl_recipe_new(options);
    return regression_new(*recipe, options, schema, seed, error);
}

static void *
create_xgboost(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const FlStageChoice stages[] = {{&fl_repair_stage, options}, {&fl_svm_rfe_stage, options}};
    return regression_new((FlRecipe){G_N_ELEMENTS(stages), stages, &fl_boosting_learner, options},
                          options, schema, seed, error);
}

static void
destroy(void *model)
{
    fl_chain_free(((Regression *)model)->chain);
    g_free(model);
}

static gboolean
fit(void *model, const FlTraining *training, GError **error)
{
    Regression *regression = model;
    regression->horizon = training->task.horizon;
    if (regression->horizon < regression->period)
        return fl_fail(error, FL_ERROR_INPUT,
                       "the horizon is shorter than the %" G_GINT64_FORMAT
                       " s from one row to the next; raise evaluation.horizon",
                       regression->period);
    return fl_pairs_fit(regression->chain, training, regression->max_windows, regression->seed,
                        error);
}

static void
forecast(const void *model, const FlSeries *series, size_t first, FlTime lead,
         FlForecast *forecasts)
{
    const Regression *regression = model;
    for (size_t row = first; row < series->n_rows; row++)
        forecasts[row - first] = (FlForecast){NAN, NAN, NAN};
    if (lead != regression->horizon)
        return;
    g_auto(FlFeatures) features = fl_features_make(regression->chain, series);
    const size_t size = fl_chain_sample_size(regression->chain);
    g_autofree float *inputs = g_new(float, (size * BLOCK_SAMPLES));
    for (size_t row = first; row < series->n_rows;) {
        FlWindow items[BLOCK_SAMPLES];
        FlForecast *places[BLOCK_SAMPLES];
        size_t count = 0;
        for (; row < series->n_rows && count < BLOCK_SAMPLES; row++) {
            if (!fl_target_is_known(series, row))
                continue;
            items[count] = (FlWindow){inputs + count * size};
            fl_features_copy(&features, row, items[count].inputs);
            places[count++] = &forecasts[row - first];
        }
        float values[BLOCK_SAMPLES];
        fl_chain_score_samples(regression->chain, &(FlWindows){.count = count, .items = items},
                               values);
        for (size_t i = 0; i < count; i++)
            places[i]->value = (double)CLAMP(values[i], 0, 100);
    }
}

static void
save(const void *model, FlStore *store)
{
    const Regression *regression = model;
    fl_store_put_array(store, "fitted_lead", FL_STORE_INT64, &regression->horizon, 1);
    fl_chain_save(regression->chain, store);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Regression *regression = model;
    return fl_store_get_array(store, "fitted_lead", FL_STORE_INT64, &regression->horizon, 1,
                              error) &&
           fl_chain_load(regression->chain, store, error);
}

static FlCost
cost(const void *model)
{
    const FlChain *chain = ((const Regression *)model)->chain;
    FlCost total = fl_chain_cost(chain);
    total.units = 1;
    total.history_rows = fl_chain_history(chain) + 1;
    return total;
}

#define REGRESSION_ENTRIES                                                                         \
    .abi = FL_DETECTOR_ABI, .destroy = destroy, .fit = fit, .forecast = forecast, .save = save,    \
    .load = load, .cost = cost

const FlDetectorType fl_regression_detector = {
    .module = {"regression", "forecasts a host's memory with any stages, a window and any learner",
               regression_options},
    .create = create_regression,
    REGRESSION_ENTRIES,
};

const FlDetectorType fl_xgboost_detector = {
    .module = {"xgboost", "forecasts a host's memory with repair, SVM-RFE and boosted trees",
               xgboost_options},
    .create = create_xgboost,
    REGRESSION_ENTRIES,
};
