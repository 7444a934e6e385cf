/* What every registered detector must do. */
#include "detectors/model.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    N_ROWS = 75,
    KEY = 5,
    N_TRIALS = 300,
};

/* Beside each type with its defaults, settings that reach other code. */
static const char *const variants[] = {
    "type = \"ann\"; partition = \"3x2\"; window = 3; max_windows = 4000; hidden = [12, 10];",
    "type = \"ann\"; partition = \"2x2\"; outputs = \"region\";",
    "type = \"pipeline\"; stages = (\"minmax\", \"sentinel\", \"minmax\"); negatives = 1;",
};

typedef struct {
    const char *settings;
    const FlSchema *schema;
    const FlOptions *options;
    const FlDetectorType *type;
    FlSeries series;
    const double *scores;
} Subject;

static FlDetector *
train(const Subject *subject, bool shuffled, size_t jobs)
{
    g_autoptr(GError) error = NULL;
    FlDetector *detector = source_detector(subject->options, subject->schema, &error);
    const Source source = {subject->schema, 120, shuffled};
    REQUIRE_OK(detector && source_fit(detector, &source, jobs, &error), error);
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

/* How often a site scores higher when it is dead than when all is well. */
static double
win_rate(const Subject *subject, const FlDetector *detector)
{
    const size_t n_sites = subject->schema->n_sites;
    double wins = 0;
    for (size_t trial = 0; trial < N_TRIALS; trial++) {
        const size_t site = trial % n_sites;
        double scores[2];
        for (size_t dead = 0; dead < 2; dead++) {
            const uint64_t key = 2 * trial + dead;
            const FlSeries series =
                source_series(subject->schema, SOURCE_ROWS, dead ? site : FL_NO_SITE,
                              fl_seed_derive(2, "trial", key));
            scores[dead] =
                source_scores(detector, &series, key)[(SOURCE_ROWS - 1) * n_sites + site];
        }
        wins += scores[1] == scores[0] ? 0.5 : scores[1] > scores[0];
    }
    return wins / N_TRIALS;
}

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
    CHECK_THAT(fabs(misled_rate - 0.5) < 0.15, "%s wins %g with shuffled tickets",
               subject->settings, misled_rate);

    g_autoptr(FlDetector) parallel = train(subject, false, 3);
    check_same(subject, source_scores(parallel, &subject->series, KEY), N_ROWS, 0, "more jobs");
}

static void
check_conformance(const char *settings)
{
    g_autoptr(FlSchema) schema = source_schema(4, 3);
    g_autoptr(FlOptions) options = source_options(settings);
    const FlModule *module = fl_options_module(fl_options_child(options, "detector"));
    Subject subject = {settings, schema, options, (const FlDetectorType *)module,
                       .series = source_series(schema, N_ROWS, 9, 3)};
    g_autoptr(FlDetector) detector = train(&subject, false, 1);
    subject.scores = source_scores(detector, &subject.series, KEY);
    check_causal(&subject, detector);
    check_row_by_row(&subject, detector);
    check_reloaded(&subject, detector);
    check_learning(&subject, detector);
}

TEST(every_detector_conforms)
{
    for (const FlModule *const *module = fl_detector_modules; *module; module++)
        check_conformance(test_keep(g_strdup_printf("type = \"%s\";", (*module)->name)));
}

TEST(other_settings_conform)
{
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        check_conformance(variants[i]);
}
