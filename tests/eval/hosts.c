#include "core/host.h"
#include "eval/threshold.h"
#include "tests/eval/fixture.h"

enum {
    HOUR = 3600,
    MOST_ROWS = 200
};

/* Hosts with a row each hour, from time 3600 on. */
static Bench *
new_hosts(const char *settings)
{
    g_autoptr(FlOptions) options = fl_options_parse(fl_host_evaluation_options, settings, NULL);
    Bench *bench = g_new0(Bench, 1);
    REQUIRE(options && fl_protocol_read_host(options, 0, &bench->protocol, NULL));
    bench->schema = fl_host_schema(HOUR);
    bench->group = fl_tally_new(&bench->protocol, bench->schema);
    bench->split = fl_tally_new(&bench->protocol, bench->schema);
    bench->verdict.test = bench->split;
    return bench;
}

/* Its values are its scores. With a `truth` it runs out at its last row. */
static void
add_host(Bench *bench, const double *values, size_t n_rows, const FlTruth *truth)
{
    double scores[MOST_ROWS];
    for (size_t row = 0; row < n_rows; row++)
        scores[row] = fmax(values[row], -HUGE_VAL);
    g_autofree char *id = g_strdup_printf("h%zu", bench->n_episodes++);
    const FlTicket ticket = {(FlTime)n_rows * HOUR, 0};
    const FlEpisode episode = {
        id, {{HOUR, HOUR, n_rows, 1, .values = values}, truth != NULL, &ticket}, truth};
    fl_tally_add_episode(bench->group, &episode, scores);
    bench_end_group(bench, 0);
}

TEST(horizons_are_read_in_seconds_and_bad_ones_name_their_cause)
{
    g_autoptr(FlSchema) schema = fl_host_schema(600);
    FlProtocol protocol;
    g_autoptr(FlOptions) defaults = fl_options_parse(fl_host_evaluation_options, "", NULL);
    REQUIRE(defaults && fl_options_count(defaults, "horizon") == 3);
    CHECK(fl_protocol_read_host(defaults, 2, &protocol, NULL));
    CHECK(fl_protocol_check_host(&protocol, defaults, schema, NULL));
    CHECK_EQUAL(protocol.task.horizon, 604800);

    const char *const cases[][2] = {
        {"24h", "\"1d\" is listed twice, the second time as \"24h\""},
        {"15min", "15min is no whole number of rows, which are 10min apart; try \"20min\""},
        {"7", "has no unit"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("horizon = [\"1d\", \"%s\"];", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(FlOptions) options = fl_options_parse(fl_host_evaluation_options, text, &error);
        REQUIRE(options && !(fl_protocol_read_host(options, 1, &protocol, &error) &&
                             fl_protocol_check_host(&protocol, options, schema, &error)));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}

TEST(an_exhaustion_alarm_matches_a_worked_example)
{
    g_autoptr(Bench) bench = new_hosts("horizon = \"3h\";");
    /* Two alarms in one stretch, a stretch in a gap, a quiet one, and too short a rest. */
    add_host(bench, (double[]){95, 96, 1, NAN, NAN, NAN, NAN, 2, 3, 97}, 10, NULL);
    add_host(bench, (double[]){1, 2, 3, 4, 5, 6}, 6, NULL);
    add_host(bench, (double[]){1, 1, 91, 50, 92, 99}, 6, &(FlTruth){7200, "slow_leak"});
    add_host(bench, (double[]){1, 1, 1, 80}, 4, &(FlTruth){7200, "fast_leak"});
    bench->verdict.threshold = 90;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    const struct {
        const char *name;
        double value;
    } expected[] = {{"tp", 1},
                    {"fp", 1},
                    {"tn", 3},
                    {"early", 0.5},
                    {"lead_median", 3600},
                    {"delay_mean", 3600},
                    {"recall_slow_leak", 1},
                    {"recall_fast_leak", 0},
                    {"false_alarm_rate", 365.25 / 12 * 24 / 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        CHECK_NEAR(metric_named(metrics, expected[i].name).value, expected[i].value, 1e-9);
    for (guint i = 0; i < metrics->len; i++)
        CHECK(!g_regex_match_simple("located|gates|censored|unknown|min_class|transport",
                                    g_array_index(metrics, FlMetric, i).name, 0, 0));
    CHECK_HOLDS(bench_file(bench, FL_RESULT_EVENTS),
                "slow_leak,7200,21600,99,1,1,18000,3600,3600\n");
    CHECK_HOLDS(bench_file(bench, FL_RESULT_DELAY), "lead_median\n");
}

TEST(random_scores_get_chance_even_if_hosts_run_out_within_one_horizon)
{
    g_autoptr(Bench) bench = new_hosts("horizon = \"1d\"; resamples = 100;");
    FlRandom random = {3};
    for (size_t host = 0; host < 2000; host++) {
        double values[MOST_ROWS];
        for (size_t row = 0; row < MOST_ROWS; row++)
            values[row] = fl_random_uniform(&random);
        const bool fails = host % 2;
        add_host(bench, values, fails ? 1 + fl_random_below(&random, 30) : MOST_ROWS,
                 fails ? &(FlTruth){0, "leak"} : NULL);
    }
    REQUIRE(fl_threshold_choose(bench->split, "", &bench->verdict.threshold, NULL));
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(metric_named(metrics, "auc").value, 0.5, 0.03);
    CHECK_NEAR(metric_named(metrics, "false_alarm_rate").value, 0.995, 0.005);
    CHECK(fl_threshold_note(bench->split, "") == NULL);
}

TEST(budgets_that_hosts_cannot_bear_out_are_named)
{
    const char *const cases[][2] = {
        {"horizon = \"7d\";", "lets 23% of the healthy stretches of 7d alarm"},
        {"horizon = \"7d\"; false_alarms = 5;", "recall means nothing"},
        {"horizon = \"1h\";", "it allows 0 in the 0.274 healthy host-months"},
        {"horizon = \"2w\";", "no validation host stays healthy for the horizon of 14d"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Bench) bench = new_hosts(cases[i][0]);
        add_host(bench, (double[MOST_ROWS]){0}, MOST_ROWS, NULL);
        g_autoptr(GError) error = NULL;
        const bool chosen = fl_threshold_choose(bench->split, "add hosts", &(double){0}, &error);
        CHECK_HOLDS(chosen ? test_keep(fl_threshold_note(bench->split, "add hosts"))
                           : error->message,
                    cases[i][1]);
    }
}
