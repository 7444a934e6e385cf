/* `faultlab inspect`. */
#include "tests/program.h"

static void
write_fleet(void)
{
    test_write("fleet.csv", "date,serial_number,model,capacity_bytes,failure,"
                            "smart_5_normalized,smart_5_raw,smart_194_raw\n"
                            "2020-02-27,A,Big,1000,0,100,0,240518299684\n"
                            "2020-03-01,A,Big,1000,1,90,8,\n"
                            "2020-03-01,=B,Big,1000,0,100,0,\n"
                            "2020-03-01,C,Small,500,0,,1,\n");
}

TEST(inspect_tells_what_the_files_hold)
{
    write_fleet();
    const char *report = SUCCEED("faultlab inspect fleet.csv");
    CHECK_HOLDS(report, "2020-02-27 to 2020-03-01, 4 days\nDrives    3\nFailures  1\n");
    CHECK_HOLDS(report, "Records   4 ");
    CHECK_HOLDS(report, "         2          1          3  Big\n"
                        "         1          0          1  Small\n");
    CHECK_HOLDS(report, "    100.0%      75.0%  smart_5\n"
                        "     25.0%          -  smart_194\n");
    CHECK(!g_file_test(test_path("results"), G_FILE_TEST_EXISTS));
    CHECK_TEXT(SUCCEED("faultlab inspect fleet.csv --quiet"), "");
}

TEST(inspect_takes_the_keys_of_the_drives_world)
{
    write_fleet();
    CHECK_HOLDS(SUCCEED("faultlab inspect fleet.csv --set models=Small"), "Drives    1\n");
    CHECK_HOLDS(SUCCEED("faultlab inspect fleet.csv --set world.models=Big"), "Drives    2\n");
}

TEST(an_export_is_decoded_and_reads_back_the_same)
{
    write_fleet();
    SUCCEED("faultlab inspect fleet.csv --export");
    const char *series = result_text("results/inspect/series.csv");
    CHECK_HOLDS(series, "\n'=B,2020-03-01,100,0,");
    CHECK_HOLDS(series, "36\nA,2020-03-01,90,8,");
    const char *faults = result_text("results/inspect/faults.csv");
    CHECK_HOLDS(faults, "\nA,2020-03-01,drive,");
    SUCCEED("cd results/inspect && faultlab inspect series.csv --labels faults.csv --export -o b");
    CHECK_TEXT(result_text("results/inspect/b/series.csv"), series);
    CHECK_TEXT(result_text("results/inspect/b/faults.csv"), faults);
}

TEST(an_export_replaces_neither_its_input_nor_the_results_of_a_run)
{
    write_fleet();
    SUCCEED("faultlab run ssd-quickstart --set world.drives=300 --set world.days=60 "
            "--set world.afr=0.5 --set 'detectors={ random = {}; }' --out r");
    const char *summary = result_text("r/summary.csv");
    SUCCEED("faultlab inspect fleet.csv --export --out r");
    CHECK_TEXT(result_text("r/summary.csv"), summary);
    CHECK(g_file_test(test_path("r/models/random.model"), G_FILE_TEST_EXISTS));

    const char *series = result_text("r/series.csv");
    test_write("more.csv", "date,serial_number,model,failure,smart_5_raw\n2020-03-01,D,Big,0,1\n");
    const Outcome again = run_shell("faultlab inspect r/series.csv more.csv --export --out r");
    CHECK_HOLDS(again.err, "series.csv");
    CHECK_HOLDS(result_text("r/series.csv"), "\nD,");
    const char *kept = strstr(again.err, "kept as ");
    REQUIRE(kept);
    CHECK_TEXT(SUCCEED("cat r/$(basename %s)", g_strchomp(test_keep(g_strdup(kept + 8)))), series);
}

TEST(a_mistake_in_calling_inspect_is_explained)
{
    static const char *const cases[][2] = {
        {"", "FILE is missing"},
        {"fleet.csv other.csv", "other.csv"},
        {"fleet.csv --set modles=Big", "did you mean"},
        {"fleet.csv --set models", "KEY=VALUE"},
        {"fleet.csv --set files=other.csv", "on the command line"},
        {"fleet.csv --jobs 0", "--jobs 0"},
        {"fleet.csv --out r", "--export"},
    };
    write_fleet();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Outcome outcome = run_shell("faultlab inspect %s", cases[i][0]);
        CHECK_EQUAL(outcome.status, 2);
        CHECK_HOLDS(outcome.err, cases[i][1]);
    }
}
