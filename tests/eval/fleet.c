#include "eval/alignment.h"
#include "eval/choices.h"
#include "eval/tally_private.h"
#include "eval/threshold.h"
#include "tests/eval/fleet_fixture.h"

#define VALUE(name) metric_named(metrics, name).value
#define UNKNOWN (-HUGE_VAL)

/* At a threshold of 5 and a horizon of 3 days. */
static Bench *
small_fleet(const char *labels)
{
    Bench *fleet =
        fleet_new(test_keep(g_strdup_printf("horizon = \"3d\"; labels = \"%s\";", labels)));
    const Drive drives[] = {
        {DAYS(9, 0, 6, 0, 7, 8), "wear", 2, 4},              /* early, then caught */
        {DAYS(0, 0, 9, 0, NAN, 1), "media", 3, FL_NO_ONSET}, /* early only */
        {DAYS(0, 0, 0, 5, 0, 0), "wear", 5, 5},              /* caught before its onset */
        {DAYS(0, 6), "sudden", 0, 1, .stratum = 1},          /* caught on its last day */
        {DAYS(UNKNOWN), "sudden", .stratum = 1},
        {DAYS(7, 0, 6, 0, 0, 0)}, /* one false alarm */
        {DAYS(0, NAN, 1, 2)},
        {DAYS(0, 3, 9, 9, 9), .censored = true}, /* may have been about to fail */
        {DAYS(9, 9, 9), .censored = true},       /* left out */
        {DAYS(9, 0), .foreign = (const bool[]){true, false}, .stratum = 1},
        {DAYS(UNKNOWN, UNKNOWN), .stratum = 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(drives); i++)
        fleet_add(fleet, drives[i]);
    return fleet;
}

TEST(a_fleets_figures_equal_a_calculation_by_hand)
{
    g_autoptr(Bench) fleet = small_fleet("horizon");
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    const struct {
        const char *name;
        double value;
    } expected[] = {
        {"tp", 3},
        {"fn", 2},
        {"fp", 1},
        {"tn", 4},
        {"recall", 0.6},
        {"precision", 0.75},
        {"f05", 1.25 * 3 / (1.25 * 3 + 0.25 * 2 + 1)},
        {"false_alarm_rate", 20},
        {"min_class_recall", 0.6},
        {"average_precision", (1 + 2. / 3 + 3. / 4 + 4. / 7) / 5},
        {"censored", 1},
        {"unknown", 2},
        {"recall_ahead", 0.4},
        {"early", 0.4},
        {"lead_median", 1},
        {"lead_mean", 1},
        {"delay_mean", 1},
        {"sample_recall", 4. / 11},
        {"sample_precision", 4. / 6},
        {"sample_f05", 1.25 * 4 / (0.25 * 11 + 6)},
        {"recall_media", 0},
        {"recall_sudden", 0.5},
        {"recall_wear", 1},
        {"onset_error", (2 + 3 + 0) / 3.},
        {"onset_error_fixed", (1 + 0 + 2) / 3.},
        {"onset_error_best_fixed", (1 + 0 + 2) / 3.},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        CHECK_THAT(fabs(VALUE(expected[i].name) - expected[i].value) < 1e-9, "%s is %g",
                   expected[i].name, VALUE(expected[i].name));
    CHECK_EQUAL(metric_named(metrics, "delay_mean").n, 1);
    CHECK_EQUAL(fl_tally_count_failures(fleet->split), 5);
    CHECK_EQUAL(fl_tally_count_healthy(fleet->split), 5);
}

static const char *
names_of(const GArray *metrics)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < metrics->len; i++)
        g_string_append_printf(names, "%s ", g_array_index(metrics, FlMetric, i).name);
    return test_keep(g_string_free(names, FALSE));
}

TEST(every_stratum_has_the_figures_of_the_whole_fleet_and_no_others)
{
    g_autoptr(Bench) fleet = small_fleet("horizon");
    g_autoptr(GArray) whole = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, 1, 1);
    CHECK_TEXT(names_of(metrics), names_of(whole));
    CHECK_HOLDS(names_of(whole), "delay_p95 recall_media recall_sudden recall_wear onset_error ");
    CHECK(VALUE("tp") == 1 && VALUE("tn") == 2 && VALUE("unknown") == 2 && VALUE("censored") == 0);
    CHECK(isnan(VALUE("recall_wear")));

    g_autoptr(Bench) plain = fleet_new("");
    fleet_add(plain, (Drive){DAYS(1), "wear"});
    g_autoptr(GArray) few = fl_verdict_metrics(&plain->verdict, FL_ALL_STRATA, 1);
    CHECK(g_str_has_suffix(names_of(few), "delay_p95 threshold weights multiply_adds "));
}

TEST(whole_history_labels_count_early_alarms_as_catches)
{
    g_autoptr(Bench) fleet = small_fleet("whole_history");
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    CHECK(VALUE("tp") == 4 && VALUE("early") == 0 && VALUE("fp") == 1);
    CHECK_EQUAL(VALUE("lead_mean"), (5 + 3 + 2 + 0) / 4.);
}

