#include "core/random.h"
#include "learn/nn/classifier.h"
#include "tests/harness.h"
#include "tests/learn/recurrent_fixture.h"

static const FlLearnerType *const learners[] = {&fl_gru_learner, &fl_lstm_learner};
static const float no = 0, yes = 1;

static FlOptions *
parse(const FlLearnerType *learner, const char *settings)
{
    g_autoptr(GError) error = NULL;
    FlOptions *options = fl_options_parse(learner->module.options, settings, &error);
    REQUIRE_OK(options, error);
    return options;
}

/* From PyTorch 2.13 in double precision: two nn.GRU or nn.LSTM, then nn.Linear. Each recurrent
 * layer takes weight_ih, bias_ih, weight_hh and, in a GRU, bias_hh; an LSTM's bias_hh is 0. */
TEST(scores_equal_pytorch)
{
    const double expected[2][6] = {
        {0.1021098, -0.7925980, 0.0916511, -0.5613707, 0.1743896, -0.6569679},
        {-0.8806110, -0.3089400, -0.7908321, -0.2824708, -0.8499578, -0.2431132}};
    for (size_t kind = 0; kind < 2; kind++) {
        const FlLearnerType *learner = learners[kind];
        g_autoptr(FlOptions) options = parse(learner, "hidden = [5, 4];");
        void *model = learner->create(options, (FlShape){4, 3, 2}, NULL);
        const size_t n_weights = learner->cost(model).weights;
        g_autoptr(FlStore) store = fl_store_new();
        fl_store_put_array(store, "weights", FL_STORE_FLOAT, reference_weights(n_weights),
                           n_weights);
        REQUIRE(learner->load(model, store, NULL));
        float scores[6];
        learner->predict(model, reference_rows(), 3, 3, scores);
        for (size_t i = 0; i < 6; i++)
            CHECK_NEAR(scores[i], expected[kind][i], 1e-6);
        learner->destroy(model);
    }
}

enum {
    STEPS = 6,
    COUNT = 1000,
};

/* Is the first step's sign that of the last? No single step tells. */
static FlWindows
memory_task(uint64_t seed)
{
    FlRandom random = {seed};
    float *inputs = test_keep(g_new(float, (COUNT * STEPS)));
    FlWindow *items = test_keep(g_new(FlWindow, COUNT));
    for (size_t i = 0; i < COUNT; i++, inputs += STEPS) {
        for (size_t step = 0; step < STEPS; step++)
            inputs[step] = fl_random_below(&random, 2) ? 1 : -1;
        items[i] = (FlWindow){inputs, inputs[0] == inputs[STEPS - 1] ? &yes : &no, 1, (uint32_t)i};
    }
    return (FlWindows){{STEPS, 1, 1}, COUNT, COUNT, items};
}

TEST(each_learns_what_needs_memory_and_reloads_it)
{
    for (size_t kind = 0; kind < 2; kind++) {
        const FlLearnerType *learner = learners[kind];
        g_autoptr(FlOptions) options =
            parse(learner, "hidden = [10, 10]; learning_rate = 0.02; batch = 32; patience = 30;");
        FlWindows windows = memory_task(1);
        g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
        void *model = learner->create(options, windows.shape, NULL);
        REQUIRE(learner->fit(model, &windows, 1, NULL));
        REQUIRE(journal->len == 2 * 30);
        const FlJournalEntry *last = &g_array_index(journal, FlJournalEntry, journal->len - 1);
        CHECK_TEXT(last->part, learner->module.name);
        CHECK_TEXT(last->quantity, "held_out_loss");
        CHECK_TEXT(last[-1].quantity, "loss");
        CHECK(last->step == 30 && last->value < 0.05);

        g_autoptr(FlStore) store = fl_store_new();
        learner->save(model, store);
        void *loaded = learner->create(options, windows.shape, NULL);
        REQUIRE(learner->load(loaded, store, NULL));
        const FlWindow *unseen = memory_task(2).items;
        float scores[COUNT];
        learner->predict(model, unseen->inputs, STEPS, COUNT, scores);
        for (size_t i = 0; i < 100; i++) {
            float alone = 0;
            learner->predict(loaded, unseen[i].inputs, STEPS, 1, &alone);
            CHECK_EQUAL(alone, scores[i]);
            CHECK((scores[i] > 0) == (unseen[i].targets == &yes));
        }
        learner->destroy(model);
        learner->destroy(loaded);
    }
}

/* One window in 20 is positive, and each negative stands for 50. */
TEST(scores_are_log_odds_by_weight_when_negatives_were_sampled)
{
    float inputs[] = {0, 1};
    FlWindow items[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const bool positive = i < 50;
        const bool marked = positive ? i < 40 : i < 100;
        items[i] = (FlWindow){&inputs[marked], positive ? &yes : &no, positive ? 1 : 50, 0};
    }
    g_autoptr(FlOptions) options =
        parse(&fl_lstm_learner,
              "hidden = 4; dropout = 0; learning_rate = 0.05; batch = 1000; epochs = 200;");
    const FlWindows windows = {{1, 1, 1}, COUNT, 1, items};
    void *model = fl_lstm_learner.create(options, windows.shape, NULL);
    REQUIRE(fl_lstm_learner.fit(model, &windows, 1, NULL));
    float scores[2];
    fl_lstm_learner.predict(model, inputs, 1, 2, scores);
    CHECK_NEAR(scores[0], log(10.0 / (900 * 50)), 0.02);
    CHECK_NEAR(scores[1], log(40.0 / (50 * 50)), 0.02);
    fl_lstm_learner.destroy(model);
}

static void
check_refused(const FlLearnerType *learner, const char *settings, const FlWindows *windows,
              const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = parse(learner, settings);
    void *model = learner->create(options, windows->shape, &error);
    if (model) {
        CHECK(!learner->fit(model, windows, 1, &error));
        learner->destroy(model);
    }
    REQUIRE(error);
    CHECK_HOLDS(error->message, message);
}

TEST(divergence_is_an_error_even_in_the_last_step)
{
    const FlWindows windows = memory_task(1);
    for (size_t kind = 0; kind < 2; kind++) {
        check_refused(learners[kind], "hidden = 8; learning_rate = 100;", &windows, "diverged");
        check_refused(learners[kind], "hidden = 8; learning_rate = 100; epochs = 1; batch = 1000;",
                      &windows, "diverged");
    }
    windows.items[0].inputs[0] = INFINITY;
    check_refused(&fl_lstm_learner, "hidden = 8; holdout = 0;", &windows, "diverged");
}

TEST(a_network_beyond_memory_is_refused)
{
    const FlWindows windows = {{1024, 40, 1}};
    check_refused(&fl_lstm_learner, "batch = 65536;", &windows, "smaller batch");
}
