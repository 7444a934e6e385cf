#include "learn/holdout.h"
#include "tests/harness.h"

static const float no = 0, yes = 1;

/* Fits on `windows` of two features, then scores the first `count` of them. */
static const float *
fit_and_score(const char *settings, const FlWindows *windows, size_t count)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_mlp_options, settings, &error);
    REQUIRE_OK(options, error);
    void *model = fl_mlp_learner.create(options, windows->shape, &error);
    REQUIRE_OK(fl_mlp_learner.fit(model, windows, 1, &error), error);
    float *scores = test_keep(g_new(float, count));
    for (size_t i = 0; i < count; i++)
        fl_mlp_learner.predict(model, windows->items[i].inputs, 0, 1, &scores[i]);
    fl_mlp_learner.destroy(model);
    return scores;
}

TEST(scores_are_weighted_log_odds_even_for_exclusive_or)
{
    float corners[4][2] = {{0, NAN}, {0, 1}, {1, 0}, {1, 1}};
    const float odds[] = {0.25f, 3, 5, 0.5f};
    FlWindow items[8];
    for (size_t i = 0; i < 4; i++) {
        items[i] = (FlWindow){corners[i], &yes, odds[i], 0};
        items[4 + i] = (FlWindow){corners[i], &no, 1, 0};
    }
    const float *scores = fit_and_score("epochs = 1000;", &(FlWindows){{1, 2, 1}, 8, 1, items}, 4);
    for (size_t i = 0; i < 4; i++)
        CHECK_NEAR(scores[i], logf(odds[i]), 0.02);
}

TEST(early_stopping_keeps_noise_from_being_learnt)
{
    enum {
        COUNT = 64
    };
    FlRandom random = {3};
    float inputs[COUNT][COUNT];
    FlWindow items[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT; j++)
            inputs[i][j] = (float)fl_random_uniform(&random) - 0.5f;
        items[i] = (FlWindow){inputs[i], i % 2 ? &yes : &no, 1, (uint32_t)(i / 16)};
    }
    const FlWindows windows = {{1, COUNT, 1}, COUNT, 4, items};
    const float *stopped = fit_and_score("epochs = 200; holdout = 0.5;", &windows, COUNT);
    const float *overfitted = fit_and_score("epochs = 200; holdout = 0;", &windows, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        CHECK(fabsf(stopped[i]) < 2 && fabsf(overfitted[i]) > 4);
}

TEST(whole_groups_are_held_out_with_positives_on_both_sides)
{
    enum {
        N_GROUPS = 18,
        COUNT = 3 * N_GROUPS
    };
    FlWindow items[COUNT], dealt[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        items[i] = (FlWindow){NULL, i < 2 ? &yes : &no, 1, (uint32_t)(i % N_GROUPS)};
    const FlWindows windows = {{1, 0, 1}, COUNT, N_GROUPS, items};
    for (uint64_t seed = 0; seed < 20; seed++) {
        const size_t n_learnt = fl_holdout_deal(&windows, 0.25, &(FlRandom){seed}, dealt);
        uint32_t sides[2] = {0};
        for (size_t i = 0; i < COUNT; i++)
            sides[i < n_learnt] |= 1U << dealt[i].group;
        CHECK_EQUAL(n_learnt, COUNT - 3 * (1 + 4));
        CHECK((sides[0] & sides[1]) == 0 && (sides[0] & 3) && (sides[1] & 3));
    }
    items[0].targets = &no;
    CHECK_EQUAL(fl_holdout_deal(&windows, 0.25, &(FlRandom){1}, dealt), COUNT);
}