TEST(the_best_fixed_lead_is_the_median_warning)
{
    g_autoptr(Bench) fleet = fleet_new("");
    const FlTime warnings[] = {1, 2, 9, 2, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(warnings); i++)
        fleet_add(fleet, (Drive){(const double[10]){0}, 10, "wear", 10 - warnings[i], 9});
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("onset_error"), (0 + 1 + 8 + 1 + 3) / 5., 1e-12);
    CHECK_NEAR(VALUE("onset_error_fixed"), 30 - 18 / 5., 1e-12);
    CHECK_NEAR(VALUE("onset_error_best_fixed"), (1 + 0 + 7 + 0 + 2) / 5., 1e-12);
}

TEST(a_fleets_files_hold_drives)
{
    g_autoptr(Bench) fleet = small_fleet("horizon");
    CHECK_TEXT(bench_file(fleet, FL_RESULT_EVENTS),
               "seed,detector,id,pattern,mode,onset,failure_time,score,caught,early,alarm_time,"
               "lead,delay,inferred_onset\n"
               "1,d,d0,uniform,wear,2,6,8,1,1,5,1,1,4\n"
               "1,d,d1,uniform,media,3,6,1,0,1,,,,\n"
               "1,d,d2,uniform,wear,5,6,5,1,0,4,2,,5\n"
               "1,d,d3,tornado,sudden,,2,6,1,0,2,0,,1\n"
               "1,d,d4,tornado,sudden,,1,-inf,0,0,,,,\n");
    CHECK_HOLDS(bench_file(fleet, FL_RESULT_PR), "1,d,5,0.6,0.75\n");
    CHECK_HOLDS(bench_file(fleet, FL_RESULT_DELAY), "delay_p95,lead_median\n1,d,8,0,0.2,4,4,4,0\n");
    CHECK_HOLDS(bench_file(fleet, FL_RESULT_DELAY), "\n1,d,5,20,0.6,1,1,1,1\n");
    CHECK_HOLDS(bench_file(fleet, FL_RESULT_ROC), ",0.6,20\n");
}

TEST(a_fleets_threshold_counts_drives_ever_flagged)
{
    g_autoptr(Bench) fleet = fleet_new("");
    g_autoptr(GError) error = NULL;
    double threshold;
    fleet_add(fleet, (Drive){DAYS(1000), .censored = true});
    REQUIRE(!fl_threshold_choose(fleet->split, "add drives", &threshold, &error));
    CHECK_HOLDS(error->message, "add drives, or shorten evaluation.horizon");
    for (int i = 1; i <= 1000; i++) {
        fleet_add(fleet, (Drive){DAYS(i, i, 0)});
        if (i == 300)
            CHECK_HOLDS(
                test_keep(fl_threshold_note(fleet->split, "add drives")),
                "allows 3 of the 300 in validation, and a steady threshold needs 10; add drives "
                "until validation has 1000, or raise evaluation.false_alarms to 3.34");
    }
    REQUIRE(fl_threshold_choose(fleet->split, "", &threshold, NULL));
    CHECK_EQUAL(threshold, nextafter(990, HUGE_VAL));
    CHECK(fl_threshold_note(fleet->split, "") == NULL);
}

TEST(sampled_healthy_drives_count_for_more_in_precision_and_workload_alone)
{
    g_autoptr(Bench) fleet = small_fleet("horizon");
    fleet->protocol.healthy_weight = 4;
    fleet->split->protocol = fleet->protocol;
    fleet->verdict.validation = fleet->split;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("precision"), 3. / (3 + 4 * 1), 1e-9);
    CHECK_NEAR(VALUE("false_alarm_rate"), 20, 1e-9);
    CHECK_EQUAL(VALUE("fp"), 1);

    /* Five healthy drives resolve none of the usual budgets. Above their highest score, 7, two
     * failed drives alarm and one does so in time. There are 14 healthy days and 20 others. */
    g_autoptr(GArray) choices = fl_choices_of(&fleet->verdict);
    REQUIRE(choices->len == 1);
    const FlChoice choice = g_array_index(choices, FlChoice, 0);
    CHECK(choice.threshold > 7 && choice.caught == 1 && choice.failures == 5);
    CHECK_NEAR(choice.flagged_per_1000_per_month, 1000 * 2 / ((4 * 14 + 20) / 30.4375), 1e-9);
}

/* Two models that rank alike must flag alike at every budget, whatever their scales. */
TEST(aligned_scores_cross_each_budgets_threshold_together)
{
    g_autoptr(Bench) plain = fleet_new("");
    g_autoptr(Bench) warped = fleet_new("");
    for (int i = 0; i < 2000; i++) {
        fleet_add(plain, (Drive){DAYS(i)});
        fleet_add(warped, (Drive){DAYS(exp(i / 100.0))});
    }
    g_autoptr(GArray) alignment = fl_alignment_new(warped->split, plain->split);
    g_autoptr(GArray) budgets = fl_choices_budgets(plain->split);
    CHECK_EQUAL(budgets->len, 8);
    size_t wrong = 0;
    double previous = -HUGE_VAL;
    for (int i = 0; i < 2000; i++) {
        double score = exp(i / 100.0);
        fl_alignment_apply(alignment, &score, 1);
        wrong += score <= previous;
        previous = score;
        for (guint j = 0; j < budgets->len; j++) {
            const double threshold =
                fl_threshold_for(plain->split, g_array_index(budgets, double, j));
            wrong += (score >= threshold) != (i >= threshold);
        }
    }
    CHECK_EQUAL(wrong, 0);
}
