#include <json-glib/json-glib.h>

#include "core/random.h"
#include "tests/program.h"

#define MODELS "'" FL_SOURCE_DIR "/tests/data/models'/"
#define HEADER "time,host,node_memory_MemTotal_bytes,node_memory_MemAvailable_bytes\n"

enum {
    START = 1709251200, /* 2024-03-01 */
    PERIOD = 600,
    DAY = 144, /* rows */
};

static void
add_reading(GString *csv, const char *id, int row, double percent)
{
    g_string_append_printf(csv, "%d,%s,10000000000,%.0f\n", START + row * PERIOD, id,
                           1e8 * (100 - percent));
}

/* At 40%, but for one row of each day. */
static void
add_host(GString *csv, const char *id, int first, int last, int peak_row, double peak)
{
    for (int row = first; row <= last; row++)
        add_reading(csv, id, row, row % DAY == peak_row ? peak : 40);
}

/* The data ends on 2024-03-03 at 00:00. */
static void
write_hosts(void)
{
    g_autoptr(GString) csv = g_string_new(HEADER);
    add_host(csv, "calm", 1, 2 * DAY, 6, 60);
    add_host(csv, "evening", 1, 2 * DAY, 120, 99.5);
    add_host(csv, "full", 1, 2 * DAY, 0, 99.5);
    add_host(csv, "morning", 1, 2 * DAY, 37, 99.5);
    add_host(csv, "new", 2 * DAY - 11, 2 * DAY, 0, 40);
    add_host(csv, "silent", 1, 2 * DAY - 36, 0, 40);
    test_write("hosts.csv", csv->str);
}

static void
check_matches(const char *text, const char *pattern)
{
    CHECK_THAT(g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0),
               "no %s in %s", pattern, text);
}

TEST(hosts_that_run_out_soonest_come_first)
{
    write_hosts();
    const Outcome outcome =
        run_shell("faultlab score " MODELS "seasonal.model hosts.csv --set threshold=55");
    CHECK_EQUAL(outcome.status, 0);
    check_matches(
        outcome.out,
        "^full has run out\n.*"
        "^morning runs out at 2024-03-03 06:10, in 6.2 hours\n.*"
        "^evening runs out at 2024-03-03 20:00, in 20 hours\n.*"
        "^calm is not forecast to run out within 7 days\n"
        "  flagged: its score of 60 is at or over the threshold of 55\n"
        "  now 40.0% used, at 2024-03-03 00:00\n.*"
        "^  2024-03-09   40.0   60.0  -\n.*"
        "^silent cannot be judged\n  stale: its data ends 6 hours before.*"
        "^new cannot be judged\n  history too short: it has 2 hours, and the model needs 1 day\n.*"
        "3 runs_out.*1 flagged.*1 stale.*1 unknown");
    CHECK_HOLDS(outcome.err, "the data is stale: it ends at 2024-03-03 00:00 UTC");
    CHECK_HOLDS(result_text("results/scores/forecasts.csv"),
                "detector,id,origin,time,actual,forecast,low,high\n"
                "seasonal,full,1709424000,1709424600,,40,,\n");
    const char *scores = result_text("results/scores/scores.csv");
    CHECK_HOLDS(scores, "id,time,score\ncalm,1709251800,40\n");
    CHECK_HOLDS(scores, "\ncalm,1709424000,60\n");

    const char *out =
        SUCCEED("faultlab score " MODELS "seasonal.model hosts.csv --top 2 -j1 --set threshold=99");
    CHECK(strstr(out, "morning") && !strstr(out, "evening") && strstr(out, "1 fine"));
    CHECK_TEXT(result_text("results/scores/scores.csv"), scores);
}

static JsonObject *
host_at(JsonNode *root, guint index)
{
    REQUIRE(root);
    JsonArray *hosts = json_object_get_array_member(json_node_get_object(root), "hosts");
    REQUIRE(index < json_array_get_length(hosts));
    return json_array_get_object_element(hosts, index);
}

