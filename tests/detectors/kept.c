/* The models in tests/data/models, which every release must go on reading; see the README there. */
#include "core/model_file.h"
#include "detectors/model.h"
#include "detectors/stage.h"
#include "tests/detectors/fleet.h"
#include "tests/detectors/host_source.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

#define FOLDER FL_SOURCE_DIR "/tests/data/models/"
#define PIPELINE(stages, learner)                                                                  \
    "type = \"pipeline\"; stages = (" stages "); learner = " learner ";"
#define REDUCE(type) "\"log\", { type = \"" type "\"; dimensions = 3; }"

enum {
    N_ROWS = 24
};

typedef enum {
    ON_FLEET,
    ON_MESH,
    ON_HOSTS,
} World;

/* How each was trained. */
static const struct {
    const char *name, *settings;
    World world;
} kept[] = {
    {"random", "type = \"random\";"},
    {"watchdog", "type = \"watchdog\";", ON_MESH},
    {"ann", "type = \"ann\"; hidden = 3;", ON_MESH},
    {"threshold", "type = \"threshold\";"},
    {"growth", "type = \"threshold\"; rule = \"growth\"; alarms = 2; within = 3;"},
    {"vendor", "type = \"threshold\"; rule = \"vendor\";"},
    {"gal", "type = \"gal\"; hidden = [3, 2]; epochs = 4; learning_rate = 0.02;"
            "autoencoder = { dimensions = 3; learning_rate = 0.01; };"},
    {"double_round", "type = \"double_round\"; learner = { trees = 4; depth = 3; };"},
    {"mlp", PIPELINE("\"sentinel\", \"minmax\"", "{ type = \"mlp\"; hidden = [3, 2]; }"), ON_MESH},
    {"logistic", PIPELINE(REDUCE("pca"), "\"logistic\"") "window = 2;"},
    {"svm", PIPELINE(REDUCE("svd"), "\"svm\"")},
    {"tree", PIPELINE(REDUCE("fa"), "{ type = \"tree\"; depth = 4; }")},
    {"forest", PIPELINE("\"differences\"", "{ type = \"forest\"; trees = 4; depth = 3; }")},
    {"boosting",
     PIPELINE("{ type = \"select\"; keep = 3; }", "{ type = \"boosting\"; trees = 4; }")},
    {"svm_rfe",
     PIPELINE("\"repair\", { type = \"merge\"; rows = 2; }, { type = \"svm_rfe\"; keep = 3; }",
              "\"logistic\"")},
    {"gru", PIPELINE("\"minmax\", { type = \"gruae\"; dimensions = 3; }",
                     "{ type = \"gru\"; hidden = 3; epochs = 4; }") "window = 2;"},
    {"lstm", PIPELINE("\"minmax\"", "{ type = \"lstm\"; hidden = 3; epochs = 4; }") "window = 2;"},
    {"last_value", "type = \"last_value\";", ON_HOSTS},
    {"seasonal", "type = \"seasonal\";", ON_HOSTS},
    {"weekly", "type = \"weekly\";", ON_HOSTS},
    {"forecast", "type = \"forecast\";", ON_HOSTS},
    {"regression",
     "type = \"regression\"; stages = (\"repair\", \"merge\", \"minmax\", { type = \"svm_rfe\"; "
     "keep = 2; });"
     "learner = { type = \"forest\"; trees = 3; depth = 4; }; window = 2;",
     ON_HOSTS},
    {"xgboost", "type = \"xgboost\"; keep = 2; trees = 4; depth = 3;", ON_HOSTS},
};

/* The kept scores belong to these values, so they must never change. */
static double
fixed_value(const char *channel, size_t index, size_t row)
{
    const double ripple = (double)((row * 7 + index * 3) % 5);
    const double errors = row < 12 ? 0 : 9 * (double)((row - 11) * (row - 11));
    if (g_str_has_prefix(channel, "blocked"))
        return row >= 12 && index % 2;
    if (!g_str_has_prefix(channel, "smart_"))
        return ripple;
    if (row == 9 || (row + index) % 11 == 10 || strstr(channel, "_188_"))
        return NAN;
    if (g_str_has_prefix(channel, "smart_5_"))
        return strstr(channel, "raw") ? errors : 100 - errors / 20;
    if (g_str_has_prefix(channel, "smart_194_"))
        return strstr(channel, "raw") ? 30 + ripple : 70 - ripple;
    return strstr(channel, "raw") ? 500 + 24 * (double)row : 100;
}

/* The forecast, low and high from each of eight origins: first for the horizon, then for other
 * leads. -INFINITY stands for none. */
static const double *
fixed_forecasts(const FlDetector *detector)
{
    static const FlTime horizons[N_ROWS / 3] = {1, 1, 1, 1, 1, 3, 24, 168};
    double *scores = test_keep(g_new(double, N_ROWS));
    FlSeries series = host_series(7);
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++, series.n_rows -= 37) {
        FlForecast made;
        fl_detector_forecast(detector, &series, series.n_rows - 1, horizons[i] * HOST_HORIZON,
                             &made);
        scores[3 * i] = fmax(made.value, -HUGE_VAL);
        scores[3 * i + 1] = fmax(made.low, -HUGE_VAL);
        scores[3 * i + 2] = fmax(made.high, -HUGE_VAL);
    }
    return scores;
}

static const double *
fixed_scores(const FlDetector *detector)
{
    if (fl_detector_forecasts(detector))
        return fixed_forecasts(detector);
    const FlSchema *schema = fl_detector_setup(detector).schema;
    const size_t width = schema->n_channels;
    g_autofree double *values = g_new(double, (N_ROWS * width));
    for (size_t i = 0; i < N_ROWS * width; i++)
        values[i] = fixed_value(schema->channels[i % width].name, i % width, i / width);
    return source_scores(detector, &(FlSeries){0, schema->period, N_ROWS, width, 0, values}, 1);
}

