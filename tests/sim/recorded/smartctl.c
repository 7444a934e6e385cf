/* smartctl's JSON and Ceph's health metrics, as `faultlab inspect` reads them. */
#include "sim/recorded/json/documents.h"
#include "tests/program.h"

/* Apostrophes in these texts stand for quotes. 1700000000 is on 2023-11-14. */
#define DAY_1 "'local_time':{'time_t':1700000000},"
#define DAY_2 "'local_time':{'time_t':1700086400},"
#define DRIVE(serial) "'json_format_version':[1,0],'model_name':'M','serial_number':'" serial "',"
#define TABLE(rows) "'ata_smart_attributes':{'table':[" rows "]}"
#define SECTORS(count) TABLE("{'id':5,'name':'a}\\'[','value':99,'raw':{'value':" #count "}}")
#define FIRST "{" DRIVE("A") DAY_1 SECTORS(1) "}"
#define SECOND "{" DRIVE("A") DAY_2 SECTORS(2) "}"
#define COMPLAINT(text)                                                                            \
    "{'smartctl':{'exit_status':2,'messages':[{'string':'" text "','severity':'error'}]}}"
#define HEADER "id,time,smart_5_normalized,smart_5_raw\n"

static void
write_json(const char *name, const char *text)
{
    test_write(name, g_strdelimit(test_keep(g_strdup(text)), "'", '"'));
}

static const char *
exported(const char *text)
{
    write_json("d.json", text);
    SUCCEED("faultlab inspect d.json --export");
    return result_text("results/inspect/series.csv");
}

/* The cell in the first row of `series`; NaN if there is no such column. */
static double
cell(const char *series, const char *column)
{
    g_auto(GStrv) lines = g_strsplit(series, "\n", -1);
    g_auto(GStrv) names = g_strsplit(lines[0], ",", -1);
    g_auto(GStrv) cells = g_strsplit(lines[1], ",", -1);
    for (size_t i = 0; names[i]; i++)
        if (g_str_equal(names[i], column))
            return g_ascii_strtod(cells[i], NULL);
    return NAN;
}

static void
check_refusal(const char *text, const char *message)
{
    write_json("d.json", text);
    const Outcome outcome = run_shell("faultlab inspect d.json");
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, message);
}

