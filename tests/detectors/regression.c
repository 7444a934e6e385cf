/* The forecasters that are chains, and the stages for gaps. */
#include "detectors/stages/stages.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"
#include "tests/learn/planted.h"

enum {
    PERIOD = 600,
    AHEAD = 6,
    HORIZON = AHEAD * PERIOD,
    N_ROWS = 1200,
    WIDTH = 4,
    HERALD = 2, /* the channel that tells what the target will be */
};

static const char *const recipes[] = {
    "type = \"xgboost\"; keep = 2; trees = 50;",
    "type = \"regression\"; stages = (\"minmax\", \"differences\"); learner = \"svm\"; "
    "max_windows = 500;",
    "type = \"regression\"; window = 3; learner = { type = \"lstm\"; hidden = 8; dropout = 0; "
    "learning_rate = 0.02; };",
};

static FlSchema *
host_schema(void)
{
    FlSchema *schema = fl_host_schema(PERIOD);
    fl_schema_add_channel(schema, "noise", "bytes", 0);
    fl_schema_add_channel(schema, "herald", "bytes", 0);
    fl_schema_add_channel(schema, "total", "bytes", 0);
    return schema;
}

/* The target is white noise from 30 to 70, so only the herald, at just this lead, can foretell it.
 * The first rows and a stretch of 20 are blank, and some other values are missing. */
static FlSeries
host_series(size_t n_rows, uint64_t seed)
{
    double *values = test_keep(g_new0(double, (n_rows + AHEAD) * WIDTH));
    FlRandom random = {seed};
    for (size_t row = 0; row < n_rows; row++) {
        double *now = values + row * WIDTH;
        now[AHEAD * WIDTH] = 30 + 40 * fl_random_uniform(&random);
        now[1] = row % 7 ? fl_random_uniform(&random) : NAN;
        now[HERALD] = 1e9 * now[AHEAD * WIDTH];
        now[3] = 64e9;
        for (size_t i = 0; i < WIDTH && (row < AHEAD || row / 20 == 5); i++)
            now[i] = NAN;
    }
    return (FlSeries){0, PERIOD, n_rows, WIDTH, 0, values};
}

static gboolean
visit(const void *source, size_t group, FlExampleFunc func, void *data,
      G_GNUC_UNUSED GError **error)
{
    func(&(FlExample){((const FlSeries *)source)[group]}, data);
    return TRUE;
}

typedef struct {
    FlSchema *schema;
    FlOptions *options;
    FlDetector *detector;
    FlJournal *journal;
    GError *error;
} Fitted;

