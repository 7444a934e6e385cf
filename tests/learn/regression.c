/* Learners that estimate a number, the grid search, and SVM-RFE. */
#include "learn/classic.h"
#include "learn/holdout.h"
#include "learn/relevance.h"
#include "learn/svr.h"
#include "tests/harness.h"
#include "tests/learn/planted.h"

enum {
    N_FEATURES = 12
};

/* Correlated features, of which 7, 2 and 9 make the target. Feature j is in units of
 * base^(j % 4). Window i has time i, and all inputs lie end to end. */
static FlWindows
planted_numbers(size_t count, uint64_t seed, double base)
{
    FlWindow *items = test_keep(g_new(FlWindow, count));
    float *inputs = test_keep(g_new(float, (count * N_FEATURES)));
    float *targets = test_keep(g_new(float, count));
    int64_t *times = test_keep(g_new(int64_t, count));
    FlRandom random = {seed};
    for (size_t i = 0; i < count; i++, inputs += N_FEATURES) {
        const double shared = fl_random_uniform(&random);
        double x[N_FEATURES];
        for (size_t j = 0; j < N_FEATURES; j++) {
            x[j] = shared + fl_random_uniform(&random);
            inputs[j] = (float)(x[j] * pow(base, (double)(j % 4)));
        }
        targets[i] = (float)(50 + 4 * x[7] - 3 * x[2] + 2 * x[9] + fl_random_uniform(&random));
        items[i] = (FlWindow){inputs, &targets[i], 1, 0};
        times[i] = (int64_t)i;
    }
    return (FlWindows){{1, N_FEATURES, 1, true}, count, 1, items, .times = times, .lead = 10};
}

/* The root mean squared error on fresh windows; NaN if it is refused. */
static double
error_of(const FlLearnerType *learner, const char *settings, const FlWindows *windows,
         GError **error)
{
    g_autoptr(FlOptions) options = planted_options(&learner->module, settings);
    void *model = learner->create(options, windows->shape, error);
    if (!model)
        return NAN;
    double squares = NAN;
    if (learner->fit(model, windows, 1, error)) {
        const FlWindows fresh = planted_numbers(300, 2, 1);
        float scores[300];
        learner->predict(model, fresh.items[0].inputs, N_FEATURES, fresh.count, scores);
        squares = 0;
        for (size_t i = 0; i < fresh.count; i++)
            squares += pow(scores[i] - fresh.items[i].targets[0], 2) / (double)fresh.count;
    }
    learner->destroy(model);
    return sqrt(squares);
}

/* The target's standard deviation is 1.8, of which noise is 0.29. */
TEST(every_learner_estimates_a_number_or_says_why_not)
{
    const FlWindows windows = planted_numbers(1500, 1, 1);
    for (const FlModule *const *module = fl_learner_modules; *module; module++) {
        const FlLearnerType *learner = (const FlLearnerType *)*module;
        const char *small = "hidden = 8; learning_rate = 0.02; batch = 32;";
        g_autoptr(FlOptions) network = fl_options_parse(learner->module.options, small, NULL);
        g_autoptr(GError) error = NULL;
        const double miss = error_of(learner, network ? small : "", &windows, &error);
        const double most = learner == &fl_svm_learner ? 0.31 : network ? 0.4 : 1;
        if (learner == &fl_logistic_learner)
            CHECK_HOLDS(error ? error->message : "", "cannot estimate a number");
        else
            CHECK_THAT(miss < most, "%s misses by %g", learner->module.name, miss);
    }
}

TEST(a_forward_fold_learns_only_from_targets_known_at_its_start)
{
    FlWindows windows = planted_numbers(100, 1, 1);
    FlWindow dealt[100];
    const FlFold fold = fl_holdout_forward(&windows, 0.5, 0.75, dealt);
    REQUIRE(fold.n_learnt == 41 && fold.n_held == 25);
    CHECK(dealt[40].inputs == windows.items[40].inputs);
    CHECK(dealt[41].inputs == windows.items[50].inputs);
    windows.lead = 45;
    CHECK_EQUAL(fl_holdout_forward(&windows, 0.5, 0.75, dealt).n_held, 0);
}

static const FlJournalEntry *
last_entry(const FlJournal *journal)
{
    REQUIRE(journal->len > 0);
    return &g_array_index(journal, FlJournalEntry, journal->len - 1);
}