TEST(reports_give_the_same_rows_however_they_are_collected)
{
    static const char *const files[] = {
        FIRST SECOND,
        SECOND "\n" FIRST "\n",
        "\ufeff\r\n" FIRST "\r\n\r\n" SECOND "\r\n",
        "[" FIRST ",\n" SECOND "]",
        "{'20200101-000000':" FIRST ",'20200102-000000':" SECOND "}",
        "{'20231114-221320':{" DRIVE("A") SECTORS(1) "},'20231115-000001':{" DRIVE("A")
            SECTORS(2) "}}",
        FIRST COMPLAINT("Device is in STANDBY mode, exit(2)") COMPLAINT("Open failed") SECOND,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        CHECK_TEXT(exported(files[i]), HEADER "A,2023-11-14,99,1\nA,2023-11-15,99,2\n");
}

TEST(a_report_without_a_time_takes_the_date_in_its_files_name)
{
    write_json("2001-01-01/sda-2024-02-29.json", "{" DRIVE("A") SECTORS(1) "}");
    write_json("2001-01-01/sda_20240301.json", "{" DRIVE("A") SECTORS(2) "}");
    CHECK_HOLDS(SUCCEED("faultlab inspect 2001-01-01"), "2024-02-29 to 2024-03-01");
}

TEST(ata_attributes_go_by_id_and_are_decoded)
{
    const char *series = exported("{" DRIVE("A") DAY_1 TABLE(
        "{'id':194,'name':'Anything','value':64,'raw':{'value':240518299684,'string':'7'}},"
        "{'id':188,'value':100,'raw':{'value':4295032833}},"
        "{'id':188,'value':100,'raw':{'value':5}}") "}");
    CHECK_EQUAL(cell(series, "smart_194_raw"), 36);
    CHECK_EQUAL(cell(series, "smart_194_normalized"), 64);
    CHECK_EQUAL(cell(series, "smart_188_raw"), 1);
}

TEST(nvme_values_keep_their_meaning)
{
    const char *series =
        exported("{" DRIVE("N") DAY_1
                 "'nvme_smart_health_information_log':{'temperature':41,"
                 "'percentage_used':140,'data_units_written':3,'media_errors':2,'power_cycles':7,"
                 "'num_err_log_entries':8382,'power_on_hours':900,"
                 "'host_reads':18446744073709551615}}");
    CHECK_EQUAL(cell(series, "nvme_percentage_used"), 140);
    CHECK_EQUAL(cell(series, "nvme_bytes_written"), 1536000);
    CHECK_EQUAL(cell(series, "nvme_error_log_entries"), 8382);
    CHECK_EQUAL(cell(series, "nvme_media_errors"), 2);
    CHECK_EQUAL(cell(series, "smart_187_raw"), 2);
    CHECK_EQUAL(cell(series, "smart_9_raw"), 900);
    CHECK_EQUAL(cell(series, "smart_12_raw"), 7);
    CHECK_EQUAL(cell(series, "smart_194_raw"), 41);
    CHECK(isnan(cell(series, "nvme_host_reads")));
}

TEST(sas_values_keep_their_meaning)
{
    const char *series = exported(
        "{" DRIVE("S") DAY_1
        "'device':{'protocol':'SCSI'},'scsi_grown_defect_list':56,"
        "'temperature':{'current':0},'power_on_time':{'hours':43549},'scsi_error_counter_log':{"
        "'read':{'total_uncorrected_errors':1,'gigabytes_processed':'176987.332'},"
        "'write':{'total_uncorrected_errors':2,'gigabytes_processed':'806,827'},"
        "'verify':{'total_uncorrected_errors':4,'total_errors_corrected':800}}}");
    CHECK_EQUAL(cell(series, "smart_5_raw"), 56);
    CHECK_EQUAL(cell(series, "smart_9_raw"), 43549);
    CHECK_EQUAL(cell(series, "smart_187_raw"), 7);
    CHECK_EQUAL(cell(series, "scsi_bytes_read"), 176987332e6);
    CHECK_EQUAL(cell(series, "scsi_bytes_written"), 806827e6);
    CHECK(isnan(cell(series, "smart_194_raw")));
}

TEST(a_failing_verdict_is_a_channel_and_no_failure)
{
    const char *series = exported("{" DRIVE("A") DAY_1 "'smart_status':{'passed':false}}");
    CHECK_EQUAL(cell(series, "verdict_failing"), 1);
    CHECK_HOLDS(SUCCEED("faultlab inspect d.json"), "Failures  0\n");
}

TEST(an_unusable_report_is_counted_or_else_explained)
{
    static const char *const cases[][2] = {
        {COMPLAINT("Device is in STANDBY mode, exit(2)"), "in standby"},
        {COMPLAINT("/dev/sda failed: Permission denied"), "/dev/sda failed: Permission denied"},
        {"{'20231114-000000':{'error':'smartctl failed','smartctl_error_code':-22}}",
         "smartctl failed"},
        {"{" DRIVE("R") DAY_1 "'device':{'protocol':'SCSI'},'temperature':{'current':0}}", "RAID"},
        {"{" DAY_1 SECTORS(1) "}", "without a serial number"},
        {"{" DRIVE("B") SECTORS(1) "}", "without a time"},
        {"{'name':'a package'}", "smartctl"},
    };
    write_json("good.json", FIRST);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        check_refusal(cases[i][0], cases[i][1]);
        const char *report = SUCCEED("faultlab inspect .");
        CHECK_HOLDS(report, cases[i][1]);
        CHECK_HOLDS(report, "Records   1 ");
    }
}

TEST(broken_json_is_refused_with_its_line)
{
    check_refusal(FIRST "\n{\n'a':1,\n" SECOND "\n",
                  "d.json:2: the JSON object that starts here is cut");
    check_refusal(FIRST "\n\n{'a':'b\n" SECOND, "d.json:3: the JSON is cut off");
    check_refusal("\n[" FIRST ",\n", "d.json:2: the JSON array that starts here is cut off");
    check_refusal(FIRST "\n{\n'a':1,\n'b':1x,\n'c':1}", "d.json:4: the JSON is corrupt");
    check_refusal(FIRST "\nsh: smartctl: not found\n", "d.json:2: \"s\" has no place");
    check_refusal(FIRST "\n{" TABLE("{'id':256}") "}", "d.json:2: entry 1");
}

TEST(no_part_of_a_report_passes_for_a_shorter_file)
{
    static const char second[] = SECOND;
    for (size_t length = 1; length < strlen(second); length += 9)
        check_refusal(test_keep(g_strdup_printf(FIRST "\n%.*s", (int)length, second)), "d.json:2:");
}

TEST(json_past_the_limits_is_refused)
{
    const char *deep = test_keep(g_strnfill(FL_JSON_MOST_DEPTH, '['));
    check_refusal(test_keep(g_strconcat("{'a':", deep, NULL)), "more than 32 levels");
    const char *wide = test_keep(g_strnfill((size_t)FL_JSON_MOST_MEGABYTES << 20, ' '));
    check_refusal(test_keep(g_strconcat("{", wide, "}", NULL)), "larger than 32 MB");
}