TEST(feeds_of_hosts_hold_the_same_facts)
{
    write_hosts();
    for (int run = 0; run < 2; run++)
        SUCCEED("faultlab score " MODELS
                "seasonal.model hosts.csv --set threshold=99 --json --prometheus --out out");
    const char *feed = result_text("out/scores.prom");
    CHECK_HOLDS(feed, "faultlab_host_runs_out_timestamp_seconds{detector=\"seasonal\",id="
                      "\"evening\"} 1709496000\n# HELP");
    CHECK_HOLDS(feed, "faultlab_host_peak_percent{detector=\"seasonal\",id=\"calm\"} 60\n");
    CHECK_HOLDS(feed, "id=\"silent\",state=\"stale\"} 1\n");
    g_autoptr(JsonNode) root = json_from_string(result_text("out/scores.json"), NULL);
    CHECK_EQUAL(json_object_get_double_member(host_at(root, 2), "runs_out"), 1709496000);
    CHECK(json_object_get_boolean_member(host_at(root, 3), "stale"));
    CHECK_TEXT(json_object_get_string_member(host_at(root, 5), "state"), "fine");
    CHECK(json_object_get_null_member(host_at(root, 5), "runs_out"));
    JsonArray *days = json_object_get_array_member(host_at(root, 5), "days");
    REQUIRE(json_array_get_length(days) == 8);
    CHECK_EQUAL(json_object_get_double_member(json_array_get_object_element(days, 0), "most"), 60);
}

TEST(what_cannot_be_forecast_is_refused)
{
    write_hosts();
    test_write("study/summary.csv", "");
    test_write("study/forecasts.csv", "the study's");
    const char *cases[][2] = {
        {"xgboost.model hosts.csv", "lacks: Cached, Slab;"},
        {"seasonal.model hosts.csv --set period=1h", "the period is the model's"},
        {"seasonal.model hosts.csv --set used=absent", "absent"},
        {"seasonal.model hosts.csv --out study", "results of a study"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Outcome outcome = run_shell("faultlab score " MODELS "%s", cases[i][0]);
        CHECK_EQUAL(outcome.status, 2);
        CHECK_HOLDS(outcome.err, cases[i][1]);
    }
    CHECK_TEXT(result_text("study/forecasts.csv"), "the study's");
}

TEST(a_model_of_one_horizon_forecasts_from_earlier_rows)
{
    g_autoptr(GString) csv = g_string_new(HEADER);
    add_host(csv, "calm", 1, 6 * DAY, 6, 60);
    test_write("calm.csv", csv->str);
    test_write("own.cfg", "world = { type = \"metrics\"; files = \"calm.csv\"; };\n"
                          "detectors = { regression = { learner = { trees = 5; }; }; };\n"
                          "evaluation = { horizon = \"1h\"; };\n");
    SUCCEED("faultlab run own.cfg --out own");
    CHECK_HOLDS(SUCCEED("faultlab score own/models/regression.model calm.csv"),
                "the forecast ends at 2024-03-07 01:00, in 1 hour");
    check_matches(result_text("results/scores/forecasts.csv"),
                  "high\nregression,calm,1709766600,1709770200,,4.*"
                  "\nregression,calm,1709769600,1709773200,,4[^\n]*\n\\z");
}

/* Both follow the day by 2 points. From its eighth day on, one also leaks 10 points a day, so that
 * its mean reaches 99% two days after the data ends. */
static void
write_leak(void)
{
    g_autoptr(GString) csv = g_string_new(HEADER);
    FlRandom random = {1};
    for (int row = 1; row <= 11 * DAY; row++) {
        const double usual = 38.5 + 2 * sin(2 * G_PI * row / DAY);
        add_reading(csv, "calm", row, usual + fl_random_uniform(&random));
        add_reading(csv, "leaky", row,
                    usual + fl_random_uniform(&random) + 10.0 * MAX(row - 7 * DAY, 0) / DAY);
    }
    test_write("leak.csv", csv->str);
}

TEST(a_leaking_host_runs_out_when_its_leak_says)
{
    write_leak();
    const char *out =
        SUCCEED("faultlab score " MODELS "forecast.model leak.csv --set threshold=99 --json");
    check_matches(out, "^leaky runs out at 2024-03-1[34] [^\n]*; at the earliest 2024-03-1.*"
                       "^calm is not forecast to run out within 7 days\n.*"
                       "^  2024-03-18   3[67]\\.\\d   4[01]\\.\\d  3\\d\\.\\d to 4\\d\\.\\d\n");
    g_autoptr(JsonNode) root = json_from_string(result_text("results/scores/scores.json"), NULL);
    const double runs_out = json_object_get_double_member(host_at(root, 0), "runs_out");
    CHECK_NEAR(runs_out, START + 13 * DAY * PERIOD, DAY * PERIOD / 2.0);
    CHECK(json_object_get_double_member(host_at(root, 0), "earliest") < runs_out);
}
