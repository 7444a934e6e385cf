/* The table readers, seen through the archive. */
#include "core/date.h"
#include "sim/recorded/archive.h"
#include "tests/harness.h"

static void
describe_drive(GString *text, const FlArchive *archive, size_t index)
{
    const FlSchema *schema = fl_archive_schema(archive);
    const FlArchivedDrive *drive = fl_archive_drive(archive, index);
    char day[FL_DATE_SIZE];
    fl_date_format(drive->first_day, day);
    g_string_append_printf(text, "%s (%s) %s%s", drive->id, drive->model, day,
                           drive->failed ? " failed" : "");
    g_autofree double *rows = fl_archive_expand(archive, index);
    const size_t n_values = (size_t)(drive->last_day - drive->first_day + 1) * schema->n_channels;
    for (size_t i = 0; i < n_values; i++) {
        const size_t channel = i % schema->n_channels;
        g_string_append(text, channel ? "" : " |");
        if (!isnan(rows[i]))
            g_string_append_printf(text, " %s=%.15g", schema->channels[channel].name, rows[i]);
    }
    g_string_append_c(text, '\n');
}

/* A line for each drive and then for each count of the cleaning report; or else the error. */
static const char *
describe(const char *path, const char *settings)
{
    g_autofree char *all = g_strdup_printf("files = \"%s\"; %s", path, settings);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_archive_options, all, &error);
    REQUIRE_OK(options, error);
    g_autoptr(FlArchive) archive = fl_archive_read(options, &(FlRunner){.jobs = 1}, &error);
    if (!archive)
        return test_keep(g_strdup(error->message));
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < fl_archive_count(archive); i++)
        describe_drive(text, archive, i);
    const GArray *cleaning = fl_archive_cleaning(archive);
    for (guint i = 0; i < cleaning->len; i++) {
        const FlCleaningCount *count = &g_array_index(cleaning, FlCleaningCount, i);
        g_string_append_printf(text, "%zu %s\n", count->count, count->what);
    }
    return test_keep(g_string_free(text, FALSE));
}

static const char *
describe_text(const char *text, const char *settings)
{
    return describe(test_write("t.csv", text), settings);
}

static const char *
with_labels(const char *path)
{
    return test_keep(g_strdup_printf("labels = \"%s\";", path));
}

#define HEADER "date,serial_number,model,capacity_bytes,failure,smart_5_normalized,smart_5_raw\n"
#define DRIVE                                                                                      \
    "A1 (M 1) 2018-02-25 failed | smart_5_normalized=100 | smart_5_normalized=98 "                 \
    "smart_5_raw=1234\n"

