/* A simulated fleet, exported and read back as real drives. */
#include "tests/program.h"

static void
write_scenario(const char *name, const char *world)
{
    test_write(
        name, test_keep(g_strdup_printf("seed = 3;\nworld = { %s };\ndetectors = {\n"
                                        "  growth = { type = \"threshold\"; rule = \"growth\"; };\n"
                                        "  forest = { type = \"pipeline\"; stages = "
                                        "(\"differences\"); learner = \"forest\"; };\n};\n",
                                        world)));
}

static void
export_fleet(void)
{
    write_scenario("ssd.cfg",
                   "type = \"ssd\"; model = \"MC1\"; drives = 400; days = 60; afr = 0.5;");
    SUCCEED("faultlab simulate ssd.cfg --export --out x");
}

TEST(a_fleet_is_exported_in_backblazes_layout_without_its_missed_days)
{
    export_fleet();
    const char *rows = result_text("x/backblaze.csv");
    CHECK(g_str_has_prefix(rows, "date,serial_number,model,capacity_bytes,failure,"
                                 "smart_1_normalized,smart_1_raw,"));
    CHECK_HOLDS(rows, "\n2019-01-01,SSD0000000,MC1,,0,100,");
    CHECK(!strstr(rows, ",,,"));
    CHECK(!strstr(result_text("x/series.csv"), ",,,"));
    const char *report = SUCCEED("faultlab inspect x/backblaze.csv");
    CHECK_HOLDS(report, "2019-01-01 to 2019-03-01, 60 days\nDrives    400\n");
    CHECK_HOLDS(report, "nothing\n");
}

TEST(an_exported_fleet_gives_the_same_scores_and_figures)
{
    export_fleet();
    write_scenario("drives.cfg", "type = \"drives\"; files = \"x/backblaze.csv\";");
    SUCCEED("faultlab run ssd.cfg --out a && faultlab run drives.cfg --out b");
    CHECK(summary_cell("a", "forest", "tp", "value") > 0);
    SUCCEED("for file in roc.csv pr.csv thresholds.csv; do cmp a/$file b/$file || exit; done");
    /* Delays and the recall of each mode need the hidden truth. */
    static const char figures[] = "grep -Ev ',(delay_|recall_(burst|infant|media|sudden|wearout))'";
    CHECK_TEXT(SUCCEED("%s b/summary.csv", figures), SUCCEED("%s a/summary.csv", figures));
    static const char scores[] = "cut -d, -f1,2,7,8,11";
    CHECK(g_str_has_prefix(SUCCEED("%s a/events.csv", scores), "detector,id,score,caught,lead\n"));
    CHECK_TEXT(SUCCEED("%s b/events.csv", scores), SUCCEED("%s a/events.csv", scores));
}

TEST(real_drives_are_exported_with_their_dates)
{
    test_write("f.csv", "date,serial_number,model,failure,smart_5_raw\n"
                        "2020-02-27,A,M,0,0\n2020-03-01,A,M,1,8\n");
    write_scenario("drives.cfg", "type = \"drives\"; files = \"f.csv\";");
    SUCCEED("faultlab simulate drives.cfg --export --out x");
    CHECK_TEXT(result_text("x/series.csv"),
               "id,time,smart_5_raw\nA,2020-02-27,0\nA,2020-03-01,8\n");
    CHECK_HOLDS(result_text("x/faults.csv"), "\nA,2020-03-01,drive,");
}
