/* Mistakes, help and listings. */
#include "tests/program.h"

static void
check_refusal(const char *arguments, const char *place, const char *advice)
{
    const Outcome outcome = run_shell("faultlab %s", arguments);
    CHECK_THAT(outcome.status == 2, "status %d from %s", outcome.status, arguments);
    CHECK_HOLDS(outcome.err, place);
    CHECK_HOLDS(outcome.err, advice);
    CHECK_TEXT(outcome.out, "");
    CHECK(!g_file_test(test_path("results"), G_FILE_TEST_EXISTS));
}

TEST(a_mistake_in_a_file_names_its_place_and_a_remedy_before_any_work)
{
    static const char *const cases[][3] = {
        {"widht = 4;", "s.cfg:2: world.widht", "\"width\""},
        {"width = \"wide\";", "s.cfg:2: world.width", "whole number"},
        {"vcs = 9;", "s.cfg:2: world.vcs", "1 to 8"},
        {"width = 4294967300;", "s.cfg:2: world.width", "2 to 64"},
        {"cycles = 5000;", "s.cfg:2: world.cycles", "lower warmup"},
        {"traffic = { pattern = \"trace\"; file = \"t.csv\"; };", "t.csv:3", "63"},
    };
    test_write("t.csv", "created,src,dst\n0,1,2\n1,64,2\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("s.cfg",
                   test_keep(g_strdup_printf("world = { type = \"noc\";\n%s\n};\n", cases[i][0])));
        check_refusal("run s.cfg", cases[i][1], cases[i][2]);
        check_refusal("simulate s.cfg", cases[i][1], cases[i][2]);
    }
}

TEST(a_mistake_in_a_command_line_gets_a_suggestion)
{
    check_refusal("", "name a command", "--help");
    check_refusal("rnu x", "no command", "\"run\"");
    check_refusal("run", "SCENARIO is missing", "usage");
    check_refusal("run noc-quikstart", "neither a file", "\"noc-quickstart\"");
    check_refusal("run missing/s.cfg", "missing/s.cfg", "No such file");
    check_refusal("run noc-quickstart --job 2", "--job", "\"--jobs\"");
    check_refusal("run noc-quickstart --jobs 0", "--jobs 0", "1 to");
    check_refusal("run noc-quickstart --seed x", "--set seed", "not a number");
    check_refusal("run noc-quickstart --set detectors.ann.hiden=3", "hiden", "\"hidden\"");
    check_refusal("simulate noc-paper --packets", "--packets", "one pattern and rate");
    check_refusal("run noc-quickstart --set detectors.ann.window=12", "ann", "world.history = 11");
    check_refusal("run noc-quickstart --set world.faults.kind=none", "ann", "this world has none");
    check_refusal("run noc-quickstart --set 'world.faults.links=0>1,0-1'", "0>1", "twice");
    check_refusal("run drives-template", "drives-template.cfg", "files");
    check_refusal("plot nowhere", "nowhere/units.csv", "faultlab run");
    check_refusal("help anm", "anm", "\"ann\"");
}

TEST(everything_listed_has_help_and_every_scenario_is_sound)
{
    CHECK_HOLDS(SUCCEED("faultlab --version"), "faultlab ");
    CHECK_HOLDS(SUCCEED("faultlab run --help"), "--dry-run");
    CHECK_HOLDS(SUCCEED("faultlab help noc"), "traffic.packet_flits");
    CHECK_HOLDS(SUCCEED("faultlab list | awk '/^  /{print $1}' | "
                        "while read -r n; do faultlab help $n || exit; done"),
                "8,064");
    CHECK_HOLDS(
        SUCCEED("faultlab list | awk '/^Scenarios/{s=1} s&&/^  /&&!/-template/{print $1}' | "
                "while read -r n; do faultlab run $n --dry-run || exit; done"),
        "detectors ann, watchdog, random");
    CHECK(!g_file_test(test_path("results"), G_FILE_TEST_EXISTS));
}

TEST(a_full_output_is_a_failure)
{
    CHECK_EQUAL(run_shell("faultlab list >/dev/full").status, 1);
}

TEST(a_scenario_named_without_its_suffix_is_suggested)
{
    test_write("mine.cfg", "world = { type = \"noc\"; };");
    check_refusal("run mine", "neither a file", "\"mine.cfg\"");
}

TEST(jobs_can_be_given_as_to_make)
{
    SUCCEED("faultlab run noc-quickstart -n -j2");
    check_refusal("run noc-quickstart -j0", "--jobs 0", "1 to");
}

TEST(the_scenario_in_the_help_is_sound)
{
    CHECK_HOLDS(SUCCEED("faultlab help sweep | grep '^  ' >s.cfg && faultlab run s.cfg --dry-run"),
                "world.traffic.rate = 0.2");
}