static const char *
kept_path(size_t index, const char *ending)
{
    return test_keep(g_strconcat(FOLDER, kept[index].name, ending, NULL));
}

static void
train_and_keep(size_t index)
{
    g_autoptr(GError) error = NULL;
    const World world = kept[index].world;
    g_autoptr(FlSchema) schema = world == ON_MESH    ? source_schema(2, 1)
                                 : world == ON_HOSTS ? host_schema()
                                                     : fleet_schema();
    g_autoptr(FlOptions) options = source_options(kept[index].settings);
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE_OK(detector, error);
    REQUIRE_OK(world == ON_MESH    ? source_fit(detector, &(Source){schema, 120}, 1, &error)
               : world == ON_HOSTS ? host_fit(detector, 3, 1, &error)
                                   : fleet_fit(detector, &(Fleet){300}, 1, NULL, &error),
               error);
    const double *scores = fixed_scores(detector);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < N_ROWS * schema->n_sites; i++)
        g_string_append_printf(text, "%.9g%c", scores[i], (i + 1) % schema->n_sites ? ' ' : '\n');
    REQUIRE(g_file_set_contents(kept_path(index, ".scores"), text->str, -1, NULL));
    REQUIRE(fl_model_save(kept_path(index, ".model"), detector, kept[index].name, 0.5, NULL));
}

static FlModel *
load(const char *path)
{
    g_autoptr(GError) error = NULL;
    FlModel *model = fl_model_load(path, &error);
    REQUIRE_OK(model, error);
    return model;
}

static FlModel *
load_kept(size_t index)
{
    const char *path = kept_path(index, ".model");
    if (g_getenv("FAULTLAB_KEEP_MODELS") && !g_file_test(path, G_FILE_TEST_EXISTS))
        train_and_keep(index);
    return load(path);
}

/* Processors round single-precision sums differently, hence the tolerance. */
static void
check_scores(const FlModel *model, size_t index)
{
    const double *scores = fixed_scores(model->detector);
    char *next = (char *)test_read(kept_path(index, ".scores"));
    bool varies = false;
    double first = -HUGE_VAL;
    const size_t count = N_ROWS * model->schema->n_sites;
    for (size_t i = 0; i < count; i++) {
        const double expected = g_ascii_strtod(next, &next);
        CHECK_THAT(scores[i] == expected ||
                       fabs(scores[i] - expected) < 1e-4 * (1 + fabs(scores[i])),
                   "%s: score %zu is %.9g, not %.9g", model->name, i, scores[i], expected);
        first = isfinite(first) ? first : expected;
        varies |= isfinite(expected) && expected != first;
    }
    CHECK_THAT(varies, "%s gives one score only, which proves little", model->name);
}

TEST(kept_models_score_as_they_did)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        g_autoptr(FlModel) model = load_kept(i);
        CHECK_TEXT(model->name, kept[i].name);
        CHECK_EQUAL(model->threshold, 0.5);
        check_scores(model, i);
    }
}

TEST(kept_models_are_read_whole_and_written_to_the_same_bytes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        g_autoptr(FlModel) model = load_kept(i);
        const char *path = kept_path(i, ".model");
        g_autoptr(FlStore) store = fl_model_file_read(path, NULL);
        g_autoptr(FlStore) fitted = fl_store_new();
        fl_detector_save(model->detector, fitted);
        fl_store_put_child(store, "fitted", 0, fitted);
        REQUIRE(fl_model_file_write(test_path("again"), store, NULL));
        g_autoptr(GMappedFile) old = g_mapped_file_new(path, FALSE, NULL);
        g_autoptr(GMappedFile) again = g_mapped_file_new(test_path("again"), FALSE, NULL);
        g_autoptr(GBytes) old_bytes = g_mapped_file_get_bytes(old);
        g_autoptr(GBytes) new_bytes = g_mapped_file_get_bytes(again);
        CHECK_THAT(g_bytes_equal(old_bytes, new_bytes), "%s changed", path);
    }
}

TEST(every_detector_stage_and_learner_has_a_kept_model)
{
    g_autoptr(GString) settings = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        g_autoptr(FlModel) model = load_kept(i);
        g_string_append(settings, test_keep(fl_options_format(model->settings)));
    }
    const FlModule *const *registries[] = {fl_detector_modules, fl_stage_modules,
                                           fl_learner_modules};
    for (size_t i = 0; i < G_N_ELEMENTS(registries); i++) {
        for (const FlModule *const *module = registries[i]; *module; module++) {
            g_autofree char *choice = g_strdup_printf("type = \"%s\"", (*module)->name);
            CHECK_THAT(strstr(settings->str, choice), "no kept model has %s; see %sREADME.md",
                       choice, FOLDER);
        }
    }
}

/* To a later release, today's file lacks options and names other defaults. */
TEST(a_rule_keeps_its_attributes_whatever_the_defaults)
{
    size_t index = 0;
    while (!g_str_equal(kept[index].name, "vendor"))
        index++;
    g_autoptr(FlStore) store = fl_model_file_read(kept_path(index, ".model"), NULL);
    REQUIRE(store);
    fl_store_put_text(store, "settings",
                      "detector = { type = \"threshold\"; rule = \"vendor\";"
                      "attributes = [194]; thresholds = 50; };");
    REQUIRE(fl_model_file_write(test_path("later.model"), store, NULL));
    g_autoptr(FlModel) model = load(test_path("later.model"));
    check_scores(model, index);
    CHECK_TEXT(fl_detector_needs(model->detector)->channels, "1000000000");
}
