/* What every registered forecaster must do, and how other detectors take to hosts. */
#include "detectors/model.h"
#include "tests/detectors/fleet.h"
#include "tests/detectors/host_source.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    N_HOSTS = 3,
    UNSEEN_HOST = 101,
    ORIGIN_STRIDE = 109,
};

static const FlTime leads[] = {HOST_HORIZON, HOST_PERIOD, 30 * 3600};

/* Beside each type with its defaults, settings that reach other code. */
static const char *const variants[] = {
    "type = \"regression\"; stages = (\"repair\", \"merge\", \"differences\", \"minmax\"); window "
    "= 3;"
    "learner = { type = \"forest\"; trees = 5; };",
};

typedef struct {
    const char *name;
    FlSeries series;
    FlTime lead;
    const FlForecast *forecasts; /* from every row */
} Subject;

static FlDetector *
train(const FlOptions *options, const FlSchema *schema, size_t n_hosts, size_t jobs)
{
    g_autoptr(GError) error = NULL;
    FlDetector *detector = source_detector(options, schema, &error);
    REQUIRE_OK(detector && host_fit(detector, n_hosts, jobs, &error), error);
    return detector;
}

static const FlForecast *
forecast(const FlDetector *detector, const FlSeries *series, size_t first, FlTime lead)
{
    FlForecast *forecasts = test_keep(g_new(FlForecast, series->n_rows - first));
    fl_detector_forecast(detector, series, first, lead, forecasts);
    return forecasts;
}

/* Some BLAS libraries round a sum by its place in a product, hence the tolerance. */
static bool
differs(double a, double b)
{
    return !(isnan(a) && isnan(b)) && !(fabs(a - b) < 1e-4);
}

/* Compares the forecasts from the rows `origins` of `series` with the subject's. */
static void
check_same(const Subject *subject, const FlDetector *detector, const FlSeries *series,
           FlRows origins, const char *what)
{
    const FlForecast *forecasts = forecast(detector, series, origins.first, subject->lead);
    size_t n_different = 0;
    for (size_t row = origins.first; row < origins.end; row++) {
        const FlForecast *a = &forecasts[row - origins.first];
        const FlForecast *b = &subject->forecasts[row];
        n_different +=
            differs(a->value, b->value) || differs(a->low, b->low) || differs(a->high, b->high);
    }
    CHECK_THAT(n_different == 0, "%s: %s changed %zu forecasts of rows %zu to %zu, %d s ahead",
               subject->name, what, n_different, origins.first, origins.end, (int)subject->lead);
}

static void
check_causal(const Subject *subject, const FlDetector *detector, size_t origin)
{
    FlSeries other = subject->series;
    const size_t count = other.n_rows * other.n_channels;
    g_autofree double *values = g_memdup2(other.values, count * sizeof *values);
    for (size_t i = (origin + 1) * other.n_channels; i < count; i++)
        values[i] = i % 11 == 0 ? (double)NAN : (double)(i * 37 % 97);
    other.values = values;
    check_same(subject, detector, &other, (FlRows){0, origin + 1}, "changing later rows");
    other.n_rows = origin + 1;
    check_same(subject, detector, &other, (FlRows){origin, origin + 1}, "ending the series");
    check_same(subject, detector, &subject->series, (FlRows){origin, HOST_ROWS}, "another first");
}

static void
check_horizon(const Subject *subject, const FlDetector *detector)
{
    const double *scores = source_scores(detector, &subject->series, 1);
    size_t n_wrong = 0;
    for (size_t row = 0; row < HOST_ROWS; row++) {
        const FlForecast *made = &subject->forecasts[row];
        n_wrong += scores[row] != (isnan(made->value) ? -HUGE_VAL : made->value) ||
                   isinf(made->value) || made->low > made->high ||
                   isnan(made->low) != isnan(made->high);
    }
    CHECK_THAT(n_wrong == 0, "%s: %zu scores or intervals are amiss", subject->name, n_wrong);
    const FlSeries healthy = host_series(UNSEEN_HOST + 1);
    const double value = forecast(detector, &healthy, HOST_ROWS - 1, HOST_HORIZON)->value;
    CHECK_THAT(value > 28 && value < 41, "%s forecasts %g for a host that stays within 30 and 39",
               subject->name, value);
}

