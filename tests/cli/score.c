#include <json-glib/json-glib.h>

#include "core/date.h"
#include "core/random.h"
#include "tests/program.h"

#define MODELS "'" FL_SOURCE_DIR "/tests/data/models'/"
#define HEADER "date,serial_number,model,failure,smart_5_raw,smart_9_raw,smart_188_raw\n"

/* `errors` appear on the last two days. */
static void
add_drive(GString *csv, const char *id, int first, int last, int errors, bool fails)
{
    for (int day = first; day <= last; day++)
        g_string_append_printf(csv, "2024-03-%02d,%s,M1,%d,%d,%d,0\n", day, id,
                               fails && day == last, day >= last - 1 ? errors : 0, 24 * day);
}

static void
write_fleet(void)
{
    g_autoptr(GString) csv = g_string_new(HEADER);
    add_drive(csv, "calm", 1, 9, 0, false);
    add_drive(csv, "calm", 11, 20, 0, false);
    add_drive(csv, "sick", 1, 20, 24, false);
    add_drive(csv, "worse", 1, 19, 90, false);
    add_drive(csv, "young", 20, 20, 0, false);
    add_drive(csv, "dead", 1, 15, 500, true);
    add_drive(csv, "left", 1, 10, 7, false);
    for (int day = 1; day <= 20; day++)
        g_string_append_printf(csv, "2024-03-%02d,other,M2,0,,%d,\n", day, 24 * day);
    test_write("fleet.csv", csv->str);
}

static bool
matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

TEST(drives_are_ranked_with_their_changes_and_the_rest_is_counted)
{
    write_fleet();
    const char *out = SUCCEED("faultlab score " MODELS "growth.model fleet.csv");
    CHECK_THAT(matches(out, "^worse +M1 +2024-03-19 +90 +flagged +smart_5_raw 0 -> 90 in 2 days\n"
                            "sick +M1 +2024-03-20 +24 +flagged +smart_5_raw 0 -> 24 in 2 days\n"
                            "calm +M1 +2024-03-20 +0 +fine +-\n\n"),
               "%s", out);
    CHECK_HOLDS(out, "2 flagged: at or over the threshold of 0.5\n      1 fine\n");
    CHECK_HOLDS(out, "1 unknown: history too short, the model needs 10 days (young)");
    CHECK_HOLDS(out, "which needs smart_5_raw, smart_188_raw (other)");
    CHECK_HOLDS(out, "1 failed (dead)");
    CHECK_HOLDS(out, "(left was flagged)");
    const char *scores = result_text("results/scores/scores.csv");
    CHECK(g_str_has_prefix(scores, "id,time,score\ncalm,2024-03-01,\n"));
    CHECK_HOLDS(scores, "calm,2024-03-09,0\ncalm,2024-03-11,0\n");
    CHECK_HOLDS(scores, "other,2024-03-20,\n");
    CHECK_HOLDS(scores, "young,2024-03-20,\n");

    out = SUCCEED("faultlab score " MODELS "growth.model fleet.csv --set threshold=90 --top 1 -j1");
    CHECK_HOLDS(out, "1 flagged: at or over the threshold of 90\n      2 fine");
    CHECK(!strstr(out, "sick"));
    CHECK_TEXT(result_text("results/scores/scores.csv"), scores);
    CHECK_TEXT(SUCCEED("faultlab score " MODELS "growth.model fleet.csv --quiet"), "");
}

