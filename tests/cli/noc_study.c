/* The NoC study through the command line. */
#include "tests/program.h"

#define SMALL_WORLD                                                                                \
    "world = { type = \"noc\"; width = 4; height = 4; warmup = 1000; cycles = 21000; seeds = 3;\n" \
    "          traffic = { rate = 0.2; }; faults = { training = 8; }; };\n"

static void
write_small_scenario(void)
{
    test_write("s.cfg", SMALL_WORLD "detectors = { ann = { epochs = 10; }; };\n");
}

TEST(a_study_finds_dead_links_and_guessing_does_not)
{
    write_small_scenario();
    const char *table =
        SUCCEED("faultlab run s.cfg --set 'world.faults.times=[0,4000,8000,12000]'");
    CHECK_HOLDS(table, "false alarms");
    CHECK_EQUAL(summary_cell("results/s", "ann", "recall", "n"), 48 * 4);
    CHECK(summary_cell("results/s", "ann", "recall", "value") > 0.9);
    CHECK(summary_cell("results/s", "watchdog", "located", "value") > 0.9);
    CHECK_NEAR(summary_cell("results/s", "random", "auc", "value"), 0.5, 0.1);
    CHECK_NEAR(summary_cell("results/s", "ann", "delay_mean", "value"),
               summary_cell("results/s", "ann", "delay_wait", "value") +
                   summary_cell("results/s", "ann", "delay_transport", "value") + 6,
               0.01);
    SUCCEED(
        "cd results/s && ls models/ann.model roc.csv pr.csv delay.csv events.csv && "
        "for p in roc pr delay delays; do test -s plots/$p.svg -a -s plots/$p.png || exit; done");
}

TEST(jobs_and_the_resolved_scenario_change_no_byte)
{
    write_small_scenario();
    SUCCEED("faultlab run s.cfg -q --jobs 1 --out a --seed 5 --set world.traffic.rate=0.1,0.3 && "
            "faultlab run a/resolved.cfg -q --jobs 2 --out b && test -s a/strata.csv && "
            "for f in a/*.csv a/models/* a/resolved.cfg; do cmp $f b/${f#a/} || exit; done");
    SUCCEED("faultlab run a/resolved.cfg -q --seed 6 --out b && ! cmp a/summary.csv b/summary.csv");
}

TEST(another_detector_or_sweep_point_changes_no_other_number)
{
    test_write("one.cfg", SMALL_WORLD "detectors = { watchdog = {}; };");
    test_write("two.cfg", SMALL_WORLD "detectors = { extra = { type = \"ann\"; epochs = 1; }; };\n"
                                      "sweep = ({ key = \"world.vcs\"; values = [1, 2]; });");
    SUCCEED("faultlab run one.cfg --out a && faultlab run two.cfg --out b");
    CHECK_HOLDS(result_text("b/summary.csv"), "world.vcs,detector,metric,value,low,high,n\n");
    CHECK_TEXT(SUCCEED("grep '^2,' b/summary.csv | cut -d, -f2- | grep -v ^extra | sort"),
               SUCCEED("tail -n +2 a/summary.csv | sort"));
}

TEST(simulate_lists_packets_that_replay_to_themselves)
{
    write_small_scenario();
    SUCCEED("faultlab simulate s.cfg --out a --packets --export --set world.cycles=3000 && "
            "cp a/packets.csv first.csv && faultlab simulate s.cfg --out a --packets "
            "--set world.traffic.pattern=trace --set world.traffic.file=a/packets.csv && "
            "cmp first.csv a/packets.csv");
    CHECK_HOLDS(result_text("first.csv"), "created,src,dst,head_injected,tail_arrived\n");
}

TEST(saturation_is_reported_in_place_of_a_latency)
{
    write_small_scenario();
    CHECK_HOLDS(SUCCEED("faultlab simulate s.cfg --out a --set world.traffic.rate=1"), "yes");
    CHECK_EQUAL(summary_cell("a", "", "saturated", "value"), 1);
    CHECK(isnan(summary_cell("a", "", "packet_latency", "value")));
}

TEST(without_gnuplot_a_run_loses_only_its_pictures)
{
    test_write("s.cfg", SMALL_WORLD "detectors = { watchdog = {}; };");
    const Outcome run = run_shell("PATH=/none faultlab run s.cfg --out a");
    CHECK_EQUAL(run.status, 0);
    CHECK_HOLDS(run.err, "gnuplot");
    SUCCEED("test -s a/summary.csv -a -s a/plots/roc.gp -a ! -e a/plots/roc.png");
    SUCCEED("faultlab plot a && test -s a/plots/roc.png -a -s a/summary.csv");
    CHECK_EQUAL(run_shell("PATH=/none faultlab plot a").status, 1);
    SUCCEED("test -s a/plots/roc.png");
}

TEST(a_killed_run_leaves_earlier_results_and_other_files_whole)
{
    test_write("s.cfg", SMALL_WORLD "detectors = { watchdog = {}; };");
    test_write("a/notes.txt", "mine");
    SUCCEED("faultlab run s.cfg --out a && cp -r a before");
    CHECK(run_shell("timeout -s KILL 0.5 \"$P\" run s.cfg --out a --set world.cycles=5e9").status);
    SUCCEED("diff -r -x .faultlab a before");
    CHECK_EQUAL(run_shell("faultlab simulate s.cfg --out a").status, 2);
    SUCCEED("faultlab run s.cfg --out a --seed 2 && ! cmp a/roc.csv before/roc.csv");
    CHECK_TEXT(result_text("a/notes.txt"), "mine");
}

TEST(the_closing_table_fits_a_terminal_and_owns_up_to_idle_links)
{
    test_write("s.cfg", SMALL_WORLD "detectors = { watchdog = {}; };");
    /* Transposing uses half of the links of a mesh. */
    CHECK_HOLDS(SUCCEED("faultlab run s.cfg --set world.traffic.pattern=transpose | tee table"),
                "24 of the 48 faults");
    CHECK_TEXT(SUCCEED("awk 'length > 80' table"), "");
}

TEST(the_closing_table_rounds_nothing_to_zero)
{
    test_write("t.csv", "created,src,dst\n0,0,1\n100000,0,1\n");
    test_write("s.cfg", "world = { type = \"noc\"; width = 2; height = 2;\n"
                        "          traffic = { pattern = \"trace\"; file = \"t.csv\"; }; };");
    /* 10 flits / (4 nodes * 100,017 cycles) */
    CHECK_HOLDS(SUCCEED("faultlab simulate s.cfg"), " 0.00002 ");
}

TEST(progress_shows_only_on_a_terminal_and_names_the_point_of_a_sweep)
{
    test_write("s.cfg", SMALL_WORLD "sweep = ({ key = \"world.vcs\"; values = [1, 2]; });");
    CHECK_TEXT(run_shell("faultlab simulate s.cfg").err, "");
    /* A build root may have no pseudo-terminals. */
    if (run_shell("script -qec true /dev/null </dev/null").status == 0)
        CHECK_HOLDS(SUCCEED("script -qec \"'$P' simulate s.cfg\" /dev/null </dev/null"),
                    "point 2 of 2");
}
