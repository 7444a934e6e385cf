/* What every registered detector must do; for forecasters, see conformance_hosts.c. */
#include "detectors/model.h"
#include "tests/detectors/fleet.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    N_ROWS = 60,
    KEY = 5,
    N_TRIALS = 300,
    N_DRIVES = 300,
};

/* Beside each type with its defaults, settings that reach other code. */
static const char *const variants[] = {
    "type = \"ann\"; partition = \"3x2\"; window = 3; max_windows = 4000; hidden = [12, 10];",
    "type = \"ann\"; partition = \"2x2\"; outputs = \"region\";",
    "type = \"pipeline\"; stages = (\"minmax\", \"sentinel\", \"minmax\"); negatives = 1;",
    "type = \"pipeline\"; stages = \"log\"; window = 2;"
    "max_windows = 3000; alarms = 2; within = 3;",
    "type = \"threshold\"; rule = \"growth\"; alarms = 2; within = 4;",
    "type = \"threshold\"; rule = \"vendor\";",
    "type = \"double_round\"; stages = (\"log\", \"minmax\"); learner = \"logistic\"; window = 2;"
    "alarms = 2; within = 3;",
};

/* What keeps a type quick, in place of its defaults. */
static const struct {
    const char *type, *settings;
} small[] = {
    {"double_round", "learner = { trees = 10; };"},
    {"gal", "partition = \"1x1\"; hidden = 8; epochs = 12; learning_rate = 0.01; negatives = 4;"},
};

typedef struct {
    const char *settings;
    bool on_fleet;
    const FlSchema *schema;
    const FlOptions *options;
    const FlDetectorType *type;
    FlSeries series;
    const double *scores;
} Subject;

static FlDetector *
train(const Subject *subject, bool misled, size_t jobs)
{
    g_autoptr(GError) error = NULL;
    FlDetector *detector = source_detector(subject->options, subject->schema, &error);
    REQUIRE_OK(detector, error);
    REQUIRE_OK(subject->on_fleet
                   ? fleet_fit(detector, &(Fleet){N_DRIVES, misled}, jobs, NULL, &error)
                   : source_fit(detector, &(Source){subject->schema, 120, misled}, jobs, &error),
               error);
    return detector;
}

static void
check_same(const Subject *subject, const double *scores, size_t n_rows, double tolerance,
           const char *what)
{
    size_t n_different = 0;
    for (size_t i = 0; i < n_rows * subject->schema->n_sites; i++)
        n_different +=
            scores[i] != subject->scores[i] && !(fabs(scores[i] - subject->scores[i]) < tolerance);
    CHECK_THAT(n_different == 0, "%s %s changed %zu scores", subject->settings, what, n_different);
}

static void
check_causal(const Subject *subject, const FlDetector *detector)
{
    FlSeries start = subject->series;
    for (start.n_rows = 1; start.n_rows < N_ROWS; start.n_rows += 6)
        check_same(subject, source_scores(detector, &start, KEY), start.n_rows, 0, "later rows");
}

/* Some BLAS libraries round a sum by its place in a product, hence the tolerance. */
static void
check_row_by_row(const Subject *subject, const FlDetector *detector)
{
    const FlDetectorType *type = subject->type;
    const FlDetectorSetup setup = fl_detector_setup(detector);
    g_autoptr(FlStore) store = fl_store_new();
    fl_detector_save(detector, store);
    void *model = type->create(setup.options, setup.schema, setup.seed, NULL);
    REQUIRE(model && (!type->load || type->load(model, store, NULL)));
    void *stream = type->open_stream ? type->open_stream(model, KEY) : NULL;
    g_autofree double *scores = g_new(double, (N_ROWS * setup.schema->n_sites));
    for (size_t row = 0; row < N_ROWS; row++) {
        const double *values = fl_series_row(&subject->series, row);
        if (type->score_row)
            type->score_row(model, stream, values, scores + row * setup.schema->n_sites);
        else
            type->score_block(model, stream, values, 1, scores + row * setup.schema->n_sites);
    }
    check_same(subject, scores, N_ROWS, 1e-5, "scoring row by row");
    if (stream)
        type->close_stream(stream);
    type->destroy(model);
}

static void
check_reloaded(const Subject *subject, const FlDetector *detector)
{
    g_autoptr(GError) error = NULL;
    REQUIRE_OK(fl_model_save(test_path("a.model"), detector, "mine", -0.1, &error), error);
    g_autoptr(FlModel) model = fl_model_load(test_path("a.model"), &error);
    REQUIRE_OK(model, error);
    CHECK_TEXT(model->name, "mine");
    CHECK_EQUAL(model->threshold, -0.1);
    check_same(subject, source_scores(model->detector, &subject->series, KEY), N_ROWS, 0,
               "reloading");
}

