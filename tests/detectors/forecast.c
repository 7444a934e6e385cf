/* The recommended forecaster, on hosts whose truth is a formula. */
#include "detectors/forecast/forecast.h"

#include "core/random.h"
#include "tests/harness.h"

enum {
    PERIOD = 600,
    HOUR = 6,
    DAY = 144,
    WEEK = 7 * DAY,
    N_ROWS = 4 * WEEK,
    TEST_START = N_ROWS * 7 / 10,
    EVENT = TEST_START + DAY,
};

typedef struct {
    double noise, season, trend; /* the trend is for each day */
    double shift, leak;          /* from EVENT on; the leak is for each day */
    double saw;                  /* the height of teeth that only the trees learn */
    bool gaps;
} Shape;

static FlSeries
host(Shape shape)
{
    double *values = test_keep(g_new(double, N_ROWS));
    FlRandom random = {7};
    for (int row = 0; row < N_ROWS; row++) {
        const double days = (double)row / DAY;
        const double noise = fl_random_uniform(&random) - fl_random_uniform(&random);
        values[row] =
            30 + shape.noise * noise + shape.season * sin(2 * G_PI * days) + shape.trend * days;
        values[row] += shape.saw * (row % 700) / 700;
        if (row >= EVENT)
            values[row] += shape.shift + shape.leak * (row - EVENT) / DAY;
        if (shape.gaps && (row < 3 || row % 37 == 0 || row / 200 == 12))
            values[row] = NAN;
    }
    return (FlSeries){.period = PERIOD, .n_rows = N_ROWS, .n_channels = 1, .values = values};
}

static gboolean
visit(const void *source, G_GNUC_UNUSED size_t group, FlExampleFunc func, void *data,
      G_GNUC_UNUSED GError **error)
{
    func(source, data);
    return TRUE;
}

typedef void Model;

static void
model_free(Model *model)
{
    fl_forecast_detector.destroy(model);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

static Model *
create(FlSchema *schema, GError **error)
{
    g_autoptr(FlSchema) owned = schema;
    g_autoptr(FlOptions) options = fl_options_parse(fl_forecast_detector.module.options, "", NULL);
    return fl_forecast_detector.create(options, owned, 1, error);
}

static gboolean
fit(Model *model, FlSeries series, size_t n_rows, FlTime lead, GError **error)
{
    series.n_rows = n_rows;
    const FlExample example = {.series = series};
    const FlTraining training = {1, visit, &example,
                                 .task = {FL_TASK_FORECAST, .horizon = lead * PERIOD}};
    return fl_forecast_detector.fit(model, &training, error);
}

static Model *
fitted(FlSeries series, FlTime lead)
{
    g_autoptr(GError) error = NULL;
    Model *model = create(fl_host_schema(PERIOD), NULL);
    REQUIRE_OK(fit(model, series, (size_t)(TEST_START - lead), lead, &error), error);
    return model;
}

static const FlForecast *
forecast(const Model *model, FlSeries series, size_t first, size_t end, FlTime lead)
{
    FlForecast *forecasts = test_keep(g_new(FlForecast, end - first));
    series.n_rows = end;
    fl_forecast_detector.forecast(model, &series, first, lead * PERIOD, forecasts);
    return forecasts;
}

static bool
same(FlForecast one, FlForecast other)
{
    return one.value == other.value && one.low == other.low && one.high == other.high;
}

typedef struct {
    double ratio; /* of its error to that of the best naive forecast */
    double coverage;
} Verdict;

static Verdict
judge(Shape shape, FlTime lead)
{
    const FlSeries series = host(shape);
    g_autoptr(Model) model = fitted(series, lead);
    const size_t first = (size_t)(TEST_START - lead);
    const size_t count = N_ROWS - TEST_START;
    const FlForecast *forecasts = forecast(model, series, first, first + count, lead);
    const FlTime seasons[] = {1, DAY, WEEK};
    double naive[] = {0, 0, 0};
    double error = 0;
    double covered = 0;
    for (size_t i = 0; i < count; i++) {
        const double actual = series.values[TEST_START + i];
        error += fabs(actual - forecasts[i].value);
        covered += actual >= forecasts[i].low && actual <= forecasts[i].high;
        for (size_t k = 0; k < G_N_ELEMENTS(seasons); k++)
            naive[k] += fabs(actual -
                             fl_host_naive(&series, first + i, lead * PERIOD, seasons[k] * PERIOD));
    }
    return (Verdict){error / fmin(naive[0], fmin(naive[1], naive[2])), covered / (double)count};
}

static const FlTime leads[] = {HOUR, DAY, WEEK};

static void
check_ratios(Shape shape, double limit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++) {
        const double ratio = judge(shape, leads[i]).ratio;
        CHECK_THAT(ratio <= limit, "%g of the naive error at %d rows", ratio, (int)leads[i]);
    }
}

