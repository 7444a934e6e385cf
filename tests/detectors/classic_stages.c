#include "core/smart.h"
#include "detectors/stages/stages.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"
#include "tests/learn/planted.h"

static FlSchema *
plain_schema(size_t n_channels)
{
    FlSchema *schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_stage_number_channels("x", n_channels, schema);
    return schema;
}

typedef struct {
    size_t width;
    const double *values;
} Output;

/* Fits a stage and applies it to the same rows. A reloaded copy must give the same, row by row. */
static Output
transform(const FlStageType *type, const char *settings, const FlWindows *windows)
{
    const size_t n_inputs = windows->shape.features;
    g_autoptr(FlOptions) options =
        type->module.options ? planted_options(&type->module, settings) : NULL;
    g_autoptr(FlSchema) input = plain_schema(n_inputs);
    g_autoptr(FlSchema) output = fl_schema_new_like(input);
    g_autoptr(FlSchema) second_output = fl_schema_new_like(input);
    void *model = type->create(options, input, output, NULL);
    void *copy = type->create(options, input, second_output, NULL);
    g_autoptr(FlStore) store = fl_store_new();
    REQUIRE(type->fit(model, windows, 1, NULL));
    type->save(model, store);
    REQUIRE(type->load(copy, store, NULL));

    const size_t width = output->n_channels;
    g_autofree double *rows = g_new(double, (windows->count * n_inputs));
    for (size_t i = 0; i < windows->count * n_inputs; i++)
        rows[i] = (double)windows->items[0].inputs[i] * (1 + 1e-9); /* digits that a sample lacks */
    double *values = test_keep(g_new(double, (windows->count * width)));
    g_autofree double *single = g_new(double, width);
    type->apply(model, rows, windows->count, values);
    for (size_t row = 0; row < windows->count; row++) {
        type->apply(copy, rows + row * n_inputs, 1, single);
        CHECK(memcmp(single, values + row * width, width * sizeof *single) == 0);
    }
    type->destroy(model);
    type->destroy(copy);
    return (Output){width, values};
}

TEST(log_equals_libm_and_spares_normalised_values)
{
    g_autoptr(FlSchema) input = fl_smart_schema((unsigned[]){5}, 1);
    g_autoptr(FlSchema) output = fl_schema_new_like(input);
    void *model = fl_log_stage.create(NULL, input, output, NULL);
    double rows[400][2] = {{0, 0}, {NAN, NAN}}, logs[400][2];
    for (int i = 2; i < 400; i++)
        rows[i][0] = rows[i][1] = pow(-1.17, i - 60);
    fl_log_stage.apply(model, rows[0], 400, logs[0]);
    CHECK(logs[0][1] == 0 && isnan(logs[1][0]) && isnan(logs[1][1]));
    for (size_t i = 2; i < 400; i++) {
        CHECK_EQUAL(logs[i][0], rows[i][0]);
        CHECK_NEAR(logs[i][1], copysign(log1p(fabs(rows[i][1])), rows[i][1]), 1e-12);
    }
    fl_log_stage.destroy(model);
}

TEST(differences_follow_the_levels_and_keep_their_sites)
{
    const FlStageType *type = &fl_differences_stage;
    const char *settings[] = {"lags = [2, 1];", "lags = [2, 1]; levels = false;"};
    const double rows[] = {1, 10, 4, 30, 9, 70, 16, 150};
    const double expected[2][6] = {{9, 70, 8, 60, 5, 40}, {16, 150, 12, 120, 7, 80}};
    g_autoptr(FlSchema) input = fl_smart_schema((unsigned[]){5}, 1);
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(FlOptions) options = planted_options(&type->module, settings[i]);
        g_autoptr(FlSchema) output = fl_schema_new_like(input);
        void *model = type->create(options, input, output, NULL);
        const size_t width = 6 - 2 * i;
        REQUIRE(output->n_channels == width && type->history(model) == 2);
        CHECK_TEXT(output->channels[width - 1].name, "smart_5_raw_change_1");
        CHECK(output->channels[width - 1].site == input->channels[1].site);
        double values[12];
        type->apply(model, rows, 2, values);
        for (size_t j = 0; j < 2 * width; j++)
            CHECK_EQUAL(values[j], expected[j / width][2 * i + j % width]);
        type->destroy(model);
    }
}

TEST(repeated_lags_and_too_many_channels_are_refused)
{
    const FlStageType *types[] = {&fl_differences_stage, &fl_fa_stage};
    const char *cases[][2] = {{"lags = [3, 3];", "3 is given twice"}, {"", "not 400"}};
    g_autoptr(FlSchema) input = plain_schema(400);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autoptr(FlOptions) options = planted_options(&types[i]->module, cases[i][0]);
        g_autoptr(FlSchema) output = fl_schema_new_like(input);
        g_autoptr(GError) error = NULL;
        REQUIRE(!types[i]->create(options, input, output, &error));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}

TEST(minmax_keeps_missing_values_and_ignores_infinite_ones)
{
    const FlWindows windows = planted_signals(100, 1);
    const double *values = transform(&fl_minmax_stage, "", &windows).values;
    double most = 0;
    for (size_t row = 0; row < windows.count; row++, values += PLANTED_FEATURES) {
        CHECK(values[0] == 0 && isnan(values[1]) && values[2] >= 0 && values[2] <= 1);
        most = isfinite(values[3]) ? fmax(most, values[3]) : most;
    }
    CHECK_NEAR(most, 1, 1e-12);
}

