/* Reading real hosts. */
#include "sim/metrics/hosts.h"
#include "sim/metrics/world.h"
#include "tests/harness.h"

enum {
    MARCH_1 = 1709251200 /* 2024, at midnight UTC */
};

static const FlRunner RUNNER = {.jobs = 2};

static FlOptions *
options_for(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strdup_printf("files = \"%s\"; %s", test_path("data"), settings);
    FlOptions *options = fl_options_parse(fl_hosts_options, text, &error);
    REQUIRE_OK(options, error);
    return options;
}

static FlHosts *
read_hosts(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = options_for(settings);
    FlHosts *hosts = fl_hosts_read(options, &RUNNER, &error);
    REQUIRE_OK(hosts, error);
    return hosts;
}

/* Each host's id, first time in minutes from MARCH_1, and targets; or the error. */
static const char *
targets(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = options_for(settings);
    g_autoptr(FlHosts) hosts = fl_hosts_read(options, &RUNNER, &error);
    if (!hosts)
        return test_keep(g_strdup(error->message));
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < fl_hosts_count(hosts); i++) {
        const FlHost *host = fl_hosts_host(hosts, i);
        g_string_append_printf(text, "%s@%d", host->id, (int)((host->series.start - MARCH_1) / 60));
        for (size_t row = 0; row < host->series.n_rows; row++)
            g_string_append_printf(text, " %g", fl_series_row(&host->series, row)[FL_HOST_TARGET]);
        g_string_append_c(text, ';');
    }
    return test_keep(g_string_free(text, FALSE));
}

static const char *
targets_of(const char *table, const char *settings)
{
    test_write("data/a.csv", table);
    return targets(settings);
}

static size_t
counted(const FlHosts *hosts, const char *words)
{
    const GArray *counts = fl_hosts_cleaning(hosts);
    for (size_t i = 0; i < counts->len; i++)
        if (strstr(g_array_index(counts, FlCleaningCount, i).what, words))
            return g_array_index(counts, FlCleaningCount, i).count;
    return 0;
}

TEST(rows_are_means_up_to_and_including_their_time)
{
    CHECK_TEXT(targets_of("time,used_percent\n2024-03-01 00:10:01,50\n2024-03-01 00:10:00,30\n"
                          "2024-03-01 00:31:00,70\n2024-03-01 00:00:01,10\n",
                          ""),
               "data@10 20 50 nan 70;");
}