/* The last score of a site that is faulty or well. */
static double
trial_score(const Subject *subject, const FlDetector *detector, size_t trial, bool faulty)
{
    const uint64_t key = 2 * trial + faulty;
    const size_t n_sites = subject->schema->n_sites;
    const size_t site = trial % n_sites;
    const size_t index = N_DRIVES + trial * FLEET_FAILING_EVERY + (faulty ? 0 : 2);
    const FlSeries series =
        subject->on_fleet ? ((Drive *)test_keep(fleet_drive(&(Fleet){0}, index)))->example.series
                          : source_series(subject->schema, SOURCE_ROWS, faulty ? site : FL_NO_SITE,
                                          fl_seed_derive(2, "trial", key));
    return source_scores(detector, &series, key)[(series.n_rows - 1) * n_sites + site];
}

/* How often a site scores higher when it is faulty than when all is well. */
static double
win_rate(const Subject *subject, const FlDetector *detector)
{
    double wins = 0;
    for (size_t trial = 0; trial < N_TRIALS; trial++) {
        const double well = trial_score(subject, detector, trial, false);
        const double faulty = trial_score(subject, detector, trial, true);
        wins += faulty == well ? 0.5 : faulty > well;
    }
    return wins / N_TRIALS;
}

/* A mesh's tickets are shuffled. A fleet has only one symptom, which shuffling would leave to a
 * single toss of a coin, so its tickets go to drives without it. */
static void
check_learning(const Subject *subject, const FlDetector *detector)
{
    const double rate = win_rate(subject, detector);
    const bool by_chance = strcmp(subject->type->module.name, "random") == 0;
    CHECK_THAT(by_chance ? fabs(rate - 0.5) < 0.1 : rate > 0.95, "%s wins %g", subject->settings,
               rate);
    if (!subject->type->fit)
        return;
    g_autoptr(FlDetector) misled = train(subject, true, 1);
    const double misled_rate = win_rate(subject, misled);
    CHECK_THAT(misled_rate < 0.65 && (subject->on_fleet || misled_rate > 0.35),
               "%s wins %g with wrong tickets", subject->settings, misled_rate);

    g_autoptr(FlDetector) parallel = train(subject, false, 3);
    check_same(subject, source_scores(parallel, &subject->series, KEY), N_ROWS, 0, "more jobs");
}

/* Returns whether the detector accepts the source. */
static bool
check_on_source(const char *settings, bool on_fleet)
{
    g_autoptr(FlSchema) schema = on_fleet ? fleet_schema() : source_schema(4, 3);
    g_autoptr(FlOptions) options = source_options(settings);
    g_autoptr(FlDetector) unfitted = source_detector(options, schema, NULL);
    if (!unfitted)
        return false;
    g_autofree Drive *drive = fleet_drive(&(Fleet){0}, N_DRIVES + 10 * FLEET_FAILING_EVERY);
    const FlModule *module = fl_options_module(fl_options_child(options, "detector"));
    Subject subject = {test_keep(g_strconcat(on_fleet ? "fleet: " : "mesh: ", settings, NULL)),
                       on_fleet,
                       schema,
                       options,
                       (const FlDetectorType *)module,
                       .series =
                           on_fleet ? drive->example.series : source_series(schema, N_ROWS, 9, 3)};
    g_autoptr(FlDetector) detector = train(&subject, false, 1);
    subject.scores = source_scores(detector, &subject.series, KEY);
    check_causal(&subject, detector);
    check_row_by_row(&subject, detector);
    check_reloaded(&subject, detector);
    check_learning(&subject, detector);
    return true;
}

static void
check_conformance(const char *settings)
{
    const bool on_mesh = check_on_source(settings, false);
    const bool on_fleet = check_on_source(settings, true);
    CHECK_THAT(on_mesh || on_fleet, "%s accepts no source", settings);
}

TEST(every_detector_conforms)
{
    for (const FlModule *const *module = fl_detector_modules; *module; module++) {
        if (((const FlDetectorType *)*module)->forecast)
            continue;
        const char *settings = "";
        for (size_t i = 0; i < G_N_ELEMENTS(small); i++)
            settings = g_str_equal(small[i].type, (*module)->name) ? small[i].settings : settings;
        check_conformance(
            test_keep(g_strdup_printf("type = \"%s\"; %s", (*module)->name, settings)));
    }
}

TEST(other_settings_conform)
{
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        check_conformance(variants[i]);
}
