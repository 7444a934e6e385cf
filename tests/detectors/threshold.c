#include "core/smart.h"
#include "detectors/persistence.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

#define NONE (-HUGE_VAL)

static const unsigned ids[] = {5, 9, 184, 197};

/* clang-format off */
static const double rows[][8] = {
    /* 5         9         184       197 */
    {NAN, NAN,  100, 24,  NAN, NAN, NAN, NAN},
    {100, 3,    100, 48,  100, 0,   NAN, NAN},
    {91,  5,    100, 72,  100, 0,   100, 8},
    {NAN, NAN,  NAN, NAN, NAN, NAN, NAN, NAN},
    {55,  9,    100, 120, 98,  1,   100, 2},
    {NAN, NAN,  100, 144, 90,  4,   100, 3},
};
/* clang-format on */

enum {
    N_ROWS = G_N_ELEMENTS(rows)
};

/* Returns the refusal, or "" after checking the scores. */
static const char *
run(const char *settings, size_t n_ids, const double *expected)
{
    g_autoptr(FlSchema) schema = fl_smart_schema(ids, n_ids);
    g_autofree char *text = g_strconcat("type = \"threshold\"; ", settings, NULL);
    g_autoptr(FlOptions) options = source_options(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE_OK(!detector == !expected, error);
    if (!detector)
        return test_keep(g_strdup(error->message));
    const double *scores =
        source_scores(detector, &(FlSeries){0, 1, N_ROWS, 8, 0, (const double *)rows}, 0);
    for (size_t row = 0; row < N_ROWS; row++)
        CHECK_THAT(scores[row] == expected[row], "%s row %zu: %g", settings, row, scores[row]);
    return "";
}

TEST(rules_give_the_scores_worked_out_by_hand)
{
    run("", 4, (double[]){NONE, 3, 13, NONE, 11, 12});
    run("attributes = [184, 197];", 4, (double[]){NONE, 0, 8, NONE, 3, 7});
    run("rule = \"growth\";", 4, (double[]){NONE, NONE, 2, NONE, 6, 6});
    run("rule = \"growth\"; days = 1;", 4, (double[]){NONE, NONE, 2, NONE, 4, 1});
    run("rule = \"growth\"; days = 2;", 4, (double[]){NONE, NONE, 2, NONE, 4, 4});
    run("rule = \"vendor\";", 4, (double[]){NONE, 0, 0.1, NONE, 0.5, 1});
    run("rule = \"vendor\"; thresholds = 55;", 4, (double[]){NONE, 0, 0.2, NONE, 1, 1});
    run("rule = \"vendor\"; attributes = [184, 5]; thresholds = [95, 55];", 4,
        (double[]){NONE, 0, 0.2, NONE, 1, 2});
    run("alarms = 2; within = 3;", 4, (double[]){NONE, NONE, 3, NONE, 11, 11});
}

TEST(rules_that_cannot_work_are_refused)
{
    CHECK_HOLDS(run("attributes = [5, 187];", 4, NULL), "has no smart_187_raw");
    CHECK_HOLDS(run("attributes = [5, 5];", 4, NULL), "twice");
    CHECK_HOLDS(run("rule = \"vendor\";", 0, NULL), "none of smart_5_normalized, smart_10_");
    CHECK_HOLDS(run("thresholds = 5;", 4, NULL), "only rule = \"vendor\"");
    CHECK_HOLDS(run("rule = \"vendor\"; thresholds = [5, 6];", 4, NULL), "one for each");
    CHECK_HOLDS(run("alarms = 3;", 4, NULL), "set within to 3");
}

TEST(named_error_counts_stand_in_for_smart_attributes)
{
    const char *names[] = {"Reallocated Sectors", "nvme_media_errors", "nvme_error_log_entries",
                           "Raw_Read_Error_Rate", "temperature",       "errors_corrected"};
    const double row[] = {1, 2, 4, 8, 16, 32};
    g_autoptr(FlOptions) options = source_options("type = \"threshold\";");
    for (size_t first = 0; first <= 2; first += 2) {
        g_autoptr(FlSchema) schema = fl_smart_schema(NULL, 0);
        for (size_t i = first; i < G_N_ELEMENTS(names); i++)
            fl_schema_add_channel(schema, names[i], FL_SMART_RAW, 0);
        g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
        REQUIRE(detector);
        const FlSeries series = {0, 1, 1, schema->n_channels, 0, row + first};
        CHECK(*source_scores(detector, &series, 0) == (first ? NONE : 3));
    }
}

TEST(a_filtered_score_reaches_a_threshold_when_k_of_n_do)
{
    enum {
        LENGTH = 200,
        N_SITES = 2,
        N_LEVELS = 6
    };
    FlRandom random = {1};
    for (size_t trial = 0; trial < 30; trial++) {
        const size_t within = 1 + fl_random_below(&random, 9);
        const size_t alarms = 1 + fl_random_below(&random, within);
        double raw[LENGTH * N_SITES];
        double filtered[LENGTH * N_SITES];
        for (size_t i = 0; i < G_N_ELEMENTS(raw); i++) {
            const size_t level = fl_random_below(&random, N_LEVELS);
            filtered[i] = raw[i] = level ? (double)level : NONE;
        }
        g_autofree FlRecentScores *recent =
            fl_recent_scores_new((FlPersistence){alarms, within}, N_SITES);
        fl_recent_scores_filter(recent, filtered, 7);
        fl_recent_scores_filter(recent, filtered + 7 * N_SITES, LENGTH - 7);
        const double threshold = (double)(1 + trial % (N_LEVELS - 1));
        for (size_t i = 0; i < G_N_ELEMENTS(raw); i++) {
            size_t count = 0;
            for (size_t back = 0; back < within && back * N_SITES <= i; back++)
                count += raw[i - back * N_SITES] >= threshold;
            CHECK((filtered[i] >= threshold) == (raw[i] > NONE && count >= alarms));
        }
    }
}
