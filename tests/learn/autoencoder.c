#include "learn/nn/autoencoder.h"

#include "detectors/stages/gruae.h"
#include "tests/harness.h"
#include "tests/learn/recurrent_fixture.h"

/* From PyTorch 2.13 in double precision: nn.GRU(3, 2), nn.GRU(2, 2), nn.Linear(2, 3) and tanh. */
TEST(codes_and_loss_equal_pytorch)
{
    const FlAutoencoder autoencoder = fl_autoencoder_place(4, 3, 2);
    const float *weights = reference_weights(autoencoder.n_weights);
    float *inputs = reference_rows();
    double rows[REFERENCE_VALUES], codes[6];
    for (size_t i = 0; i < REFERENCE_VALUES; i++)
        rows[i] = inputs[i];
    fl_autoencoder_encode(&autoencoder, weights, rows, 3, codes);
    const double expected[] = {0.3538330, 0.9146443, -0.1273282, 0.8439885, -0.0317039, 0.5593331};
    for (size_t i = 0; i < 6; i++)
        CHECK_NEAR(codes[i], expected[i], 1e-6);

    FlReconstruction reconstruction = {&autoencoder, 0.05, 3};
    FlArena *arena = &reconstruction.arena;
    fl_reconstruction_measure(&reconstruction, 1);
    fl_minibatch_take(autoencoder.shape, 1, arena);
    fl_arena_open(arena);
    FlMinibatch batch = fl_minibatch_take(autoencoder.shape, 1, arena);
    const FlWindow windows[] = {{inputs, NULL, 1}, {inputs + 3, NULL, 1}, {inputs + 6, NULL, 1}};
    fl_minibatch_fill(&batch, windows, 3, 1.f / 3);
    CHECK_NEAR(fl_reconstruction_loss(&reconstruction, weights, &batch, NULL), 8.3610474, 1e-5);
    fl_arena_clear(arena);
}

enum {
    CHANNELS = 6,
    STRETCH = 5,
    COUNT = 512,
};

/* Every channel follows one level, which holds for a stretch. */
static FlWindows
level_stretches(void)
{
    static const float no = 0;
    float *inputs = test_keep(g_new(float, (COUNT * STRETCH * CHANNELS)));
    FlWindow *items = test_keep(g_new(FlWindow, COUNT));
    for (size_t i = 0; i < COUNT; i++) {
        items[i] = (FlWindow){inputs, &no, 1, 0};
        for (size_t value = 0; value < STRETCH * CHANNELS; value++)
            *inputs++ = (float)(value % 2 ? i : COUNT - i) / COUNT;
    }
    return (FlWindows){{STRETCH, CHANNELS, 1}, COUNT, 1, items};
}

static void *
make_stage(const FlOptions *options)
{
    REQUIRE(options);
    g_autoptr(FlSchema) input = fl_schema_new("days", 1, 1, 1, 1);
    for (int i = 0; i < CHANNELS; i++)
        fl_schema_add_channel(input, (char[]){(char)('a' + i), 0}, "level", FL_NO_SITE);
    g_autoptr(FlSchema) output = fl_schema_new_like(input);
    void *stage = test_keep(fl_gruae_stage.create(options, input, output, NULL));
    CHECK_EQUAL(output->n_channels, fl_options_int(options, "dimensions"));
    return stage;
}

TEST(it_learns_a_sparse_code_that_reloads)
{
    g_autoptr(FlOptions) options = fl_options_parse(
        fl_gruae_options, "dimensions = 4; epochs = 100; learning_rate = 0.02;", NULL);
    FlWindows windows = level_stretches();
    g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
    void *stage = make_stage(options);
    REQUIRE(fl_gruae_stage.fit(stage, &windows, 1, NULL) && journal->len == 100);
    const FlJournalEntry *last = &g_array_index(journal, FlJournalEntry, 99);
    CHECK_TEXT(last->part, "gruae");
    /* A code that told nothing would leave each channel's variance, 1 / 12. */
    CHECK_THAT(last->value < 0.2 * CHANNELS / 12, "loss %g", last->value);

    g_autoptr(FlStore) store = fl_store_new();
    fl_gruae_stage.save(stage, store);
    void *loaded = make_stage(options);
    REQUIRE(fl_gruae_stage.load(loaded, store, NULL));
    double activation = 0;
    for (size_t i = 0; i < COUNT; i++) {
        double rows[STRETCH * CHANNELS], codes[3][4], alone[4];
        for (size_t value = 0; value < STRETCH * CHANNELS; value++)
            rows[value] = windows.items[i].inputs[value];
        rows[0] = 9; /* more than `steps` rows before the last */
        fl_gruae_stage.apply(stage, rows, 3, codes[0]);
        fl_gruae_stage.apply(loaded, rows + 2 * CHANNELS, 1, alone);
        for (size_t unit = 0; unit < 4; unit++) {
            CHECK_EQUAL(alone[unit], codes[2][unit]);
            activation += (alone[unit] + 1) / 2 / (4 * COUNT);
        }
    }
    /* The target is for the mean of all steps, and the last has moved furthest from 0. */
    CHECK(activation > 0 && activation < 0.05);
    CHECK_EQUAL(fl_gruae_stage.history(stage), 2);
    CHECK_EQUAL(fl_gruae_stage.cost(stage).multiply_adds, 3 * 4 * (3 * CHANNELS + 2 * 4));
}

TEST(divergence_is_an_error_although_the_loss_is_bounded)
{
    const FlWindows windows = level_stretches();
    g_autoptr(FlOptions) options = fl_options_parse(fl_gruae_options, "learning_rate = 100;", NULL);
    for (uint64_t seed = 0; seed < 10; seed++) {
        g_autoptr(GError) error = NULL;
        REQUIRE(!fl_gruae_stage.fit(make_stage(options), &windows, seed, &error));
        CHECK_HOLDS(error->message, "diverged");
    }
}

static double
final_loss(const char *settings, float weight)
{
    FlWindows windows = level_stretches();
    for (size_t i = 0; i < COUNT; i++)
        windows.items[i].weight = weight;
    g_autoptr(FlJournal) journal = windows.journal = fl_journal_new();
    g_autoptr(FlOptions) options = fl_options_parse(fl_gruae_options, settings, NULL);
    REQUIRE(fl_gruae_stage.fit(make_stage(options), &windows, 1, NULL) && journal->len >= 2);
    return g_array_index(journal, FlJournalEntry, journal->len - 1).value;
}

TEST(an_epoch_is_as_long_as_the_data_that_was_sampled)
{
    const double last_two = final_loss("epochs = 3;", 1) + final_loss("epochs = 4;", 1);
    CHECK_NEAR(final_loss("", 2), last_two / 2, 1e-9);
    CHECK_NEAR(final_loss("epoch_windows = 1024;", 50), last_two / 2, 1e-9);
}
