/* The pipeline on a fleet. */
#include "detectors/pipeline.h"
#include "tests/detectors/fleet.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    N_DRIVES = 30,
    N_ROWS = 300,
    N_CHANNELS = 100, /* so that an episode takes several blocks */
    WINDOW = 3,
    HORIZON = 10,
};

/* The first channel holds the row's number, and the second its latest multiple of 7. Rows 0, 1, 20,
 * 21, 40, ... are blank, and rows 5, 25, ... foreign. Of each three drives one fails and one
 * leaves. */
static FlExample
numbered_drive(size_t group)
{
    static const FlTicket ticket = {N_ROWS - 1, 0};
    double *values = test_keep(g_new(double, (N_ROWS * N_CHANNELS)));
    bool *foreign = test_keep(g_new(bool, N_ROWS));
    for (size_t row = 0; row < N_ROWS; row++) {
        foreign[row] = row % 20 == 5;
        for (size_t i = 0; i < N_CHANNELS; i++) {
            const bool known = row % 20 > 1 && (i == 0 || (i == 1 && row % 7 == 0));
            values[row * N_CHANNELS + i] = known ? (double)row : NAN;
        }
    }
    return (FlExample){
        {0, 1, N_ROWS, N_CHANNELS, 0, values, foreign}, group % 3 == 0, &ticket, group % 3 == 1};
}

static gboolean
visit(G_GNUC_UNUSED const void *source, size_t group, FlExampleFunc func, void *data,
      G_GNUC_UNUSED GError **error)
{
    const FlExample example = numbered_drive(group);
    func(&example, data);
    return TRUE;
}

static void
check_window(const float *inputs)
{
    const size_t last = (size_t)inputs[(WINDOW - 1) * N_CHANNELS];
    for (size_t step = 0; step < WINDOW; step++, inputs += N_CHANNELS) {
        size_t known = last + 1 + step - WINDOW;
        while (known % 20 < 2)
            known--;
        CHECK_EQUAL(inputs[0], known);
        while (known > 0 && (known % 7 || known % 20 < 2))
            known--;
        CHECK(known ? inputs[1] == (float)known : isnan(inputs[1]));
        CHECK(isnan(inputs[2]));
    }
}

/* A learner that checks what it is given, and scores a window by its last row's number. */
static void *
spy_create(G_GNUC_UNUSED const FlOptions *options, G_GNUC_UNUSED FlShape shape,
           G_GNUC_UNUSED GError **error)
{
    return g_new0(char, 1);
}

static gboolean
spy_fit(G_GNUC_UNUSED void *model, const FlWindows *windows, G_GNUC_UNUSED uint64_t seed,
        G_GNUC_UNUSED GError **error)
{
    double weights[2] = {0};
    for (const FlWindow *item = windows->items; item < windows->items + windows->count; item++) {
        const size_t row = (size_t)item->inputs[(WINDOW - 1) * N_CHANNELS];
        const size_t kind = item->group % 3;
        check_window(item->inputs);
        CHECK(row >= 2 + WINDOW - 1 && row % 20 != 5);
        CHECK_EQUAL(item->targets[0], kind == 0);
        CHECK(kind == 2 || (row >= N_ROWS - HORIZON) == (kind == 0));
        weights[kind == 0] += item->weight;
    }
    /* 17 rows in 20 count, but for rows 2 and 3; a drive that leaves loses its last 10. */
    CHECK_NEAR(weights[0], 10 * (253 + 243), 0.01);
    CHECK_NEAR(weights[1], 10 * HORIZON, 0.01);
    fl_journal_add(windows->journal, "spy", "windows", "", 0, (double)windows->count);
    return TRUE;
}

static void
spy_predict(G_GNUC_UNUSED const void *model, const float *inputs, size_t stride, size_t count,
            float *scores)
{
    for (size_t i = 0; i < count; i++, inputs += stride) {
        scores[i] = inputs[(WINDOW - 1) * N_CHANNELS];
        /* A window that ends in a blank row repeats its number; its score is discarded. */
        if (scores[i] > inputs[(WINDOW - 2) * N_CHANNELS])
            check_window(inputs);
    }
}