static void
fitted_clear(Fitted *fitted)
{
    fl_detector_free(fitted->detector);
    fl_options_free(fitted->options);
    fl_schema_free(fitted->schema);
    g_array_unref(fitted->journal);
    g_clear_error(&fitted->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fitted, fitted_clear)

static Fitted
fit(const char *settings, size_t n_rows, size_t jobs)
{
    Fitted fitted = {host_schema(), source_options(settings), NULL, fl_journal_new()};
    fitted.detector = source_detector(fitted.options, fitted.schema, &fitted.error);
    const FlSeries hosts[] = {host_series(n_rows, 1), host_series(n_rows, 2)};
    const FlTraining training = {
        2, visit, hosts, {FL_TASK_FORECAST, .horizon = HORIZON}, &(FlRunner){jobs}, fitted.journal};
    if (fitted.detector)
        fl_detector_fit(fitted.detector, &training, &fitted.error);
    return fitted;
}

static const FlForecast *
forecasts_of(const FlDetector *detector, const FlSeries *series, size_t first, FlTime lead)
{
    FlForecast *forecasts = test_keep(g_new(FlForecast, series->n_rows - first));
    fl_detector_forecast(detector, series, first, lead, forecasts);
    return forecasts;
}

static bool
are_same(const FlForecast *some, const FlForecast *others, size_t count)
{
    size_t n_same = 0;
    for (size_t i = 0; i < count; i++)
        n_same +=
            some[i].value == others[i].value || (isnan(some[i].value) && isnan(others[i].value));
    return n_same == count;
}

TEST(each_recipe_forecasts_one_horizon_ahead_at_every_known_row)
{
    const FlSeries series = host_series(N_ROWS, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_auto(Fitted) fitted = fit(recipes[i], N_ROWS, 1);
        REQUIRE_OK(!fitted.error, fitted.error);
        const FlForecast *forecasts = forecasts_of(fitted.detector, &series, 0, HORIZON);
        double mean_error = 0;
        size_t n_misplaced = 0;
        for (size_t row = 0; row < N_ROWS; row++) {
            const double *values = fl_series_row(&series, row);
            n_misplaced += isnan(forecasts[row].value) != isnan(values[FL_HOST_TARGET]);
            mean_error += fmax(fabs(forecasts[row].value - values[HERALD] / 1e9), 0) / N_ROWS;
        }
        CHECK_EQUAL(n_misplaced, 0);
        CHECK_THAT(mean_error < 1.5, "%s misses by %g, and the mean by 10", recipes[i], mean_error);
        CHECK(isnan(forecasts_of(fitted.detector, &series, N_ROWS - 1, HORIZON + PERIOD)->value));
    }
}

TEST(nothing_after_an_origin_changes_its_forecast)
{
    const size_t origins[] = {AHEAD, AHEAD + 1, 99, 120, 126, 1029, 1031};
    const FlSeries series = host_series(N_ROWS, 3), other = host_series(N_ROWS, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_auto(Fitted) fitted = fit(recipes[i], N_ROWS, 1);
        const FlForecast *expected = forecasts_of(fitted.detector, &series, 0, HORIZON);
        for (const size_t *origin = origins; origin < origins + G_N_ELEMENTS(origins); origin++) {
            g_autofree double *values = g_memdup2(other.values, sizeof(double[N_ROWS][WIDTH]));
            memcpy(values, series.values, (*origin + 1) * sizeof(double[WIDTH]));
            FlSeries changed = {0, PERIOD, N_ROWS, WIDTH, 0, values};
            const FlForecast *forecasts = forecasts_of(fitted.detector, &changed, 0, HORIZON);
            CHECK(are_same(forecasts, expected, *origin + 1));
            CHECK(!are_same(forecasts, expected, N_ROWS));
            changed.n_rows = *origin + 1;
            CHECK_EQUAL(forecasts_of(fitted.detector, &changed, *origin, HORIZON)->value,
                        expected[*origin].value);
        }
    }
}

TEST(forecasts_are_the_same_after_loading_and_at_any_number_of_jobs)
{
    const FlSeries series = host_series(N_ROWS, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_auto(Fitted) alone = fit(recipes[i], N_ROWS, 1);
        g_auto(Fitted) shared = fit(recipes[i], N_ROWS, 2);
        g_autoptr(FlStore) store = fl_store_new();
        fl_detector_save(shared.detector, store);
        g_autoptr(FlDetector) loaded = source_detector(alone.options, alone.schema, NULL);
        REQUIRE(fl_detector_load(loaded, store, NULL));
        CHECK(are_same(forecasts_of(loaded, &series, 0, HORIZON),
                       forecasts_of(alone.detector, &series, 0, HORIZON), N_ROWS));
    }
}

TEST(xgboost_journals_the_rank_of_every_channel)
{
    g_auto(Fitted) fitted = fit(recipes[0], N_ROWS, 1);
    REQUIRE(fitted.journal->len >= WIDTH);
    const FlJournalEntry *herald = &g_array_index(fitted.journal, FlJournalEntry, HERALD);
    CHECK_TEXT(herald->part, "svm_rfe");
    CHECK_TEXT(herald->quantity, "rank");
    CHECK_TEXT(herald->item, "herald");
    CHECK_EQUAL(herald->value, 1);
    CHECK_EQUAL(herald[1].value, WIDTH);
}

TEST(a_short_history_a_huge_sample_and_a_world_without_hosts_are_refused)
{
    g_auto(Fitted) brief = fit(recipes[0], 2 * AHEAD + 2, 1);
    CHECK_HOLDS(brief.error ? brief.error->message : "", "too short for a horizon of 1 h");
    g_auto(Fitted) huge = fit("type = \"regression\"; window = 1000; max_windows = 1000000;", 9, 1);
    CHECK_HOLDS(huge.error ? huge.error->message : "", "the limit is 2");
    g_autoptr(FlSchema) mesh = source_schema(2, 1);
    g_autoptr(GError) error = NULL;
    REQUIRE(!source_detector(brief.options, mesh, &error));
    CHECK_HOLDS(error->message, "this world has no hosts");
}

static void
check_stage(const FlStageType *type, const char *settings, const double *expected, size_t count)
{
    const double rows[] = {1, 2, 3, 6, NAN, 9, INFINITY, NAN, NAN, NAN, NAN, 5};
    g_autoptr(FlSchema) input = fl_host_schema(PERIOD);
    g_autoptr(FlSchema) output = fl_schema_new_like(input);
    g_autoptr(FlOptions) options = planted_options(&type->module, settings);
    void *model = type->create(options, input, output, NULL);
    REQUIRE(type->history(model) + count == G_N_ELEMENTS(rows));
    double values[G_N_ELEMENTS(rows)];
    type->apply(model, rows, count, values);
    type->destroy(model);
    for (size_t i = 0; i < count; i++)
        CHECK_THAT(values[i] == expected[i] || (isnan(values[i]) && isnan(expected[i])),
                   "%s gives %g in row %zu", type->module.name, values[i], i);
}

TEST(repair_and_merge_take_means_of_known_values_and_leave_long_gaps)
{
    check_stage(&fl_repair_stage, "", (double[]){3, 9, 6, 7.5, 9, 9, NAN, 5}, 8);
    check_stage(&fl_merge_stage, "rows = 2;",
                (double[]){1.5, 2.5, 4.5, 6, 9, 9, NAN, NAN, NAN, NAN, 5}, 11);
}
