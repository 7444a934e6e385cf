#include "eval/threshold.h"
#include "core/error.h"
#include "tests/eval/fixture.h"

/* 1,000 stretches, so 30,000 cycles, scored 0 to 999 in runs of `ties`. */
static Bench *
validation_of(double budget, int ties)
{
    g_autofree char *settings = g_strdup_printf("false_alarms = %.0f;", budget);
    Bench *bench = bench_new(settings);
    for (int i = 0; i < 1000; i++)
        bench_add_stretch(bench, i * 7 % 1000 - i * 7 % ties, false);
    bench_add_stretch(bench, 5000, true);
    bench_end_group(bench, 0);
    return bench;
}

static double
alarms_at(Bench *bench, double threshold)
{
    bench->verdict.threshold = threshold;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    return metric_named(metrics, "fp").value;
}

TEST(the_threshold_is_the_lowest_within_the_budget)
{
    const struct {
        double budget;
        int ties, alarms;
    } cases[] = {{1000, 1, 30}, {999, 1, 29}, {1000, 20, 20}, {1000, 50, 0}, {0, 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Bench) bench = validation_of(cases[i].budget, cases[i].ties);
        double threshold;
        REQUIRE(fl_threshold_choose(bench->split, "", &threshold, NULL));
        CHECK_EQUAL(alarms_at(bench, threshold), cases[i].alarms);
        CHECK(alarms_at(bench, nextafter(threshold, -INFINITY)) > cases[i].budget * 0.03);
    }
}

TEST(infinite_and_zero_scores_keep_to_the_rules)
{
    const struct {
        const char *settings;
        double score;
    } cases[] = {{"false_alarms = 1000000;", -INFINITY}, {"", -INFINITY}, {"", INFINITY}, {"", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Bench) bench = bench_new(cases[i].settings);
        bench_add_stretch(bench, cases[i].score, false);
        bench_end_group(bench, 0);
        double threshold;
        REQUIRE(fl_threshold_choose(bench->split, "", &threshold, NULL));
        CHECK_EQUAL(alarms_at(bench, threshold), 0);
        CHECK(fpclassify(threshold) != FP_SUBNORMAL);
    }
}

TEST(notes_say_what_to_change)
{
    g_autoptr(Bench) fine = validation_of(334, 1);
    CHECK(fl_threshold_note(fine->split, "") == NULL);
    g_autoptr(Bench) scarce = validation_of(100, 1);
    const char *note = test_keep(fl_threshold_note(scarce->split, "run longer"));
    CHECK_HOLDS(note, "allows 3 in the 30000 healthy cycles");
    CHECK_HOLDS(note, "run longer until there are 100000, or raise evaluation.false_alarms to 334");
    g_autoptr(Bench) lavish = validation_of(40000, 1);
    CHECK_HOLDS(test_keep(fl_threshold_note(lavish->split, "")), "well below 33333");
}

TEST(no_healthy_stretch_and_too_short_a_deadline_are_input_errors)
{
    g_autoptr(Bench) bench = bench_new("");
    bench_add_healthy(bench, (const double[2 * BENCH_SITES]){0}, 2, 0);
    bench_end_group(bench, 0);
    g_autoptr(GError) error = NULL;
    double threshold;
    REQUIRE(!fl_threshold_choose(bench->split, "run longer", &threshold, &error));
    CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    CHECK_HOLDS(error->message, "run longer");
    g_clear_error(&error);

    g_autoptr(FlOptions) enough = fl_options_parse(fl_evaluation_options, "deadline = 10;", NULL);
    CHECK(fl_protocol_check(enough, bench->schema, NULL));
    g_autoptr(FlOptions) brief = fl_options_parse(fl_evaluation_options, "deadline = 9;", NULL);
    REQUIRE(!fl_protocol_check(brief, bench->schema, &error));
    CHECK_HOLDS(error->message, "sampling period is 10");
}
