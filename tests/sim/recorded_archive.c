/* Days, failures, models and files. */
#include "core/random.h"
#include "tests/sim/recorded_fixture.h"

#define HEADER TEST_DRIVE_COLUMNS "smart_5_raw\n"

static FlArchive *
archive_of(const char *data)
{
    return test_archive(test_archive_settings(data, ""), 1);
}

TEST(the_first_failure_ends_a_drive)
{
    g_autoptr(FlArchive) archive = archive_of(HEADER "2020-01-04,A,M,1,4\n2020-01-01,A,M,0,1\n"
                                                     "2020-01-02,A,M,1,2\n2020-01-02,A,M,0,2\n"
                                                     "2020-01-03,A,M,0,3\n");
    CHECK_TEXT(test_archive_drives(archive), "A M 2020-01-01 2020-01-02 failed\n");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_5_raw"), "1 2");
    CHECK_EQUAL((double)fl_archive_coverage(archive, 0), 2);
    CHECK_TEXT(test_archive_report(archive), "1 further readings of the same day, merged\n"
                                             "2 readings after a drive's failure, dropped\n"
                                             "1 further failures of the same drive, ignored\n");
}

TEST(a_day_keeps_the_latest_of_each_value)
{
    g_autoptr(FlArchive) archive = archive_of(
        TEST_DRIVE_COLUMNS "smart_194_raw,smart_197_raw\n"
                           "2020-01-01 23:00:00,A,M,0,30,\n2020-01-01 01:00:00,A,M,1,45,9\n"
                           "2020-01-01 12:00:00,A,M,0,40,2\n2020-01-01 23:30:00,A,M,0,,\n");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_194_raw"), "30");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_197_raw"), "2");
    CHECK(fl_archive_drive(archive, 0)->failed);
}

TEST(standby_and_a_negative_capacity_are_missing)
{
    g_autoptr(FlArchive) archive = archive_of(
        TEST_DRIVE_COLUMNS "capacity_bytes,smart_5_raw\n"
                           "2020-01-01,A,M,0,9,7\n2020-01-02,A,M,0,9,\n2020-01-03,A,M,0,-1,0\n"
                           "2020-01-05,A,M,0,9,7\n2020-01-05,B,M,0,9,\n2020-01-05,C,M,1,-1,0\n");
    CHECK_TEXT(test_archive_drives(archive),
               "A M 2020-01-01 2020-01-05\nB M 2020-01-05 2020-01-05\n"
               "C M 2020-01-05 2020-01-05 failed\n");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_5_raw"), "7 - - - 7");
    CHECK_TEXT(test_archive_column(archive, 1, "smart_5_raw"), "-");
    CHECK_EQUAL((double)fl_archive_drive(archive, 0)->n_records, 2);
    CHECK_HOLDS(test_archive_report(archive), "2 readings with a negative capacity");
    CHECK_HOLDS(test_archive_report(archive), "2 readings without a value");
    CHECK_HOLDS(test_archive_report(archive), "2 drives without any value");
}

TEST(only_days_on_which_others_were_seen_count_towards_leaving)
{
    g_autoptr(FlArchive) archive =
        archive_of(HEADER "2020-01-01,left,M,0,0\n2020-01-02,late,M,0,0\n2020-01-20,on,M,0,0\n"
                          "2020-01-21,on,M,0,0\n2020-01-22,on,M,0,0\n");
    CHECK_TEXT(test_archive_drives(archive), "late M 2020-01-02 2020-01-02\n"
                                             "left M 2020-01-01 2020-01-01 left\n"
                                             "on M 2020-01-20 2020-01-22\n");
}

TEST(wild_dates_are_dropped_but_not_their_failures)
{
    g_autoptr(FlArchive) archive =
        archive_of(HEADER "1970-01-01,A,M,0,0\n2020-01-01,A,M,0,1\n2020-01-02,A,M,0,1\n"
                          "2020-01-02,B,M,0,1\n2099-01-01,B,M,1,2\n2099-01-01,C,M,0,2\n");
    CHECK_TEXT(test_archive_drives(archive),
               "A M 2020-01-01 2020-01-02\nB M 2020-01-02 2020-01-02 failed\n");
    CHECK_HOLDS(test_archive_report(archive), "3 readings with a wild date");
    CHECK_HOLDS(test_archive_report(archive), "1 failures without a usable date");
}