TEST(usual_names_and_units_need_no_settings)
{
    static const char bitbrains[] = "Timestamp [ms];\tMemory capacity provisioned [KB];\t"
                                    "Memory usage [KB]\n1709251500;\t2.0E7;\t5000000.0\n";
    static const char *const tables[] = {
        "Time,node_memory_MemTotal_bytes,node_memory_MemAvailable_bytes\n1709251500,8e9,6e9\n",
        "timestamp;memtotal;MEMAVAILABLE\n1709251500000;8;6\n",
        "time,total,used,available,used_percent\n2024-03-01T00:05:00Z,8,1,6,12.5\n",
        "\"Time\",\"RAM Total\",\"RAM Used\"\n2024-03-01 00:05:00,2 GiB,512 MiB\n",
        "Time;RAM Total;RAM Used\n2024-03-01 00:05:00;5,0 GB;1,25 GB\n",
        "Time,Memory usage (%)\n2024-03-01 00:05:00,25%\n",
        "time,total_gib,used [MiB]\n2024-03-01 00:05:00,2,512\n",
        bitbrains,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        CHECK_TEXT(targets_of(tables[i], ""), "data@10 25;");
}

TEST(settings_name_columns_and_go_before_usual_names)
{
    const char *table =
        "when,box,total,available,cap,x\n1709251500,b,10,1,4,1\n1709251500,a,10,1,4,0.5\n";
    CHECK_TEXT(targets_of(table, "time=\"when\"; host=\"box\"; total=\"cap\"; used=\"X\";"),
               "a@10 12.5;b@10 25;");
    CHECK_TEXT(targets("time=\"when\"; host=\"box\"; fraction=\"x\";"), "a@10 50;b@10 100;");
    CHECK_TEXT(targets_of("time,used\n1709251500,1 GiB\n", "total=\"4 GiB\";"), "data@10 25;");
}

TEST(bad_readings_are_counted_and_spoil_no_mean)
{
    CHECK_TEXT(targets_of("time,total,used,load\n1709251260,100,20,1\n1709251260,100,40,1\n"
                          "1709251320,0,0,1\n1709251380,100,900,oops\n1709251440,100,-1,2\n"
                          "1709251900,0,0,1\n1709252500,100,50,1\n,100,1,1\n4000000000,100,1,1\n",
                          ""),
               "data@10 30 nan 50;");
    g_autoptr(FlHosts) hosts = read_hosts("");
    CHECK_EQUAL(counted(hosts, "same time"), 1);
    CHECK_EQUAL(counted(hosts, "zero capacity"), 2);
    CHECK_EQUAL(counted(hosts, "impossible"), 2);
    CHECK_EQUAL(counted(hosts, "no number"), 1);
    CHECK_EQUAL(counted(hosts, "wild date"), 1);
    CHECK_EQUAL(counted(hosts, "without a time"), 1);
    CHECK_EQUAL(counted(hosts, "gaps"), 1);
    const FlSeries *series = &fl_hosts_host(hosts, 0)->series;
    CHECK_TEXT(fl_hosts_schema(hosts)->channels[1].name, "load");
    CHECK_NEAR(fl_series_row(series, 0)[1], 4.0 / 3, 1e-12);
    CHECK_TEXT(fl_hosts_schema(hosts)->channels[2].name, "total");
    CHECK_EQUAL(fl_series_row(series, 0)[2], 100);
    CHECK(isnan(fl_series_row(series, 1)[2]));
}

TEST(a_zone_applies_only_to_times_without_one)
{
    const char *berlin = "time_zone=\"+01:00\";";
    CHECK_TEXT(targets_of("time,used_percent\n2024-03-01 02:00,5\n", berlin), "data@60 5;");
    CHECK_TEXT(targets(""), "data@120 5;");
    CHECK_HOLDS(targets("time_zone=\"Mars/Olympus\";"), "is not known");
    CHECK_TEXT(targets_of("time,used_percent\n2024-03-01T02:00:00Z,5\n", berlin), "data@120 5;");
    CHECK_TEXT(targets_of("time,used_percent\n2024-03-01T02:00:00-02:00,5\n", berlin),
               "data@240 5;");
    CHECK_TEXT(targets_of("time,used_percent\n1709258400,5\n", berlin), "data@120 5;");
}

TEST(rows_without_times_follow_each_other_through_the_files)
{
    test_write("data/b.csv", "mem\n0.5\n0.7\n0.9\n");
    CHECK_HOLDS(targets_of("mem\n0.1\n0.2\n0.3\n", "fraction=\"mem\"; step=\"300\";"),
                " 15 40 80;");
    CHECK_HOLDS(targets("fraction=\"mem\"; step=\"10min\";"), " 10 20 30 50 70 90;");
    CHECK_HOLDS(targets("fraction=\"mem\";"), "set `step`");
}

TEST(a_folder_is_a_host)
{
    test_write("data/x/mem/1.csv", "time,used_percent\n1709251500,10\n");
    test_write("data/x/mem/2.csv", "time,mem_used_percent\n1709252100,20\n");
    test_write("data/y/mem/1.csv", "time,used_percent\n1709251500,30\n");
    test_write("data/x/README.txt", "Two hosts.\n");
    CHECK_TEXT(targets(""), "x/mem@10 10 20;y/mem@10 30;");
}

TEST(prometheus_series_are_binned_before_they_are_joined)
{
#define REPLY(series)                                                                              \
    "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[" series "]}}"
#define SERIES(name, host, values)                                                                 \
    "{\"metric\":{\"__name__\":\"node_memory_" name "_bytes\",\"instance\":\"" host                \
    "\"},\"values\":[" values "]}"
    test_write("data/total.json", REPLY(SERIES("MemTotal", "a", "[1709251210.5,\"10\"]") "," SERIES(
                                      "MemTotal", "b", "[1709251210,\"20\"]")));
    test_write(
        "data/free.json",
        REPLY(SERIES("MemAvailable", "b", "[1709251220,\"5\"]") "," SERIES(
            "MemAvailable", "a", "[1709251220,\"1\"],[1709251230,\"NaN\"],[1709251240,\"3\"]")));
    CHECK_TEXT(targets(""), "a@10 80;b@10 75;");
    test_write("data/total.json", "{\"status\":\"error\",\"error\":\"too many points\"}");
    CHECK_HOLDS(targets(""), "too many points");
}

TEST(influx_tables_may_change_their_columns)
{
    CHECK_TEXT(targets_of("#datatype,string,long,dateTime:RFC3339,long,string,string,string\n"
                          ",result,table,_time,_value,_field,_measurement,host\n"
                          ",,0,2024-03-01T00:01:00Z,8,total,mem,a\n"
                          ",,1,2024-03-01T00:01:00Z,999,total,disk,a\n\n"
                          "#datatype,string,long,string,string,string,double,dateTime:RFC3339\n"
                          ",result,table,host,_measurement,_field,_value,_time\n"
                          ",,2,a,mem,available,2,2024-03-01T00:02:00Z\n",
                          ""),
               "a@10 75;");
}

TEST(grafana_columns_may_carry_labels)
{
    CHECK_TEXT(targets_of("Time,\"MemTotal{instance=\"\"a\"\"}\",\"{__name__=\"\"MemAvailable\"\", "
                          "instance=\"\"a\"\"}\"\n1709251500,4,1\n",
                          ""),
               "a@10 75;");
}

TEST(what_cannot_be_read_rightly_is_refused_with_its_cause)
{
    static const char *const cases[][3] = {
        {"time,cpu,rss\n1709251500,1,2\n", "", "no column of memory use among cpu, rss"},
        {"time,cpu,rss\n1709251500,1,2\n", "percent=\"mem\";", "no column \"mem\" among cpu, rss"},
        {"time,MemAvailable\n1709251500,1\n", "", "no column of total memory"},
        {"time,total,used\n1709251500,0,0\n", "", "the total is zero"},
        {"time,total,used\n1709251500,8,much\n", "", "a.csv:2: column used"},
        {"time,total,used\n", "", "no readings"},
        {"time,used_percent\n1709251500,0.4\n", "", "as `fraction`"},
        {"time,used_percent\n1709251200,4\n1709254800,5\n1709258400,6\n", "period=\"10min\";",
         "\"60min\""},
        {"time,used_percent\n1709251200,4\n1709258400,5\n1709265600,6\n", "", "\"120min\""},
        {"time,used_percent\n0,4\n300,5\n", "", "set `step`"},
        {"date,time,used_percent\n2024-03-01,00:05,4\n", "", "stand in one column"},
        {"time,used_percent\n1709251200,4\n4000000000,5\n", "", "wrong date"},
        {"time,box,used_percent\n1709251200,a,4\n1709251200,b,9\n1709251260,a,4\n1709251260,b,9\n",
         "", "set `host`"},
        {"time,a,b\n1709251200,1,2\n", "used=\"a\"; percent=\"b\";", "only one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(targets_of(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(the_metrics_world_spans_its_hosts_and_weighs_their_rows)
{
    test_write("data/a.csv",
               "time,host,used_percent\n1709251500,a,10\n1709252700,a,30\n1709252100,b,50\n");
    g_autoptr(FlOptions) options = options_for("");
    g_autoptr(GError) error = NULL;
    void *world = fl_metrics_world.create(options, &(FlWorldContext){.runner = &RUNNER}, &error);
    REQUIRE_OK(world, error);
    const FlWorldLayout *layout = fl_metrics_world.layout(world);
    CHECK_EQUAL(layout->n_groups, 2);
    CHECK_EQUAL(layout->span.after, MARCH_1);
    CHECK_EQUAL(layout->span.until, MARCH_1 + 1800);
    CHECK_HOLDS(layout->notes[0], "1 periods without");
    g_autoptr(GArray) statistics = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    CHECK(fl_metrics_world.generate(world, 0, &(FlWorldSink){.statistics = statistics}, NULL));
    CHECK_EQUAL(g_array_index(statistics, FlRatio, 1).amount, 40);
    CHECK_EQUAL(g_array_index(statistics, FlRatio, 1).count, 2);
    fl_metrics_world.destroy(world);
}

TEST(readings_up_to_an_hour_apart_lengthen_the_usual_period)
{
    CHECK_TEXT(
        targets_of("time,host,total,used\n1709251200,a,8,2\n1709254800,a,8,4\n1709258400,a,8,6\n",
                   ""),
        "a@0 25 50 75;");
    test_write("data/a.csv",
               "time,host,used_percent\n1709251200,a,4\n1709252100,a,5\n1709253000,a,6\n"
               "1709251260,b,4\n1709251320,b,5\n1709251380,b,6\n");
    CHECK_TEXT(targets(""), "a@0 4 5 6;b@15 5;");
    g_autoptr(FlHosts) hosts = read_hosts("");
    CHECK_EQUAL(counted(hosts, "less often"), 1);
}

TEST(columns_called_percent_or_fraction_need_no_key)
{
    CHECK_HOLDS(targets_of("time,Percent\n1709251200,40\n", ""), "@0 40;");
    CHECK_HOLDS(targets_of("time,fraction\n1709251200,0.25\n", ""), "@0 25;");
    CHECK_HOLDS(targets_of("fraction\n0.25\n0.5\n", "step=\"10min\";"), " 25 50;");
}
