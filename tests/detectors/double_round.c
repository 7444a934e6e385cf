#include "detectors/model.h"
#include "detectors/round_one.h"
#include "tests/detectors/fleet.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    N_DRIVES = 500,
    N_FAILED = N_DRIVES / FLEET_FAILING_EVERY,
};

typedef struct {
    double n_drives, n_rows;          /* positive in round two */
    size_t n_exact, n_silent_flagged; /* among new failed drives */
} Outcome;

static double
journal_value(const FlJournal *journal, const char *part, const char *quantity)
{
    for (guint i = 0; i < journal->len; i++) {
        const FlJournalEntry *entry = &g_array_index(journal, FlJournalEntry, i);
        if (g_str_equal(entry->part, part) && g_str_equal(entry->quantity, quantity))
            return entry->value;
    }
    return NAN;
}

/* The onsets come from a reloaded model. */
static Outcome
run(const char *settings, const Fleet *fleet)
{
    g_autoptr(FlSchema) schema = fleet_schema();
    g_autofree char *text = g_strconcat("type = \"double_round\"; ", settings, NULL);
    g_autoptr(FlOptions) options = source_options(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlJournal) journal = fl_journal_new();
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE_OK(detector && fleet_fit(detector, fleet, 1, journal, &error), error);
    REQUIRE_OK(fl_model_save(test_path("a.model"), detector, "a", 0, &error), error);
    g_autoptr(FlModel) model = fl_model_load(test_path("a.model"), &error);
    REQUIRE_OK(model, error);
    if (strstr(settings, "minmax")) {
        CHECK(journal_value(journal, "round 1/minmax", FL_ROWS_PER_SECOND) > 0);
        CHECK(journal_value(journal, "round 2/minmax", FL_ROWS_PER_SECOND) > 0);
    }
    Outcome outcome = {journal_value(journal, "round 2/labels", "failed_drives"),
                       journal_value(journal, "round 2/labels", "positive_rows")};
    for (size_t i = 0; i < N_FAILED; i++) {
        g_autofree Drive *drive = fleet_drive(fleet, N_DRIVES + i * FLEET_FAILING_EVERY);
        FlTime onset = 0;
        REQUIRE(fl_detector_infer_onset(model->detector, &drive->example, &onset));
        if (drive->onset == FL_NO_ONSET)
            outcome.n_silent_flagged += onset != FL_NO_ONSET;
        else
            outcome.n_exact += onset >= drive->onset - 1 && onset <= drive->onset + 1;
    }
    return outcome;
}

/* The rows since each onset that are not blank, and the last row of a silent failure. */
static double
rows_since_onsets(const Fleet *fleet)
{
    double count = 0;
    for (size_t i = 0; i < fleet->n_drives; i += FLEET_FAILING_EVERY) {
        g_autofree Drive *drive = fleet_drive(fleet, i);
        for (FlTime row = MIN(drive->onset, drive->ticket.time); row <= drive->ticket.time; row++)
            count += !isnan(*fl_series_row(&drive->example.series, (size_t)row));
    }
    return count;
}

/* Warnings last 5 to 29 days, so a fixed lead time would be within a day of 12% of the onsets. */
TEST(planted_onsets_are_recovered_by_any_kind_of_score)
{
    const char *const settings[] = {
        "", "cross_fit = false;", "healthy_window = \"first\";",
        "learner = \"mlp\"; stages = (\"log\", \"differences\", \"minmax\");"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        int n_visits = 0;
        const Fleet fleet = {N_DRIVES, .n_visits = &n_visits};
        const Outcome outcome = run(settings[i], &fleet);
        CHECK_THAT(outcome.n_exact >= 0.85 * N_FAILED, "%s finds %zu", settings[i],
                   outcome.n_exact);
        CHECK_NEAR(outcome.n_rows / rows_since_onsets(&fleet), 1, 0.15);
        CHECK_EQUAL(n_visits, N_DRIVES + N_FAILED);
    }
}

/* A forest can tell a drive that it has seen by its count of power cycles. */
TEST(a_silent_failure_keeps_one_window_or_is_dropped)
{
    const Fleet fleet = {N_DRIVES, .silent = true};
    const Outcome kept = run("", &fleet);
    const Outcome dropped = run("unflagged = \"drop\";", &fleet);
    CHECK_EQUAL(kept.n_drives, N_FAILED);
    CHECK_NEAR(kept.n_rows / rows_since_onsets(&fleet), 1, 0.15);
    CHECK_NEAR(dropped.n_drives, N_FAILED / 2.0, 5);
    CHECK_EQUAL(kept.n_rows - dropped.n_rows, kept.n_drives - dropped.n_drives);
    CHECK(kept.n_silent_flagged <= 5);
}

