#include <xgboost/c_api.h>

#include "learn/booster.h"
#include "tests/harness.h"
#include "tests/learn/planted.h"

/* Every value is exact in binary, and none is XGBoost's default. */
static const FlGrowth growths[] = {
    {FL_LOSS_LOGISTIC, 10, 2, 5, 0.25, 0.125, 2, 0.0625, 0.75, 0.5},
    {FL_LOSS_SQUARED, 1, 10, 9, 1, 2, 0, 0.015625, 0.5, 0.25},
};

/* Targets that follow a feature with missing values, loosely, so that the trees grow deep. */
static FlLabels
noisy_labels(const FlWindows *windows)
{
    FlLabels labels = fl_labels_of(windows, 0);
    for (size_t i = 0; i < labels.count; i++)
        labels.targets[i] = (windows->items[i].inputs[3] < 0.5f) != (i % 7 == 0) ? 1 : 0;
    labels.mean = 0.25;
    return labels;
}

TEST(flat_trees_predict_as_xgboost_does)
{
    const FlWindows windows = planted_signals(501, 1);
    g_auto(FlLabels) labels = noisy_labels(&windows);
    g_autoptr(FlBoosterInputs) inputs = fl_booster_inputs_new(&windows, NULL);
    const float bases[] = {logf(1.f / 3), 0.25f};
    for (size_t i = 0; i < G_N_ELEMENTS(growths); i++) {
        g_autoptr(FlBooster) booster = fl_booster_grow(inputs, &labels, &growths[i], 1, NULL);
        double gains[PLANTED_FEATURES] = {0};
        g_autoptr(FlEnsemble) ensemble =
            fl_booster_flatten(booster, PLANTED_FEATURES, bases[i], gains, NULL);
        REQUIRE(ensemble);
        CHECK(fl_ensemble_cost(ensemble).layers > 5);
        CHECK(gains[0] == 0 && gains[1] == 0 && gains[3] > gains[4] && gains[4] > 0);
        for (uint64_t seed = 1; seed <= 2; seed++) { /* the first has values on the thresholds */
            const FlWindows judged = planted_signals(501, seed);
            g_autoptr(FlBoosterInputs) matrix = fl_booster_inputs_new(&judged, NULL);
            bst_ulong count = 0;
            const float *margins = NULL;
            REQUIRE(XGBoosterPredict(booster, matrix, 1, 0, 0, &count, &margins) == 0);
            float scores[501];
            fl_ensembles_predict(&ensemble, (FlShape){1, PLANTED_FEATURES, 1},
                                 judged.items[0].inputs, PLANTED_FEATURES, judged.count, scores);
            for (size_t row = 0; row < judged.count; row++)
                CHECK_NEAR(scores[row], margins[row], 1e-6);
        }
    }
}

static size_t
count_threads(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    size_t count = 0;
    while (tasks && g_dir_read_name(tasks))
        count++;
    return count;
}

TEST(xgboost_takes_up_every_parameter_and_starts_no_thread)
{
    const size_t n_threads = count_threads();
    const FlWindows windows = planted_signals(100, 1);
    g_auto(FlLabels) labels = noisy_labels(&windows);
    g_autoptr(FlBoosterInputs) inputs = fl_booster_inputs_new(&windows, NULL);
    g_autoptr(FlBooster) booster = fl_booster_grow(inputs, &labels, &growths[0], 5, NULL);
    CHECK(count_threads() <= n_threads);
    bst_ulong length = 0;
    const char *config = NULL;
    REQUIRE(XGBoosterSaveJsonConfig(booster, &length, &config) == 0);
    g_autoptr(GPtrArray) parameters = fl_booster_parameters(&growths[0], labels.mean, 5);
    for (size_t i = 0; i < parameters->len; i += 2) {
        const char *name = parameters->pdata[i];
        const char *value = g_str_equal(name, "base_score") ? "2.5E-1" : parameters->pdata[i + 1];
        g_autofree char *entry = g_strdup_printf("\"%s\":\"%s\"", name, value);
        CHECK_THAT(strstr(config, entry), "XGBoost's configuration lacks %s", entry);
    }
}

TEST(malformed_trees_are_refused)
{
    const FlNode cases[][4] = {
        {{0.5f, 3, 1}, {1}, {2}, {3}},          /* sound: a split and a lone leaf */
        {{0.5f, 4, 1}, {1}, {2}, {3}},          /* no such input */
        {{0.5f, 0, 3}, {1}, {2}, {3}},          /* a child beyond the end */
        {{0.5f, 0, 1}, {0.5f, 0, 1}, {2}, {3}}, /* a loop */
        {{0.5f, 0, 1}, {0.5f, 0, 2}, {2}, {3}}, /* a shared child */
        {{0.5f, 0, 1}, {NAN}, {2}, {3}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(FlEnsemble) ensemble = fl_ensemble_new(cases[i], 4, 2, 0, &error);
        CHECK_THAT(i == 0 ? !!ensemble : !ensemble && error, "case %zu", i);
        if (!ensemble)
            continue;
        g_autoptr(FlStore) store = fl_store_new();
        fl_ensemble_save(ensemble, store);
        CHECK(!fl_ensemble_load(store, 1, NULL));
        fl_store_put_array(store, "nodes", FL_STORE_INT64, &(int64_t){-1}, 1);
        CHECK(!fl_ensemble_load(store, 2, NULL));
    }
}