TEST(tickets_keep_their_dates_and_their_models)
{
    const char *settings = test_archive_labelled(
        "disk_id,ds,model,r_5\n1,20190101,MA1,4\n1,20190101,MB1,5\n2,20190101,MB1,6\n"
        "3,20190101,MB1,7\n",
        "model,failure_time,disk_id\nMB1,2019-01-03 10:00:00,1\nMB1,2019-12-01 10:00:00,2\n"
        "MB1,2018-12-01 10:00:00,3\nMB1,2019-01-01 10:00:00,4\n");
    g_autoptr(FlArchive) archive = test_archive(settings, 2);
    CHECK_TEXT(test_archive_drives(archive), "MA1/1 MA1 2019-01-01 2019-01-01\n"
                                             "MB1/1 MB1 2019-01-01 2019-01-03 failed\n"
                                             "MB1/2 MB1 2019-01-01 2019-01-01 left\n");
    CHECK_TEXT(test_archive_column(archive, 1, "smart_5_raw"), "5 - -");
    CHECK_HOLDS(test_archive_report(archive), "1 tickets dated after");
    CHECK_HOLDS(test_archive_report(archive), "1 tickets over 90 days");
    CHECK_HOLDS(test_archive_report(archive), "2 failures of drives without a reading");
}

TEST(labels_that_match_no_drive_are_refused)
{
    const char *data = "disk_id,ds,model,r_5\n1,20190101,MA1,4\n2,20190101,MA1,5\n";
    const char *message = test_archive_refusal(test_archive_labelled(
        data, "model,failure_time,disk_id\nA1,2019-01-01,2\nA1,2019-01-02,2\n"));
    CHECK_HOLDS(message, "no ticket matches a drive");
    CHECK_HOLDS(message, "ids such as \"A1/2\", the data such as \"MA1/1\"");

    g_autoptr(FlArchive) archive =
        test_archive(test_archive_labelled(data, "model,failure_time,disk_id\n"), 1);
    CHECK(fl_archive_count(archive) == 2);
}

TEST(drives_are_in_the_order_of_their_ids_however_long)
{
    static const char *const ids[] = {"01234567",
                                      "012345678",
                                      "0123456789abcdef",
                                      "0123456789abcdef0",
                                      "0123456789abcdef1",
                                      "0123456789b",
                                      "1",
                                      "z",
                                      "\xc3\xa9"};
    g_autoptr(GString) data = g_string_new(TEST_DRIVE_COLUMNS "smart_5_raw\n");
    for (size_t i = G_N_ELEMENTS(ids); i-- > 0;)
        g_string_append_printf(data, "2020-01-01,%s,M,0,1\n", ids[i]);
    g_autoptr(FlArchive) archive = test_archive(test_archive_settings(data->str, ""), 1);
    REQUIRE(fl_archive_count(archive) == G_N_ELEMENTS(ids));
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        CHECK_TEXT(fl_archive_drive(archive, i)->id, ids[i]);
}

TEST(models_are_matched_whatever_their_case_and_spacing)
{
    const char *data =
        HEADER "2020-01-01,A,WDC  WUH72,0,0\n2020-01-01,B,wdc wuh72,0,0\n"
               "2020-01-01,C,ST1,1,0\n2020-01-01,D,ST1,0,0\n2020-01-02,A,WUH72,1,0\n";
    g_autoptr(FlArchive) archive =
        test_archive(test_archive_settings(data, "models = \"Wdc   wuh72\";"), 1);
    CHECK_TEXT(test_archive_drives(archive),
               "A WDC WUH72 2020-01-01 2020-01-02 failed\nB WDC WUH72 2020-01-01 2020-01-01\n");
    CHECK_HOLDS(test_archive_report(archive), "2 readings of other models");
    CHECK_HOLDS(test_archive_refusal(test_archive_settings(data, "models = \"WDC WUH73\";")),
                "did you mean \"WDC WUH72\"");
}

static const char *
folder_settings(const char *name)
{
    return test_keep(g_strdup_printf("files = \"%s\";", test_path(name)));
}

TEST(files_of_all_kinds_meet_by_channel_and_day)
{
    test_write("in/1.csv", TEST_DRIVE_COLUMNS "smart_9_raw,smart_5_raw\r2/25/18,A,M,0,10,1\r");
    test_write("in/2.csv", HEADER);
    test_write("in/3.csv", TEST_DRIVE_COLUMNS "smart_5_raw,smart_187_raw,smart_2_raw\n"
                                              "2018-02-27,A,M,0,2,3,\n");
    test_write("in/4.json",
               "{\"serial_number\": \"A\", \"local_time\": {\"time_t\": 1519819200},"
               " \"ata_smart_attributes\": {\"table\": [{\"id\": 5, \"name\": \"Retired_Blocks\","
               " \"raw\": {\"value\": 4}}]}}");
    g_autoptr(FlArchive) archive = test_archive(folder_settings("in"), 2);
    CHECK_TEXT(test_archive_drives(archive), "A M 2018-02-25 2018-02-28\n");
    CHECK_EQUAL((double)fl_archive_schema(archive)->n_channels, 3);
    CHECK_TEXT(test_archive_column(archive, 0, "smart_5_raw"), "1 - 2 4");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_9_raw"), "10 - - -");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_187_raw"), "- - 3 -");
    CHECK_TEXT(test_archive_report(archive), "1 files with a header only\n");
    CHECK_TEXT(fl_archive_files(archive)[3], test_path("in/4.json"));
}