TEST(too_few_flagged_drives_are_refused)
{
    g_autoptr(FlSchema) schema = fleet_schema();
    g_autoptr(FlOptions) options = source_options("type = \"double_round\"; unflagged = \"drop\";"
                                                  "flagged_healthy = 0;");
    g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
    g_autoptr(GError) error = NULL;
    REQUIRE(!fleet_fit(detector, &(Fleet){30, .silent = true}, 1, NULL, &error));
    CHECK_HOLDS(error->message, "set unflagged to \"keep\"");
}

/* A learner that scores a window by its one value, and notes the weighted mean of each class. */
static double class_means[2];

static void *
echo_create(G_GNUC_UNUSED const FlOptions *options, G_GNUC_UNUSED FlShape shape,
            G_GNUC_UNUSED GError **error)
{
    return g_new0(bool, N_DRIVES);
}

static gboolean
echo_fit(void *seen, const FlWindows *windows, G_GNUC_UNUSED uint64_t seed,
         G_GNUC_UNUSED GError **error)
{
    double sums[2][2] = {{0}};
    for (const FlWindow *item = windows->items; item < windows->items + windows->count; item++) {
        ((bool *)seen)[(size_t)item->inputs[0]] = true;
        sums[item->targets[0] > 0][0] += item->weight * item->inputs[0];
        sums[item->targets[0] > 0][1] += item->weight;
    }
    for (size_t label = 0; label < 2; label++)
        class_means[label] = sums[label][0] / sums[label][1];
    return TRUE;
}

static void
echo_predict(const void *seen, const float *inputs, size_t stride, size_t count, float *scores)
{
    for (size_t i = 0; i < count; i++) {
        CHECK(!((const bool *)seen)[(size_t)inputs[i * stride]]);
        scores[i] = inputs[i * stride];
    }
}

TEST(round_one_matches_ages_and_takes_its_cut_from_unseen_drives)
{
    enum {
        N_HEALTHY = 300,
        N_ALL = N_HEALTHY + 20
    };
    const FlLearnerType echo = {
        .create = echo_create, .destroy = g_free, .fit = echo_fit, .predict = echo_predict};
    g_autoptr(FlSchema) schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_schema_add_site(schema, "drive", 0, 0);
    fl_schema_add_channel(schema, "age", "age", 0);
    g_autoptr(FlOptions) options = fl_options_parse(fl_units_options, "", NULL);
    float values[N_ALL];
    double ages[N_ALL];
    FlWindow items[N_ALL];
    const float targets[] = {0, 1};
    for (uint32_t i = 0; i < N_ALL; i++) {
        ages[i] = values[i] = (float)(i < N_HEALTHY ? i : 250 + 3 * (i % 10));
        items[i] = (FlWindow){&values[i], &targets[i >= N_HEALTHY], 1, i};
    }
    for (size_t matched = 0; matched < 2; matched++) {
        g_autoptr(FlUnits) units =
            fl_units_new(&(FlRecipe){.learner = &echo}, options, schema, 1, NULL);
        FlFlagger flagger = {units, 0};
        const FlRoundOne round = {
            {.count = N_ALL, N_ALL, items}, N_HEALTHY, matched ? ages : NULL, 20, 0.05};
        REQUIRE(fl_flagger_fit(&flagger, &round, FL_NO_FOLD, NULL, NULL));
        CHECK_NEAR(class_means[0], matched ? class_means[1] : N_HEALTHY / 2.0, 1);
        /* Of the unseen 0, 3, ... 297, five lie above it. */
        CHECK_EQUAL(flagger.cut, 282);

        const double rows[] = {297, 3, 294, NAN, 291, NAN, 282};
        const FlSeries series = {0, 1, G_N_ELEMENTS(rows), 1, 0, rows};
        CHECK_EQUAL(fl_flagger_last_run(&flagger, &series, 6).first, 2);
        CHECK_EQUAL(fl_flagger_last_run(&flagger, &series, 7).first, 7);
    }
}