TEST(a_grid_journals_every_point_and_grows_the_best)
{
    const struct {
        const FlLearnerType *learner;
        const char *grid, *chosen, *plain;
    } cases[] = {
        {&fl_boosting_learner, "grid = { trees = [3, 40]; learning_rate = [0.2, 0.001]; };",
         "trees=40 learning_rate=0.2", "trees = 40; learning_rate = 0.2;"},
        {&fl_forest_learner, "grid = { depth = [1, 6]; trees = [20, 1]; };", "depth=6 trees=20",
         "depth = 6; trees = 20;"},
        {&fl_tree_learner, "grid = { leaf_weight = [200, 5]; min_gain = [1e6, 0.5]; };",
         "leaf_weight=5 min_gain=0.5", "leaf_weight = 5; min_gain = 0.5;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        FlWindows windows = planted_numbers(600, 1, 1);
        const double plain = error_of(cases[i].learner, cases[i].plain, &windows, NULL);
        g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
        CHECK_EQUAL(error_of(cases[i].learner, cases[i].grid, &windows, NULL), plain);
        CHECK_EQUAL(journal->len, 4 + 1);
        CHECK_TEXT(last_entry(journal)->quantity, "chosen");
        CHECK_TEXT(last_entry(journal)->item, cases[i].chosen);
        CHECK_NEAR(last_entry(journal)->value, plain, 0.25 * plain);
    }
}

TEST(a_grid_for_two_classes_holds_out_groups)
{
    FlWindows windows = planted_signals(600, 1);
    g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
    g_autoptr(FlOptions) options = planted_options(
        &fl_boosting_learner.module, "trees = 20; grid = { learning_rate = [0.001, 0.3]; };");
    void *model = fl_boosting_learner.create(options, windows.shape, NULL);
    CHECK(fl_boosting_learner.fit(model, &windows, 1, NULL));
    fl_boosting_learner.destroy(model);
    CHECK_TEXT(last_entry(journal)->item, "learning_rate=0.3");
}

TEST(a_grid_too_large_or_without_data_to_judge_it_is_refused)
{
    FlWindows windows = planted_numbers(100, 1, 1);
    windows.lead = 90;
    g_autoptr(GError) error = NULL;
    error_of(&fl_tree_learner, "grid = { depth = [1, 2]; };", &windows, &error);
    CHECK_HOLDS(error ? error->message : "", "too short for the horizon");
    g_clear_error(&error);
#define SIX " = [1, 2, 3, 4, 5, 6];"
    error_of(&fl_forest_learner,
             "grid = { depth" SIX "trees" SIX "min_gain" SIX "leaf_weight" SIX "};", &windows,
             &error);
    CHECK_HOLDS(error ? error->message : "", "more than 1000 combinations");
}

static void
check_ranks(const FlWindows *windows, const double *expected)
{
    g_autofree double *ranks = fl_svr_ranks(windows, 1);
    for (size_t i = 0; i < N_FEATURES; i++)
        CHECK_EQUAL(ranks[i], expected[i]);
}

/* From scikit-learn 1.9.1, on standardised features and targets: RFE(LinearSVR(epsilon=0.1,
 * loss="squared_epsilon_insensitive", dual=False, tol=1e-10), n_features_to_select=1).ranking_ */
TEST(svm_rfe_ranks_planted_features_first_and_all_as_scikit_learn)
{
    FlWindows windows = planted_numbers(300, 1, 10);
    check_ranks(&windows, (double[]){6, 7, 2, 11, 4, 10, 5, 1, 12, 3, 8, 9});
    static const float classes[] = {0, 1};
    for (size_t i = 0; i < windows.count; i++)
        windows.items[i].targets = &classes[windows.items[i].targets[0] > 53.5f];
    windows.shape.regression = false;
    check_ranks(&windows, (double[]){9, 8, 2, 12, 11, 7, 10, 1, 5, 3, 6, 4});
}

TEST(svm_rfe_drops_constant_and_missing_features_first)
{
    const FlWindows windows = planted_signals(600, 1);
    g_autofree double *ranks = fl_svr_ranks(&windows, 1);
    CHECK_EQUAL(ranks[2] + ranks[5], 1 + 2);
    CHECK_EQUAL(ranks[0] + ranks[1], 7 + 8);
}

TEST(select_ranks_features_for_a_number)
{
    const FlWindows windows = planted_numbers(600, 1, 10);
    g_autofree double *ranks = fl_relevance_ranks(&windows, 1, NULL);
    CHECK_EQUAL(ranks[7], 1);
    CHECK(ranks[9] < 3);
}