TEST(beats_the_naive_forecasts_on_a_season)
{
    check_ratios((Shape){.noise = 2, .season = 8}, 0.85);
}

TEST(beats_the_naive_forecasts_on_a_trend)
{
    check_ratios((Shape){.noise = 1, .season = 3, .trend = 1.5}, 0.7);
}

TEST(keeps_up_with_the_naive_forecasts_when_the_level_shifts)
{
    check_ratios((Shape){.noise = 1, .shift = 25}, 1.05);
    check_ratios((Shape){.noise = 0.3, .season = 6, .shift = -15}, 1.05);
}

TEST(the_interval_covers_four_in_five)
{
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
        CHECK_NEAR(judge((Shape){.noise = 3, .season = 5}, leads[i]).coverage, 0.8, 0.05);
}

TEST(nothing_after_an_origin_changes_its_forecast)
{
    const Shape shape = {.noise = 1, .season = 4, .leak = 6, .gaps = true};
    const FlSeries series = host(shape);
    g_autoptr(Model) model = fitted(series, HOUR);
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++) {
        const FlForecast *all = forecast(model, series, 0, N_ROWS, leads[i]);
        for (size_t row = 3; row < N_ROWS - HOUR; row += 1 + row / 8) {
            FlSeries changed = series;
            double *values = test_keep(g_memdup2(series.values, N_ROWS * sizeof(double)));
            for (size_t later = row + 1; later < N_ROWS; later++)
                values[later] = later % 2 ? 97 : NAN;
            changed.values = values;
            CHECK(same(all[row], *forecast(model, changed, row, row + HOUR, leads[i])));
            CHECK(same(all[row], *forecast(model, series, row, row + 1, leads[i])));
        }
    }
}

TEST(forecasts_within_bounds_from_the_first_reading_on)
{
    const FlSeries series = host((Shape){.noise = 1, .season = 29, .leak = 5, .gaps = true});
    g_autoptr(Model) model = fitted(series, WEEK);
    const FlForecast *all = forecast(model, series, 0, N_ROWS, WEEK);
    CHECK(isnan(all[2].value));
    for (size_t row = 3; row < N_ROWS; row++)
        REQUIRE(0 <= all[row].low && all[row].low <= all[row].value &&
                all[row].value <= all[row].high && all[row].high <= 100);
}

/* In days after `row`; infinite if the host lasts the week. */
static double
runs_out(Shape shape, size_t row)
{
    const FlSeries series = host(shape);
    g_autoptr(Model) model = fitted(series, DAY);
    for (FlTime lead = HOUR; lead <= WEEK; lead += HOUR)
        if (forecast(model, series, row, row + 1, lead)->value >= FL_EXHAUSTED_PERCENT)
            return (double)lead / DAY;
    return INFINITY;
}

TEST(follows_a_young_leak_at_any_lead)
{
    /* 69 points are left when the leak begins. */
    CHECK_NEAR(runs_out((Shape){.noise = 0.5, .season = 3, .leak = 69}, EVENT + DAY / 4), 0.75,
               0.15);
    CHECK_NEAR(runs_out((Shape){.noise = 0.5, .season = 3, .leak = 11.5}, EVENT + 2 * DAY), 4, 1);
    CHECK(isinf(runs_out((Shape){.noise = 0.1, .season = 10, .shift = 30}, EVENT + DAY / 2)));
}

TEST(a_reloaded_model_forecasts_the_same)
{
    const FlSeries series = host((Shape){.noise = 0.2, .saw = 35});
    g_autoptr(Model) model = fitted(series, HOUR);
    g_autoptr(FlStore) store = fl_store_new();
    fl_forecast_detector.save(model, store);
    g_autoptr(Model) loaded = create(fl_host_schema(PERIOD), NULL);
    const size_t unfitted_weights = fl_forecast_detector.cost(loaded).weights;
    REQUIRE(fl_forecast_detector.load(loaded, store, NULL));
    CHECK(fl_forecast_detector.cost(loaded).weights > unfitted_weights);
    const FlForecast *before = forecast(model, series, N_ROWS - DAY, N_ROWS, HOUR);
    const FlForecast *after = forecast(loaded, series, N_ROWS - DAY, N_ROWS, HOUR);
    for (size_t i = 0; i < DAY; i++)
        REQUIRE(same(before[i], after[i]));
}

TEST(refuses_a_history_shorter_than_the_horizon)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = create(fl_host_schema(PERIOD), NULL);
    REQUIRE(!fit(model, host((Shape){.noise = 1}), DAY, WEEK, &error));
    CHECK_HOLDS(error->message, "too short to forecast 168 h ahead: training has at most 24 h");
}

TEST(refuses_a_world_without_hosts)
{
    g_autoptr(GError) error = NULL;
    REQUIRE(!create(fl_schema_new("cycles", 1, 1, 1, 1), &error));
    CHECK_HOLDS(error->message, "needs a world of hosts");
}