static void
check_gaps(const char *settings, size_t n_windows)
{
    const FlLearnerType spy = {
        .create = spy_create, .destroy = g_free, .fit = spy_fit, .predict = spy_predict};
    g_autoptr(FlSchema) schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_schema_add_site(schema, "drive", 0, 0);
    for (size_t i = 0; i < N_CHANNELS; i++)
        fl_schema_add_channel(schema, test_keep(g_strdup_printf("%zu", i)), "count", 0);
    g_autoptr(FlOptions) options = fl_options_parse(fl_pipeline_options, settings, NULL);
    void *model = fl_pipeline_new(&(FlRecipe){.learner = &spy}, options, schema, 1, NULL);
    g_autoptr(FlJournal) journal = fl_journal_new();
    const FlTask task = {FL_TASK_PREDICT, .horizon = HORIZON};
    REQUIRE(fl_pipeline_fit(
        model, &(FlTraining){N_DRIVES, visit, NULL, task, &(FlRunner){.jobs = 1}, journal}, NULL));
    REQUIRE(journal->len == 1);
    CHECK_TEXT(g_array_index(journal, FlJournalEntry, 0).part, "spy");
    CHECK_EQUAL(g_array_index(journal, FlJournalEntry, 0).value, n_windows);

    double scores[N_ROWS];
    void *stream = fl_pipeline_open_stream(model, 0);
    fl_pipeline_score_block(model, stream, numbered_drive(0).series.values, N_ROWS, scores);
    for (size_t row = 0; row < N_ROWS; row++)
        CHECK(scores[row] == (row < 4 || row % 20 < 2 ? -HUGE_VAL : (double)row));
    fl_pipeline_close_stream(stream);
    fl_pipeline_destroy(model);
}

TEST(gaps_censoring_and_foreign_rows_are_handled_alike_in_dense_and_sparse_samples)
{
    check_gaps("window = 3; negatives = 100;", 5060);
    check_gaps("window = 3; negatives = 3;", 400);
    check_gaps("window = 3; max_windows = 200; partition = \"4x5\";", 200);
}

TEST(too_few_failed_drives_are_refused_however_many_rows_they_have)
{
    g_autoptr(FlSchema) schema = fleet_schema();
    g_autoptr(FlOptions) options = source_options("type = \"pipeline\";");
    g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
    g_autoptr(GError) error = NULL;
    REQUIRE(!fleet_fit(detector, &(Fleet){20}, 1, NULL, &error));
    CHECK_HOLDS(error->message, "has 4 failed and 16 healthy, and 5 of each are needed; buy more");
    CHECK(fleet_fit(detector, &(Fleet){21}, 1, NULL, NULL));
}

static FlCost
stage_cost(G_GNUC_UNUSED const void *model)
{
    return (FlCost){.weights = 1000, .multiply_adds = 2000, .neurons = 30, .layers = 4};
}

TEST(stages_add_their_cost_and_within_its_history)
{
    FlStageType costly = fl_minmax_stage;
    costly.cost = stage_cost;
    g_autoptr(FlSchema) schema = fleet_schema();
    g_autoptr(FlOptions) learner = fl_options_parse(fl_mlp_options, "hidden = 3;", NULL);
    g_autoptr(FlOptions) options = fl_options_parse(fl_pipeline_options, "within = 5;", NULL);
    const FlRecipe recipe = {1, &(FlStageChoice){&costly, NULL}, &fl_mlp_learner, learner};
    void *model = fl_pipeline_new(&recipe, options, schema, 1, NULL);
    const FlCost cost = fl_pipeline_cost(model);
    CHECK(cost.weights == 1037 && cost.multiply_adds == 2033 && cost.neurons == 34);
    CHECK(cost.layers == 6 && cost.history_rows == 5);
    fl_pipeline_destroy(model);
}