/* From scikit-learn 1.9: PCA, TruncatedSVD and FactorAnalysis, fitted with each row repeated as
 * often as its weight, and applied to the first three. */
TEST(decompositions_equal_scikit_learn_up_to_sign)
{
    const FlStageType *types[] = {&fl_pca_stage, &fl_svd_stage, &fl_fa_stage};
    const double expected[][6] = {{9.75928, -1.46576, 6.12206, 2.25063, 8.86797, -0.82168},
                                  {36.52113, -1.15142, 32.72510, 1.42001, 35.36184, -1.17913},
                                  {-0.88265, 0.59369, -0.80563, -0.74434, -0.76442, 1.05019}};
    const FlWindows windows = planted_factors();
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        const double *values = transform(types[i], "dimensions = 2;", &windows).values;
        for (size_t j = 0; j < 6; j++) {
            const double sign = copysign(1, values[j % 2] * expected[i][j % 2]);
            CHECK_NEAR(sign * values[j], expected[i][j], types[i] == &fl_fa_stage ? 2e-3 : 2e-5);
        }
    }
}

/* By scikit-learn, four components explain 98.9% of the variance and five 99.7%. */
TEST(dimensions_shrink_to_the_input_and_to_the_variance_asked_for)
{
    const FlWindows windows = planted_factors();
    const Output all = transform(&fl_pca_stage, "", &windows);
    const Output most = transform(&fl_pca_stage, "variance = 0.99;", &windows);
    REQUIRE(all.width == FACTOR_FEATURES && most.width == FACTOR_FEATURES);
    CHECK(all.values[5] != 0 && most.values[5] == 0);
    CHECK(all.values[4] != 0 && most.values[4] == all.values[4]);
}

TEST(decompositions_take_constant_missing_and_repeated_channels)
{
    const FlStageType *types[] = {&fl_pca_stage, &fl_svd_stage, &fl_fa_stage};
    const FlWindows windows = planted_signals(100, 1);
    for (size_t row = 0; row < windows.count; row++)
        windows.items[row].inputs[2] = windows.items[row].inputs[5];
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        const Output output = transform(types[i], "", &windows);
        CHECK(output.values[0] != 0);
        for (size_t j = 0; j < windows.count * output.width; j++)
            CHECK(j % output.width < 6 ? fabs(output.values[j]) < 10 : output.values[j] == 0);
    }
}

TEST(select_finds_the_planted_channels_and_journals_every_rank)
{
    FlWindows windows = planted_signals(500, 1);
    g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
    const double *kept = transform(&fl_select_stage, "keep = 2;", &windows).values;
    REQUIRE(journal->len == PLANTED_FEATURES);
    const FlJournalEntry *entries = &g_array_index(journal, FlJournalEntry, 0);
    CHECK_TEXT(entries[2].item, "x_3");
    CHECK_TEXT(entries[2].quantity, "rank");
    CHECK_NEAR(entries[2].value + entries[5].value, 1 + 2, 1e-12);
    CHECK(entries[0].value == entries[1].value && entries[0].value > 6);
    const size_t best = entries[2].value < entries[5].value ? 2 : 5;
    CHECK_EQUAL(kept[0], windows.items[0].inputs[best]);
    CHECK_EQUAL(kept[1], windows.items[0].inputs[2 + 5 - best]);
}

static void
check_pipeline(const FlModule *stage, const FlModule *learner)
{
    /* The source's episodes are too short for the default lags. */
    const char *lags = stage == &fl_differences_stage.module ? "lags = 1;" : "";
    const char *small = "hidden = 8; learning_rate = 0.02;"; /* keeps networks quick */
    g_autoptr(FlOptions) network = fl_options_parse(learner->options, small, NULL);
    g_autofree char *settings = g_strdup_printf(
        "type = \"pipeline\"; stages = { type = \"%s\"; %s }; learner = { type = \"%s\"; %s }; "
        "window = 2; outputs = \"region\"; max_windows = 80;",
        stage->name, lags, learner->name, network ? small : "");
    g_autoptr(FlSchema) schema = source_schema(2, 1);
    g_autoptr(FlOptions) options = source_options(settings);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE_OK(detector && source_fit(detector, &(Source){schema, 8, false}, 1, &error), error);
    double scores[2] = {0};
    for (size_t i = 0; i < 40; i++) {
        const FlSeries series =
            source_series(schema, SOURCE_ROWS, i % 2 ? i / 2 % 2 : FL_NO_SITE, i);
        scores[i % 2] += source_scores(detector, &series, i)[(SOURCE_ROWS - 1) * schema->n_sites];
    }
    CHECK_THAT(isfinite(scores[0]) && scores[1] > scores[0], "%s with %s", stage->name,
               learner->name);
}

TEST(every_stage_works_with_every_learner)
{
    for (const FlModule *const *stage = fl_stage_modules; *stage; stage++) {
        for (const FlModule *const *learner = fl_learner_modules; *learner; learner++)
            check_pipeline(*stage, *learner);
    }
}
