#include "learn/classic.h"
#include "tests/harness.h"
#include "tests/learn/planted.h"

static const FlLearnerType *const learners[] = {&fl_tree_learner, &fl_forest_learner,
                                                &fl_boosting_learner, &fl_logistic_learner,
                                                &fl_svm_learner};

/* Fits with the defaults, and scores `judged` in blocks, with a reloaded model if asked to. */
static const float *
fit_and_score(const FlLearnerType *type, const FlWindows *windows, const FlWindows *judged,
              size_t block, bool reload)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = planted_options(&type->module, "");
    const FlShape shape = windows->shape;
    void *model = type->create(options, shape, NULL);
    REQUIRE_OK(type->fit(model, windows, 7, &error), error);
    if (reload) {
        g_autoptr(FlStore) store = fl_store_new();
        type->save(model, store);
        type->destroy(model);
        model = type->create(options, shape, NULL);
        REQUIRE_OK(type->load(model, store, &error), error);
    }
    CHECK(type->cost(model).multiply_adds > 0);
    float *scores = test_keep(g_new(float, (judged->count * shape.outputs)));
    for (size_t first = 0; first < judged->count; first += block)
        type->predict(model, judged->items[first].inputs, fl_shape_inputs(shape),
                      MIN(block, judged->count - first), scores + first * shape.outputs);
    type->destroy(model);
    return scores;
}

static double
area_under_roc(const FlWindows *windows, const float *scores, size_t output)
{
    double right = 0, pairs = 0;
    for (size_t i = 0; i < windows->count; i++) {
        for (size_t j = 0; j < windows->count; j++) {
            if (windows->items[i].targets[output] <= windows->items[j].targets[output])
                continue;
            const float lead =
                scores[i * PLANTED_OUTPUTS + output] - scores[j * PLANTED_OUTPUTS + output];
            right += (lead > 0) + 0.5 * (lead == 0);
            pairs++;
        }
    }
    return right / pairs;
}

TEST(each_learns_and_gives_the_same_bits_refitted_reloaded_and_in_any_blocks)
{
    FlWindows windows = planted_signals(600, 1);
    windows.shape = (FlShape){2, PLANTED_FEATURES / 2, PLANTED_OUTPUTS};
    const FlWindows judged = planted_signals(300, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(learners); i++) {
        const float *scores = fit_and_score(learners[i], &windows, &judged, 300, false);
        for (size_t output = 0; output < 2; output++) {
            const double area = area_under_roc(&judged, scores, output);
            CHECK_THAT(area > 0.9, "%s: area %g", learners[i]->module.name, area);
        }
        const float *again = fit_and_score(learners[i], &windows, &judged, 7, true);
        for (size_t j = 0; j < judged.count * PLANTED_OUTPUTS; j++) {
            CHECK(isfinite(scores[j]) && scores[j] == again[j]);
            CHECK(j % PLANTED_OUTPUTS != 2 || scores[j] < 0.01f);
        }
    }
}

/* From scikit-learn 1.9: LogisticRegression and LinearSVC with C = 1, on the standardised inputs
 * and a column of ones. The log-odds are lowered by log 50. */
TEST(linear_learners_equal_scikit_learn)
{
    const double logistic[] = {-4.46360, -3.32483, -5.78956, -4.33515};
    const double svm[] = {-0.28835, 0.29935, -0.83447, -0.16679};
    const FlWindows windows = planted_factors();
    for (size_t i = 0; i < windows.count; i++)
        windows.items[i].weight = windows.items[i].targets[0] > 0 ? 1 : 50;
    const float *odds = fit_and_score(&fl_logistic_learner, &windows, &windows, 32, false);
    const float *margins = fit_and_score(&fl_svm_learner, &windows, &windows, 32, false);
    for (size_t i = 0; i < G_N_ELEMENTS(svm); i++) {
        CHECK_NEAR(odds[i], logistic[i], 0.003);
        CHECK_NEAR(margins[i], svm[i], 0.003);
    }
}

/* Both inputs have as many positives as negatives; only the weights tell them apart. */
TEST(weights_set_the_odds)
{
    float values[] = {0, 1};
    const float weights[2][2] = {{30, 1}, {10, 3}}; /* by input and target */
    FlWindow items[2000];
    float inputs[G_N_ELEMENTS(items)];
    for (uint32_t i = 0; i < G_N_ELEMENTS(items); i++) {
        inputs[i] = values[i % 2];
        items[i] = (FlWindow){&inputs[i], &values[i / 2 % 2], weights[i % 2][i / 2 % 2], i};
    }
    const FlWindows windows = {{1, 1, 1}, G_N_ELEMENTS(items), G_N_ELEMENTS(items), items};
    for (size_t i = 0; i < G_N_ELEMENTS(learners); i++) {
        const float *scores = fit_and_score(learners[i], &windows, &windows, 32, false);
        CHECK(scores[1] > scores[0] + 0.4f);
        if (learners[i] == &fl_logistic_learner || learners[i] == &fl_boosting_learner) {
            const double tolerance = 0.15; /* both draw rows at random */
            CHECK_NEAR(scores[0], log(1. / 30), tolerance);
            CHECK_NEAR(scores[1], log(3. / 10), tolerance);
        }
    }
}