TEST(what_cannot_be_scored_is_refused_and_earlier_scores_stay)
{
    write_fleet();
    test_write("few.csv", "date,serial_number,model,failure,smart_9_raw\n2024-03-01,a,M,0,5\n");
    SUCCEED("faultlab score " MODELS "threshold.model fleet.csv");
    const char *scores = result_text("results/scores/scores.csv");
    const char *cases[][2] = {
        {MODELS "threshold.model few.csv", "lacks: smart_5_raw, smart_188_raw;"},
        {MODELS "forest.model fleet.csv", "smart_12_raw, smart_194_normalized, smart_194_raw;"},
        {MODELS "ann.model fleet.csv", "not a drive"},
        {"fleet.csv fleet.csv", "not a faultlab model"},
        {MODELS "threshold.model absent.csv", "absent.csv"},
        {MODELS "threshold.model fleet.csv --set threshold=high", "give a number"},
        {MODELS "threshold.model fleet.csv --top none", "--top"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Outcome outcome = run_shell("faultlab score %s", cases[i][0]);
        CHECK_EQUAL(outcome.status, 2);
        CHECK_HOLDS(outcome.err, cases[i][1]);
    }
    CHECK_TEXT(result_text("results/scores/scores.csv"), scores);
    CHECK_HOLDS(run_shell("faultlab score " MODELS "random.model few.csv").err, "by chance");

    test_write("results/scores/scores.prom", "mine 1\n");
    CHECK_EQUAL(run_shell("faultlab score " MODELS "random.model few.csv --prometheus").status, 2);
    CHECK_TEXT(result_text("results/scores/scores.prom"), "mine 1\n");
}

TEST(feeds_hold_the_latest_states_and_text_stays_text)
{
    g_autoptr(GString) csv = g_string_new(HEADER);
    add_drive(csv, "\"=A\"\"\\\033[2J\"", 1, 12, 3, false);
    add_drive(csv, "young", 12, 12, 0, false);
    test_write("odd.csv", csv->str);
    for (int run = 0; run < 2; run++) {
        const char *out = SUCCEED("faultlab score " MODELS "growth.model odd.csv --json "
                                  "--prometheus --out out");
        CHECK(!strchr(out, '\033') && strstr(out, "=A\"\\"));
    }
    CHECK_HOLDS(result_text("out/scores.csv"), "'=A");
    const char *feed = result_text("out/scores.prom");
    CHECK_HOLDS(feed, "# TYPE faultlab_drive_score gauge\n"
                      "faultlab_drive_score{detector=\"growth\",id=\"=A\\\"\\\\");
    CHECK_HOLDS(feed, "model=\"M1\"} 3\n# HELP");
    CHECK_HOLDS(feed, "id=\"young\",model=\"M1\",state=\"unknown\"} 1\n");
    CHECK_HOLDS(feed, "id=\"young\",model=\"M1\"} 1710201600\n");

    g_autoptr(JsonNode) root = json_from_string(result_text("out/scores.json"), NULL);
    REQUIRE(root && !strchr(result_text("out/scores.json"), '\033'));
    JsonArray *drives = json_object_get_array_member(json_node_get_object(root), "drives");
    REQUIRE(json_array_get_length(drives) == 2);
    JsonObject *first = json_array_get_object_element(drives, 0);
    CHECK(g_str_has_prefix(json_object_get_string_member(first, "id"), "=A\"\\"));
    CHECK_TEXT(json_object_get_string_member(first, "state"), "flagged");
    CHECK_EQUAL(json_object_get_double_member(first, "score"), 3);
    CHECK(json_object_get_null_member(json_array_get_object_element(drives, 1), "score"));
}

/* Every fifth drive fails within its first 30 days. A third are of a make without attribute 188. */
static void
write_study(const char *header, const char *detectors)
{
    g_autoptr(GString) csv = g_string_new(header);
    FlRandom random = {1};
    for (int drive = 0; drive < 300; drive++) {
        const bool fails = drive % 5 == 0;
        const int n_days = fails ? 20 + drive % 9 : 40;
        size_t errors = fl_random_below(&random, 3);
        for (int day = 1; day <= n_days; day++) {
            char date[FL_DATE_SIZE];
            fl_date_format(19000 + day, date);
            errors += fails && day > n_days - 8 ? fl_random_below(&random, 9) : 0;
            if (day == n_days || fl_random_below(&random, 12))
                g_string_append_printf(csv, "%s,D%d,M%d,%d,%zu,%d,%s\n", date, drive, drive % 3,
                                       fails && day == n_days, errors, 24 * (drive + day),
                                       drive % 3 ? "0" : "");
        }
    }
    test_write("train.csv", csv->str);
    test_write("study.cfg",
               test_keep(g_strdup_printf("world = { type = \"drives\"; files = \"train.csv\"; };\n"
                                         "detectors = { %s };\n",
                                         detectors)));
}

static double
highest_score(const char *scores, const char *id)
{
    g_autofree char *start = g_strdup_printf("\n%s,", id);
    double highest = -HUGE_VAL;
    for (const char *line = scores; (line = strstr(line, start));) {
        line = strchr(line + strlen(start), ',') + 1;
        if (*line != '\n')
            highest = fmax(highest, g_ascii_strtod(line, NULL));
    }
    return highest;
}

static size_t
column_of(GStrv header, const char *name)
{
    size_t column = 0;
    while (header[column] && !g_str_equal(header[column], name))
        column++;
    REQUIRE(header[column]);
    return column;
}

/* The horizon covers a failed drive's life, so its event has the highest of all its scores. */
static void
check_against_events(const char *detector)
{
    SUCCEED("faultlab score out/models/%s.model train.csv --out out", detector);
    const char *scores = result_text("out/scores.csv");
    g_auto(GStrv) lines = g_strsplit(result_text("out/events.csv"), "\n", 0);
    g_auto(GStrv) header = g_strsplit(lines[0], ",", 0);
    size_t n_events = 0;
    for (char **line = lines + 1; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", 0);
        if (!g_str_equal(cells[column_of(header, "detector")], detector))
            continue;
        const double expected = g_ascii_strtod(cells[column_of(header, "score")], NULL);
        CHECK_NEAR(highest_score(scores, cells[column_of(header, "id")]), expected,
                   1e-5 * fabs(expected));
        n_events++;
    }
    CHECK(n_events >= 5);
}

TEST(the_training_files_score_as_the_study_saw_them_and_its_results_stay)
{
    write_study(HEADER, "random = {}; threshold = {};"
                        "logistic = { type = \"pipeline\"; learner = \"logistic\";"
                        "stages = (\"log\", \"differences\"); };");
    SUCCEED("faultlab run study.cfg --set evaluation.horizon=30d --out out -q && cp -R out before");
    check_against_events("random");
    check_against_events("threshold");
    check_against_events("logistic");
    CHECK_TEXT(SUCCEED("diff -r -x .faultlab before out; true"), "Only in out: scores.csv\n");
}

TEST(the_baseline_does_not_stop_a_study_of_data_without_error_counts)
{
    write_study("date,serial_number,model,failure,wobble,age,hum\n",
                "threshold = {}; tree = { type = \"pipeline\"; learner = \"tree\"; };");
    SUCCEED("faultlab run study.cfg --set evaluation.horizon=7d --out out");
    CHECK_EQUAL(summary_cell("out", "threshold", "recall", "value"), 0);
    CHECK_HOLDS(SUCCEED("faultlab score out/models/tree.model train.csv"), "60 failed");
    CHECK_HOLDS(run_shell("faultlab score out/models/threshold.model train.csv").err,
                "no error count");
}

TEST(models_of_control_studies_are_not_passed_off_as_sound)
{
    write_study(HEADER, "threshold = {};");
    SUCCEED("faultlab run study.cfg --set evaluation.horizon=7d --set evaluation.split=row -o a");
    Outcome outcome = run_shell("faultlab score a/models/threshold-leaky.model train.csv");
    CHECK_EQUAL(outcome.status, 0);
    CHECK_HOLDS(outcome.err, "leaky study");
    SUCCEED("faultlab run study.cfg --set evaluation.horizon=7d --set evaluation.noise=true -o b");
    outcome = run_shell("faultlab score b/models/threshold-noise.model train.csv");
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, "noise control");
}
