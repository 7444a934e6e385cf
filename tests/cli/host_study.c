/* Studies of hosts through the command line. */
#include "tests/program.h"

/* Ten days of a straight line that gains 0.01 points a row. */
static void
write_ramp(void)
{
    GString *text = g_string_new("time,used_percent\n");
    for (int row = 1; row <= 1440; row++)
        g_string_append_printf(text, "%d,%d.%02d\n", 1700000400 + 600 * row, 20 + row / 100,
                               row % 100);
    test_write("ramp.csv", test_keep(g_string_free(text, FALSE)));
    test_write("s.cfg", "world = { type = \"metrics\"; files = \"ramp.csv\"; };\n"
                        "evaluation = { horizon = [\"1h\", \"1d\"]; };\n");
}

TEST(each_horizon_is_judged_on_the_last_three_tenths)
{
    write_ramp();
    SUCCEED(
        "faultlab run s.cfg --out a --jobs 1 && faultlab run a/resolved.cfg --out b --jobs 2 && "
        "for f in a/*.csv; do cmp $f b/${f#a/} || exit; done && faultlab plot a && "
        "test -s a/plots/forecast.png -a -s a/plots/error.png && "
        "test -s a/models/forecast.model -a -s a/models/1h/forecast.model");
    CHECK_TEXT(SUCCEED("head -1 a/summary.csv"), "horizon,detector,metric,value,low,high,n\n");
    CHECK_TEXT(SUCCEED("grep ,last_value,mae, a/summary.csv | cut -d, -f1,4,7"),
               "1h,0.06,432\n1d,1.44,432\n");
    CHECK(summary_cell("a", "forecast", "skill", "value") > 0.5);
}

TEST(a_horizon_that_the_history_cannot_hold_is_refused_before_any_work)
{
    write_ramp();
    const Outcome outcome = run_shell("faultlab run s.cfg --set evaluation.horizon=1h,7d");
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, "too short for a horizon of 7d");
    CHECK(!g_file_test(test_path("results"), G_FILE_TEST_EXISTS));
}

TEST(forecasts_are_alarms_where_hosts_run_out)
{
    test_write("s.cfg", "world = { type = \"memory\"; hosts = 60; days = 6;\n"
                        "          faults = { kind = \"fast_leak\"; }; };\n"
                        "detectors = { }; evaluation = { horizon = \"6h\"; test = 0.5; };\n");
    SUCCEED("faultlab run s.cfg --out a && test -s a/roc.csv -a -s a/events.csv");
    CHECK(summary_cell("a", "last_value", "auc", "value") > 0.95);
    CHECK_NEAR(summary_cell("a", "random", "auc", "value"), 0.5, 0.25);
}