TEST(backblaze_as_people_save_it_equals_the_clean_file)
{
    const char *const files[] = {
        HEADER "2018-02-25,A1,M 1,4000,0,100,\n2018-02-26,A1,M 1,4000,1,98,1234\n",
        "\ufeff" HEADER "2/25/18,A1,M 1,4000,0,100,\r2018/2/26,A1,M 1,4000,1,98,1234",
        "date,serial_number,model,failure,smart_5_normalized,smart_5_raw\u00a0\n"
        "2018-02-25,A1\u00a0,M\u00a01,0,100,\n2018-02-26,\u200bA1,M\u202f1,1,98,1234\n",
        "Drive stats\r\n\r\nDate;Serial Number;Model;Failure;SMART 5 Raw;Smart-5-Normalized\r\n"
        "25.02.2018;A1;M 1;0,0;;100,0\r\n;;;;;\r\n26.02.2018;A1;M 1;1,0;1234,0;98,0\r\n",
        ",serial_number,date,model,failure,vault_id,smart_5_raw,smart_5_normalized\n"
        "0,\"A1\",\"Feb 25, 2018\",M 1,False,7,NaN,\"100\"\n"
        "1, A1 ,2018-02-26T23:30:00-08:00,M 1,TRUE,7,\"1,234.0\", 98 \n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        CHECK_HOLDS(describe_text(files[i], ""), DRIVE);
}

TEST(a_folder_may_hold_other_columns_bare_headers_labels_and_prose)
{
    test_write("d/1.csv", HEADER "2018-02-25,A1,M 1,4000,0,100,\n");
    test_write("d/2.csv", "smart_5_raw,smart_5_normalized,date,failure,serial_number\n"
                          "1234,98,2018-02-26,1,A1\n");
    test_write("d/3.csv", HEADER);
    const char *labels = test_write("d/labels.csv", "model,failure_time,disk_id\nM,2018-01-01,1\n");
    const char *prose = test_write("d/README.txt", "Our drives, by date.\nSee smart_5_raw.\n");
    const char *text = describe(test_path("d"), "");
    CHECK_HOLDS(text, DRIVE);
    CHECK_HOLDS(text, "1 files with a header only");
    CHECK_HOLDS(text, "1 label files found");
    CHECK_HOLDS(text, "1 text files that hold no table");
    CHECK_HOLDS(describe(labels, ""), "give it as `labels`");
    CHECK_HOLDS(describe(prose, ""), "there is no column \"serial_number\"");
    test_write("d/4.txt", "day,drive,smart_5_raw\n2018-02-27,A2,1\n");
    CHECK_HOLDS(describe(test_path("d"), ""), "4.txt:1: there is no column \"serial_number\"");
    test_write("d/4.csv", "item,price\nfan,3\n");
    CHECK_HOLDS(describe(test_path("d"), ""), "4.csv:1: there is no column \"serial_number\"");
}

TEST(alibaba_numbers_drives_within_a_model_and_keeps_failures_apart)
{
    const char *data = "disk_id,ds,model,n_5,r_5\n7,20191029,MB1,99,1\n7.0,20191029,MB2,,2\n";
    const char *labels =
        test_write("l.csv", "model,failure_time,disk_id\nMB2,2019-10-29 10:14:50,7\nMB1,,7\n");
    CHECK_HOLDS(describe_text(data, with_labels(labels)),
                "MB1/7 (MB1) 2019-10-29 | smart_5_normalized=99 smart_5_raw=1\n"
                "MB2/7 (MB2) 2019-10-29 failed | smart_5_raw=2\n");
    const char *tickets =
        test_write("k.csv", "model,failure_time,failure,app,r_5,n_wearout,disk_id,"
                            "rack_id\nMB1,2019-10-29 19:15:32,1,RM,4.0,98,7,11\n");
    CHECK_HOLDS(describe_text(data, with_labels(tickets)), "MB1/7 (MB1) 2019-10-29 failed |");
    CHECK_HOLDS(describe(tickets, ""),
                "MB1/7 (MB1) 2019-10-29 failed | smart_5_raw=4 n_wearout=98\n");
}

TEST(options_name_the_columns_of_any_table)
{
    const char *data = "Disk,When,Dead,Kind,Site,Read Errors,smart_5_raw,Late,Note\n"
                       "a,03/04/2018,no,K,Oslo,1.5,2,,\n"
                       "a,04/04/2018,Yes,K,Oslo,n/a,3,,\n";
#define NAMES "id = \"disk\"; date = \"when\"; model_column = \"kind\"; "
    const char *text = describe_text(data, NAMES "failure = \"dead\"; date_order = \"dmy\";");
    CHECK_HOLDS(text, "a (K) 2018-04-03 failed | smart_5_raw=2 read_errors=1.5 | smart_5_raw=3\n");
    CHECK_HOLDS(text, "1 columns of text");
    CHECK_HOLDS(describe_text(data, NAMES), "t.csv:2: column When: \"03/04/2018\" is ambiguous");
    CHECK_HOLDS(describe_text(data, NAMES "failure = \"daed\";"), "there is no column \"daed\"");
    CHECK_HOLDS(describe_text(data, ""), "the options `id` and `date`");

    const char *labels = test_write("l.csv", "disk,failure date\na,2018-04-04\n");
    g_autofree char *settings =
        g_strconcat(NAMES "date_order = \"dmy\";", with_labels(labels), NULL);
    CHECK_HOLDS(describe_text(data, settings), "a (K) 2018-04-03 failed |");
}

TEST(a_column_that_starts_empty_is_judged_by_its_first_cell)
{
    g_autoptr(GString) data = g_string_new("id,date,load,late,note\n");
    for (int i = 0; i < 20000; i++)
        g_string_append(data, "a,2018-01-01,1,,\n");
    g_string_append(data, "a,2018-01-02,,5,replaced the cable\n");
    CHECK_HOLDS(describe_text(data->str, ""), "2018-01-01 | load=1 | late=5\n");
}

TEST(an_export_is_decoded_already_and_its_faults_are_no_channels)
{
    test_write("d/series.csv", "id,time,smart_194_raw,wear\nd1,0,300,0.5\nd1,1,301,\n");
    const char *faults =
        test_write("d/faults.csv", "id,time,site,mode,onset,exercised\nd1,1,drive,wear,0,1\n");
#define ROWS " | smart_194_raw=300 wear=0.5 | smart_194_raw=301\n"
    CHECK_HOLDS(describe(test_path("d"), ""), "1970-01-01" ROWS);
    CHECK_HOLDS(describe(test_path("d"), with_labels(faults)), "1970-01-01 failed" ROWS);
}

TEST(numbers_of_every_length_are_exact)
{
    for (int length = 1; length <= 15; length++) {
        g_autofree char *digits = g_strndup("987065432109876", (size_t)length);
        g_autofree char *data = g_strconcat(HEADER "2018-02-25,A,M,1,0,,", digits, NULL);
        CHECK_HOLDS(describe_text(data, ""), test_keep(g_strconcat("raw=", digits, "\n", NULL)));
        for (int i = 0; i < length; i += 4) {
            g_autofree char *spoilt = g_strdup(data);
            spoilt[strlen(data) - 1 - (size_t)i] = ":/\xb5"[i % 3];
            CHECK_HOLDS(describe_text(spoilt, ""), "is not a number");
        }
    }
}

TEST(what_a_spreadsheet_rounded_is_counted_and_never_decoded)
{
    const char *text =
        describe_text("date,serial_number,capacity_bytes,smart_240_raw,smart_242_raw\n"
                      "2018-02-25,A,4.00079E+12,15,1e+05\n"
                      "2018-02-26,A,4000787030016,1.26616E+14,2.27939E+11\n"
                      "2018-02-27,A,4000787030016,17,2.27939000001E+11\n",
                      "");
    CHECK_HOLDS(text, "smart_242_raw=100000 | smart_242_raw=227939000000 | smart_240_raw=17");
    CHECK_HOLDS(text, "2 rows with numbers that a spreadsheet rounded");
    CHECK_HOLDS(text, "1 packed values");
}

TEST(faults_are_named_with_their_line)
{
    const char *const cases[][2] = {
        {HEADER "2018-02-25,A1,M,4000,0,100,1\n2018-02-26,A1,M,40", "t.csv:3: the row has 4 cells"},
        {HEADER "2018-02-25,,M,4000,0,100,1\n", "t.csv:2: column serial_number: the cell is empty"},
        {HEADER ",A1,M,4000,0,100,1\n", "t.csv:2: column date: \"\" is not a date"},
        {HEADER "2018-02-25,A1,M,4000,2,100,1\n", "t.csv:2: column failure: \"2\" does not say"},
        {HEADER "2018-02-25,A1,M,4000,0,100,1x\n", "t.csv:2: column smart_5_raw: \"1x\" is not"},
        {HEADER "2018-02-25,A1,M,4000,0,100,inf\n", "t.csv:2: column smart_5_raw: infinity"},
        {HEADER "2018-02-25,1.23457E+11,M,4000,0,100,1\n", "has rounded the id"},
        {"date,serial_number,r_5,smart_5_raw\n", "t.csv:1: column smart_5_raw: an earlier column"},
        {"failure,smart_5_raw\n1,0\n", "t.csv:1: there is no column \"serial_number\""},
        {"date,serial_number,failure\n2018-02-25,A1,1\n", "t.csv:1: no column holds a measurement"},
        {"", "t.csv:1: the file is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(describe_text(cases[i][0], ""), cases[i][1]);
}

TEST(attribute_logs_take_the_drive_from_their_name)
{
#define LINE "2025-11-02 00:36:55;\t5;100;8;\t194;37;94489280549;\n"
    const char *name = "attrlog.WDC_WD40EFRX_68N-WD_WCC7K1.ata.csv";
    CHECK_HOLDS(describe(test_write(name, LINE "\n"), ""),
                "WD-WCC7K1 (WDC WD40EFRX 68N) 2025-11-02 | smart_5_normalized=100 smart_5_raw=8 "
                "smart_194_normalized=37 smart_194_raw=37\n");
    CHECK_HOLDS(describe(test_write(name, LINE "2025-11-03 00:36:55;\t5;100;8"), ""),
                ".csv:2: smartd");
    CHECK_HOLDS(describe(test_write(name, LINE "2025-11-03 00:3"), ""), ".csv:2: smartd");
    CHECK_HOLDS(describe_text(LINE, ""), "call it attrlog.MODEL-SERIAL.ata.csv");

    const char *sas =
        describe(test_write("attrlog.HP-EG06-S1.scsi.csv",
                            "2025-11-02 00:36:55;\tread-gb-processed;1.500;\tread-total-"
                            "unc-errors;1;\twrite-total-unc-errors;2;\ttemperature;30;\n"),
                 "");
    CHECK_HOLDS(
        sas,
        "S1 (HP EG06) 2025-11-02 | smart_187_raw=3 smart_194_raw=30 scsi_bytes_read=1500000000");
}
