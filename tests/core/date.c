#include "core/date.h"

#include "core/table.h"
#include "tests/harness.h"

enum {
    FEBRUARY_25 = 1519516800, /* of 2018, by `date -ud 2018-02-25 +%s` */
    HOUR = 3600,
};

/* The days of a column, or else the error. */
static const char *
read_column(const char *file, const char *cells, FlDateOrder order, FlMoment *last)
{
    const char *path = test_write(file, test_keep(g_strconcat("sep=|\nday\n", cells, NULL)));
    g_autoptr(GError) error = NULL;
    g_autoptr(FlTable) table = fl_table_open(path, (const char *[]){"day", NULL}, &error);
    g_autoptr(GString) days = g_string_new(NULL);
    while (table && fl_table_next(table, &error) && fl_table_time(table, 0, order, last, &error)) {
        char day[FL_DATE_SIZE];
        fl_date_format(last->seconds / FL_SECONDS_PER_DAY, day);
        g_string_append_printf(days, "%s%s", days->len ? " " : "", day);
    }
    return test_keep(g_strdup(error ? error->message : days->str));
}

static const char *
days_of(const char *cells)
{
    return read_column("t.csv", cells, FL_DATE_ORDER_UNKNOWN, &(FlMoment){0});
}

TEST(spellings_give_the_same_moment)
{
    const struct {
        const char *text;
        int clock, zone;
    } cases[] = {
        {"2018-02-25"},
        {"2018/2/25"},
        {"2018.02.25"},
        {"20180225"},
        {"20180225.0"},
        {"20,180,225"},
        {"2/25/18"},
        {"25/02/2018"},
        {"25.02.2018"},
        {"25.2.18"},
        {"25-Feb-2018"},
        {"25-FEB-18"},
        {"25feb2018"},
        {"Feb 25, 2018"},
        {"Sunday, February 25th, 2018"},
        {"2018年2月25日"},
        {"43156"},
        {"1519516800"},
        {"1519516800000"},
        {"1519516800000000000"},
        {"43156.75", 18 * HOUR},
        {"1519520400.25", HOUR},
        {"2018-02-25 13:00", 13 * HOUR},
        {"2018-02-25T23:59:60.5Z", 24 * HOUR - 1},
        {"2018-02-25T23:00:00-05:00", 23 * HOUR, -5 * HOUR},
        {"20180225T010000+0530", HOUR, 11 * HOUR / 2},
        {"20180225020000", 2 * HOUR},
        {"2/25/2018 12:00:00 AM"},
        {"2/25/2018 1:00 pm", 13 * HOUR},
        {"Sun Feb 25 09:00:00 2018 CET", 9 * HOUR, HOUR},
        {"Sun, 25 Feb 2018 09:00:00 GMT", 9 * HOUR},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        FlMoment moment = {0};
        CHECK_TEXT(read_column("t.csv", cases[i].text, FL_DATE_ORDER_UNKNOWN, &moment),
                   "2018-02-25");
        CHECK_THAT(moment.seconds == FEBRUARY_25 + cases[i].clock &&
                       moment.zone_seconds == cases[i].zone,
                   "%s", cases[i].text);
    }
}

TEST(what_is_no_date_is_refused)
{
    const char *const texts[] = {"2018-02-30",  "2018-13-01",  "20181301",         "2018-02",
                                 "13/13/2018",  "Feb 2018",    "0000-00-00",       "2018-02-25x",
                                 "########",    "12",          "2018-02-25 25:00", "2018-02-25 1",
                                 "1.51952E+12", "Feb Feb 2018"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        CHECK_HOLDS(days_of(texts[i]), test_keep(g_strdup_printf(
                                           "t.csv:3: column day: \"%s\" is not a date", texts[i])));
}

TEST(the_file_settles_day_and_month_or_the_message_names_the_option)
{
    CHECK_TEXT(days_of("2/3/18\n2018-01-01\n2/13/18"), "2018-02-03 2018-01-01 2018-02-13");
    CHECK_TEXT(days_of("2/3/18\n13/3/18\n4/4/18"), "2018-03-02 2018-03-13 2018-04-04");
    CHECK_TEXT(days_of("2/3/18\n2.3.18\n2/13/18\n13.2.18"),
               "2018-02-03 2018-03-02 2018-02-13 2018-02-13");
    CHECK_HOLDS(days_of("1/1/18\n2/3/18"), "t.csv:4: column day: \"2/3/18\" is ambiguous");
    CHECK_HOLDS(days_of("2/3/18\n25.02.2018"), "set date_order to");
    CHECK_HOLDS(days_of("2/3/18\n2/13/18\n13/2/18"), "set date_order to");
    CHECK_HOLDS(days_of("18-02-25"), "\"ymd\"");

    FlMoment last;
    CHECK_TEXT(read_column("2018-03-02.csv", "2/3/18", FL_DATE_ORDER_UNKNOWN, &last), "2018-03-02");
    CHECK_TEXT(read_column("d_20180203.csv", "2/3/18", FL_DATE_ORDER_UNKNOWN, &last), "2018-02-03");
    CHECK_TEXT(read_column("t.csv", "2/3/18\n2018-02-03", FL_DATE_DMY, &last),
               "2018-03-02 2018-02-03");
    CHECK_TEXT(read_column("t.csv", "18-02-25", FL_DATE_YMD, &last), "2018-02-25");
    CHECK_HOLDS(read_column("t.csv", "2/13/18", FL_DATE_DMY, &last),
                "no date in the order \"dmy\"");
}

TEST(a_proof_counts_however_far_down_it_stands)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int i = 0; i < 50000; i++)
        g_string_append(cells, "02/03/2018\n");
    CHECK(g_str_has_prefix(days_of(g_string_append(cells, "13/03/2018")->str), "2018-03-02 "));
}

TEST(times_that_glib_writes_read_back)
{
    const char *const formats[] = {"%FT%TZ", "%d %b %Y %T", "%A, %B %-d, %Y %I:%M:%S %p", "%s"};
    for (int64_t time = 400000000; time < 4000000000; time += 3456789) {
        g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(time);
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            g_autofree char *text = g_date_time_format(moment, formats[i]);
            FlDateReadings readings;
            CHECK_THAT(fl_date_parse(text, &readings) &&
                           readings.moments[FL_DATE_MDY].seconds == time,
                       "%s", text);
        }
    }
}