TEST(nvme_values_are_taken_as_they_are)
{
    test_write("in/n.json",
               "{\"serial_number\": \"N\", \"local_time\": {\"time_t\": 1600000000},"
               " \"nvme_smart_health_information_log\": {\"percentage_used\": 255,"
               " \"temperature\": 300, \"media_errors\": 0, \"num_err_log_entries\": 7000,"
               " \"data_units_written\": 3}}");
    g_autoptr(FlArchive) archive = test_archive(folder_settings("in"), 1);
    CHECK_TEXT(test_archive_column(archive, 0, "nvme_percentage_used"), "255");
    CHECK_TEXT(test_archive_column(archive, 0, "smart_194_raw"), "300");
    CHECK_TEXT(test_archive_column(archive, 0, "nvme_media_errors"), "0");
    CHECK_TEXT(test_archive_column(archive, 0, "nvme_bytes_written"), "1536000");
}

TEST(data_without_a_record_is_refused_with_the_cause)
{
    CHECK_HOLDS(test_archive_refusal(""), "files: name the files");
    CHECK_HOLDS(test_archive_refusal(test_archive_settings(HEADER, "")),
                "data.csv: 1 files with a header only");
    CHECK_HOLDS(test_archive_refusal(test_archive_settings(HEADER "2020-01-01,A,M,0,\n", "")),
                "1 readings without a value");
}

/* Rows of a few drives with every kind of repeat and disorder. */
static GPtrArray *
unruly_rows(FlRandom *random)
{
    static const char *const models[] = {"ST1", "st1", "WDC A", "WDC  A", ""};
    static const char *const cells[] = {"", "0", "7", "65530", "4295032833", "2.5"};
    GPtrArray *rows = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < 400; i++) {
        GString *row = g_string_new(NULL);
        g_string_append_printf(row, "2020-01-%02zu,D%zu,%s,%d", 1 + fl_random_below(random, 12),
                               fl_random_below(random, 15), models[fl_random_below(random, 5)],
                               fl_random_below(random, 40) == 0);
        for (size_t column = 0; column < 6; column++)
            g_string_append_printf(row, ",%s", cells[fl_random_below(random, G_N_ELEMENTS(cells))]);
        g_ptr_array_add(rows, g_string_free(row, FALSE));
    }
    return rows;
}

static char *
read_shuffled(const GPtrArray *rows, size_t n_files, FlRandom *random)
{
    g_autofree size_t *order = g_new(size_t, rows->len);
    fl_random_permutation(random, order, rows->len);
    g_autofree char *folder = g_strdup_printf("%zu", n_files);
    for (size_t file = 0; file < n_files; file++) {
        g_autoptr(GString) text =
            g_string_new(TEST_DRIVE_COLUMNS
                         "smart_1_raw,smart_5_normalized,smart_5_raw,smart_188_raw,zeta,beta\n");
        for (size_t i = file; i < rows->len; i += n_files)
            g_string_append_printf(text, "%s\n", (const char *)rows->pdata[order[i]]);
        test_write(test_keep(g_strdup_printf("%s/%zu.csv", folder, file)), text->str);
    }
    g_autoptr(FlArchive) archive = test_archive(folder_settings(folder), n_files);
    GString *all = g_string_new(test_archive_drives(archive));
    const FlSchema *schema = fl_archive_schema(archive);
    for (size_t drive = 0; drive < fl_archive_count(archive); drive++) {
        for (size_t i = 0; i < schema->n_channels; i++)
            g_string_append_printf(all, "%s %s\n", schema->channels[i].name,
                                   test_archive_column(archive, drive, schema->channels[i].name));
    }
    return g_string_free(g_string_append(all, test_archive_report(archive)), FALSE);
}

TEST(the_order_of_rows_and_files_and_the_jobs_change_nothing)
{
    FlRandom random = {3};
    g_autoptr(GPtrArray) rows = unruly_rows(&random);
    const char *first = test_keep(read_shuffled(rows, 1, &random));
    CHECK_HOLDS(first, "drives under several models");
    for (size_t n_files = 2; n_files <= 6; n_files++)
        CHECK_TEXT(test_keep(read_shuffled(rows, n_files, &random)), first);
}
