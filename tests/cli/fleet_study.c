/* Studies of a fleet through the command line. */
#include "tests/program.h"

static void
write_fleet(void)
{
    test_write("s.cfg",
               "world = { type = \"ssd\"; drives = 2000; days = 120; afr = 0.5; };\n"
               "detectors = { trees = { type = \"pipeline\"; stages = (\"log\", \"differences\");\n"
               "  negatives = 3; learner = { type = \"boosting\"; trees = 10; }; }; };\n"
               "evaluation = { horizon = \"7d\"; false_alarms = 3; resamples = 100; };\n");
}

TEST(a_fleet_study_is_the_same_at_any_jobs_and_draws_its_pictures)
{
    write_fleet();
    CHECK_HOLDS(SUCCEED("faultlab run s.cfg --out a --jobs 1"), "precision");
    SUCCEED("faultlab run a/resolved.cfg --out b --jobs 2 && "
            "for f in a/*.csv a/models/*; do cmp $f b/${f#a/} || exit; done && "
            "test -s a/plots/comparison.png -a -s a/plots/lead.png");
    CHECK_EQUAL(summary_cell("a", "", "drives", "value"), 2000);
    CHECK(summary_cell("a", "trees", "recall", "value") > 0.25);
    CHECK(summary_cell("a", "trees", "recall_sudden", "value") < 0.1);
    CHECK_NEAR(g_ascii_strtod(SUCCEED("awk -F, '$1 == \"trees\" && $3 == 3 {print $7}' "
                                      "a/thresholds.csv"),
                              NULL),
               summary_cell("a", "trees", "tp", "value"), 0);
}

TEST(folds_test_every_failure_once_within_the_budget)
{
    write_fleet();
    SUCCEED("faultlab run s.cfg --out a --set evaluation.folds=3");
    CHECK_EQUAL(summary_cell("a", "trees", "recall", "n"),
                summary_cell("a", "", "failures", "value"));
    CHECK_NEAR(summary_cell("a", "random", "false_alarm_rate", "value"), 3, 1.8);
    CHECK(summary_cell("a", "trees", "recall", "value") > 0.25);
}

TEST(a_split_by_time_learns_and_noise_does_not)
{
    write_fleet();
    SUCCEED("faultlab run s.cfg --out a --set evaluation.split=time && "
            "faultlab run s.cfg --out b --set evaluation.noise=true --set evaluation.folds=2");
    CHECK(summary_cell("a", "trees", "auc", "low") > 0.5);
    CHECK_NEAR(summary_cell("b", "trees-noise", "auc", "value"), 0.5, 0.06);
}

TEST(a_leaky_study_is_marked_on_every_output)
{
    write_fleet();
    CHECK_HOLDS(run_shell("faultlab run s.cfg --out a --set evaluation.split=row "
                          "--set evaluation.labels=whole_history")
                    .err,
                "flatter");
    SUCCEED("cd a && test -s models/trees-leaky.model && "
            "for f in summary.csv roc.csv events.csv plots/roc.svg; do "
            "grep -q trees-leaky $f || exit; done");
}

TEST(too_few_failures_are_refused_with_a_remedy)
{
    write_fleet();
    const Outcome training = run_shell("faultlab run s.cfg --set world.afr=0.002");
    CHECK_EQUAL(training.status, 2);
    CHECK_HOLDS(training.err, "raise world.drives");
    const Outcome judging =
        run_shell("faultlab run s.cfg --set evaluation.test=0.01 --set world.afr=0.1");
    CHECK_EQUAL(judging.status, 2);
    CHECK_HOLDS(judging.err, "too few failures to judge");
}

TEST(healthy_drives_that_all_left_are_refused_with_that_cause)
{
    g_autoptr(GString) table = g_string_new("serial,date,failure,smart_5_raw\n");
    for (int drive = 0; drive < 100; drive++)
        for (int day = 0; day < 10; day++)
            g_string_append_printf(table, "D%d,%d,%d,%d\n", drive, drive * 5 + day,
                                   drive % 2 && day == 9, drive % 2 * day);
    test_write("fleet.csv", table->str);
    test_write("s.cfg", "world = { type = \"drives\"; files = \"fleet.csv\"; };\n");
    static const char *const commands[] = {"faultlab run s.cfg --set 'detectors={threshold={};}'",
                                           "faultlab run s.cfg --set 'detectors={pipeline={};}'"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const Outcome outcome = run_shell(commands[i]);
        CHECK_EQUAL(outcome.status, 2);
        CHECK_HOLDS(outcome.err, "stops reporting before the others");
        CHECK_HOLDS(outcome.err, "last 30 days");
        CHECK_HOLDS(outcome.err, "shorten evaluation.horizon");
    }
    SUCCEED("faultlab run s.cfg --set 'detectors={pipeline={};}' --set evaluation.horizon=3d");
}