static FlModel *
reload(const FlDetector *detector)
{
    g_autoptr(GError) error = NULL;
    REQUIRE_OK(fl_model_save(test_path("a.model"), detector, "mine", 99, &error), error);
    FlModel *model = fl_model_load(test_path("a.model"), &error);
    REQUIRE_OK(model, error);
    CHECK_EQUAL((double)fl_detector_horizon(model->detector), HOST_HORIZON);
    return model;
}

static void
check_forecaster(const char *name, const FlOptions *options)
{
    g_autoptr(FlSchema) schema = host_schema();
    g_autoptr(FlDetector) detector = train(options, schema, N_HOSTS, 1);
    g_autoptr(FlDetector) parallel = train(options, schema, N_HOSTS, 3);
    g_autoptr(FlModel) model = reload(detector);
    Subject subject = {name, host_series(UNSEEN_HOST)};
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++) {
        subject.lead = leads[i];
        subject.forecasts = forecast(detector, &subject.series, 0, subject.lead);
        if (subject.lead == HOST_HORIZON)
            check_horizon(&subject, detector);
        for (size_t origin = 0; origin < HOST_ROWS; origin += ORIGIN_STRIDE)
            check_causal(&subject, detector, origin);
        size_t gap = HOST_ROWS - 1;
        while (!isnan(fl_series_row(&subject.series, gap)[FL_HOST_TARGET]))
            gap--;
        check_causal(&subject, detector, gap - 1);
        check_same(&subject, model->detector, &subject.series, (FlRows){0, HOST_ROWS}, "reloading");
        check_same(&subject, parallel, &subject.series, (FlRows){0, HOST_ROWS}, "more jobs");
    }
}

static void
check_refused(const FlOptions *options, const FlSchema *schema, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE(!detector);
    CHECK_HOLDS(error->message, cause);
}

TEST(every_forecaster_conforms)
{
    g_autoptr(FlSchema) drive = fleet_schema();
    for (const FlModule *const *module = fl_detector_modules; *module; module++) {
        if (!((const FlDetectorType *)*module)->forecast)
            continue;
        g_autoptr(FlOptions) options =
            source_options(test_keep(g_strdup_printf("type = \"%s\";", (*module)->name)));
        check_forecaster((*module)->name, options);
        check_refused(options, drive, "host");
    }
}

TEST(other_settings_of_forecasters_conform)
{
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(FlOptions) options = source_options(variants[i]);
        check_forecaster(variants[i], options);
    }
}

TEST(rules_for_drives_and_networks_refuse_hosts)
{
    const char *cases[][2] = {{"type = \"threshold\";", "drives only"},
                              {"type = \"double_round\";", "drives only"},
                              {"type = \"watchdog\";", "longest_stall"},
                              {"type = \"ann\";", "choose a detector that suits"}};
    g_autoptr(FlSchema) schema = host_schema();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(FlOptions) options = source_options(cases[i][0]);
        check_refused(options, schema, cases[i][1]);
    }
}

TEST(a_pipeline_is_an_alarm_for_hosts)
{
    g_autoptr(FlSchema) schema = host_schema();
    g_autoptr(FlOptions) options =
        source_options("type = \"pipeline\"; learner = \"logistic\"; negatives = 10;");
    g_autoptr(FlDetector) detector = train(options, schema, 12, 1);
    const FlSeries leaking = host_series(UNSEEN_HOST);
    const FlSeries healthy = host_series(UNSEEN_HOST + 1);
    CHECK(source_scores(detector, &leaking, 1)[HOST_ROWS - 1] > 0);
    CHECK(source_scores(detector, &healthy, 1)[HOST_ROWS - 1] < 0);
    CHECK_TEXT(fl_detector_needs(detector)->channels, "111");
}
