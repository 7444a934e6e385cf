#include "plots/plots.h"

#include <glib/gstdio.h>

#include "tests/harness.h"

static const char *const pictures[] = {"roc", "pr", "delay", "delays"};

/* Each table's header, then its rows, without the leading cells. */
typedef const char *Tables[5];

static const Tables typical = {
    "metric,value|auc,0.875|recall,0.75|precision,1|fp,0|tn,4|false_alarm_rate,0|delay_mean,40|"
    "threshold,inf",
    "false_positive_rate,true_positive_rate|0,0|0,0.75|1,1",
    "recall,precision|0.75,1|1,0.5",
    "false_alarm_rate,recall,delay_mean|0,0.75,40|2083.33,1,20",
    "caught,delay|1,30|1,60|0,|1,30",
};

/* `leading` holds the leading cells: those of the header, then those of each detector. */
static void
write_results(const Tables tables, const char *const *leading)
{
    static const char *const files[] = {"summary.csv", "roc.csv", "pr.csv", "delay.csv",
                                        "events.csv"};
    for (size_t file = 0; file < G_N_ELEMENTS(files); file++) {
        g_auto(GStrv) rows = g_strsplit(tables[file], "|", -1);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%s,%s\n", leading[0], rows[0]);
        for (size_t i = 1; leading[i]; i++)
            for (size_t row = 1; rows[row]; row++)
                g_string_append_printf(text, "%s,%s\n", leading[i], rows[row]);
        test_write(files[file], text->str);
    }
    test_write("units.csv", "quantity,unit\ntime,days\nfalse_alarm_rate,per year\n");
}

/* `said` gets the notes or the error. Where `programs` is given, gnuplot is sought only there. */
static FlPlotsOutcome
draw(const char *programs, const char **said)
{
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", programs ? programs : usual, TRUE);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    const FlPlotsOutcome outcome = fl_plots_draw(test_path(""), test_path("plots"), notes, &error);
    g_setenv("PATH", usual, TRUE);
    g_ptr_array_add(notes, NULL);
    *said = test_keep(error ? g_strdup(error->message) : g_strjoinv("\n", (char **)notes->pdata));
    return outcome;
}

static const char *
plot_path(const char *folder, const char *name, const char *extension)
{
    return test_path(test_keep(g_strdup_printf("plots/%s/%s.%s", folder, name, extension)));
}

static void
check_drawn(const char *folder)
{
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_TEXT(said, "");
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        CHECK_HOLDS(test_read(plot_path(folder, pictures[i], "svg")), "</svg>");
        CHECK(g_str_has_prefix(test_read(plot_path(folder, pictures[i], "png")), "\x89PNG"));
    }
}

TEST(pictures_show_areas_units_operating_points_and_misses)
{
    write_results(typical, (const char *[]){"detector", "smart_5_raw", NULL});
    check_drawn("");
    CHECK_HOLDS(test_read(plot_path("", "roc", "svg")), "smart_5_raw (AUC 0.875)");
    CHECK_HOLDS(test_read(plot_path("", "roc", "gp")), "$marker_1_1 << END\n0 0.75\nEND");
    CHECK_HOLDS(test_read(plot_path("", "pr", "gp")), "END\n0 1\n0.75 1\n0.75 0.5\n1 0.5\nEND");
    CHECK_HOLDS(test_read(plot_path("", "delay", "svg")), "false alarms (per year)");
    CHECK_HOLDS(test_read(plot_path("", "delays", "svg")), "(1 of 4 missed)");
    CHECK_HOLDS(test_read(plot_path("", "delays", "svg")), "delay (days)");
    CHECK_HOLDS(test_read(plot_path("", "delays", "gp")), "0 0\n30 0\n30 0.5\n60 0.5\n60 0.75\n");
}

TEST(no_faults_and_no_catches_still_draw)
{
    const Tables healthy = {"metric,value|auc,|fp,0|tn,4|false_alarm_rate,0",
                            "false_positive_rate,true_positive_rate|0,|1,", "recall,precision",
                            "false_alarm_rate,recall,delay_mean|0,,", "caught,delay"};
    write_results(healthy, (const char *[]){"detector", "a", NULL});
    check_drawn("");
    CHECK_HOLDS(test_read(plot_path("", "delays", "svg")), "there were no faults");
    const Tables blind = {"metric,value|recall,0|false_alarm_rate,0", typical[1], healthy[2],
                          "false_alarm_rate,recall,delay_mean|0,0,", "caught,delay|0,"};
    write_results(blind, (const char *[]){"detector", "a", NULL});
    check_drawn("");
    CHECK_HOLDS(test_read(plot_path("", "delay", "svg")), "no fault was caught");
}

TEST(users_text_stays_text)
{
    write_results(typical, (const char *[]){"key,detector", "\"'`echo 1`\n`echo 2`'\",a\\",
                                            "\"'`echo 1`\n`echo 2`'\",'x' @y #{z}^2 <b>&",
                                            "\"'`echo 1`\n`echo 2`'\",\"\"\"`echo 3`\"\" \xff\"",
                                            "\"'`echo 1`\n`echo 2`'\",b\\'`echo 4`''", NULL});
    check_drawn("point-1");
    const char *svg = test_read(plot_path("point-1", "delay", "svg"));
    CHECK_HOLDS(svg, ">key = '`echo 1` `echo 2`'<");
    CHECK_HOLDS(svg, ">a\\<");
    CHECK_HOLDS(svg, ">'x' @y #{z}^2 &lt;b>&amp;<");
    CHECK_HOLDS(svg, "\"`echo 3`\"");
    CHECK_HOLDS(svg, ">b\\'`echo 4`''<");
    CHECK(g_utf8_validate(svg, -1, NULL));
}

static void
write_fleet(const char *const *leading)
{
    const Tables fleet = {
        "metric,value,low,high|auc,0.8,,|recall,0.75,0.3,0.95|precision,,,|"
        "false_alarm_rate,1.5,,|stretch_false_positive_rate,0.125,,|fp,3,,|tn,197,,",
        typical[1], typical[2], "false_alarm_rate,recall,lead_median|0,0.5,2|1.5,0.75,9",
        "caught,lead|1,9|1,2|0,|1,9"};
    write_results(fleet, leading);
    test_write("units.csv", "quantity,unit\ntime,days\nfalse_alarm_rate,percent\ntask,predict\n");
}

static const char *
svg_of(const char *name)
{
    return test_read(plot_path("", name, "svg"));
}

TEST(a_fleet_has_pictures_of_its_own)
{
    write_fleet((const char *[]){"detector", "'`echo 1`' @x_2", NULL});
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    const char *const names[] = {"roc", "pr", "recall", "lead", "comparison"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        CHECK_HOLDS(svg_of(names[i]), ">'`echo 1`' @x_2");
        CHECK(!g_regex_match_simple("\\bfaults?\\b|cycle|delay", svg_of(names[i]), 0, 0));
    }
    CHECK_HOLDS(test_read(plot_path("", "roc", "gp")), "$marker_1_1 << END\n0.125 0.75\nEND");
    CHECK_HOLDS(test_read(plot_path("", "lead", "gp")), "\n9 0\n9 0.5\n2 0.5\n2 0.75\n0 0.75\nEND");
    CHECK_HOLDS(svg_of("lead"), "(1 of 4 missed)");
    CHECK_HOLDS(test_read(plot_path("", "comparison", "gp")), "$bars_1 << END\n1 0 0 0 –\n");
    CHECK_HOLDS(test_read(plot_path("", "comparison", "gp")),
                "$bars_2 << END\n1 0.75 0.3 0.95 0.75\n");
    CHECK_HOLDS(svg_of("comparison"), ">1.50%<");
    CHECK(!g_file_test(plot_path("", "loss", "gp"), G_FILE_TEST_EXISTS));
}

TEST(among_many_detectors_curves_show_the_best_and_the_baselines)
{
    const char *leading[12] = {"detector", "random-leaky", "threshold"};
    g_autoptr(GString) summary =
        g_string_new("detector,metric,value\nrandom-leaky,auc,0.5\nthreshold,auc,\n");
    for (int i = 1; i <= 8; i++) {
        leading[i + 2] = test_keep(g_strdup_printf("learner_%d", i));
        g_string_append_printf(summary, "learner_%d,auc,0.6%d\n", i, i);
    }
    write_fleet(leading);
    test_write("summary.csv", summary->str);
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_HOLDS(svg_of("pr"), "only the best 5 of 10 detectors by AUC, and the baselines");
    for (int i = 1; i <= 10; i++) {
        CHECK_EQUAL(strstr(svg_of("pr"), leading[i]) != NULL, i <= 2 || i > 5);
        CHECK_HOLDS(svg_of("comparison"), leading[i]);
    }
}

TEST(losses_are_drawn_by_part)
{
    write_results(typical, (const char *[]){"detector", "ann", NULL});
    test_write("training.csv", "detector,part,quantity,item,step,value\n"
                               "ann,region 2/mlp,loss,,1,0.5\nann,region 2/mlp,held_out_loss,,1,0\n"
                               "ann,ranking,rank,x,0,3\nann,region 2/mlp,loss,,2,0.25\n");
    check_drawn("");
    CHECK_HOLDS(svg_of("loss"), "ann (region 2/mlp)");
    CHECK_HOLDS(svg_of("loss"), "no loss above 0");
    CHECK(!strstr(svg_of("loss"), "ranking"));
    CHECK_HOLDS(test_read(plot_path("", "loss", "gp")), "$line_1_1 << END\n1 0.5\n2 0.25\nEND");
}

TEST(each_point_of_a_sweep_gets_its_folder)
{
    write_results(typical, (const char *[]){"x,y,detector", "1,a,d", "1,b,d", NULL});
    check_drawn("point-2");
    CHECK_HOLDS(test_read(plot_path("point-2", "pr", "svg")), "x = 1, y = b");
}

TEST(without_gnuplot_the_first_twenty_points_get_scripts)
{
    const char *leading[23] = {"x,detector"};
    for (int i = 1; i <= 21; i++)
        leading[i] = test_keep(g_strdup_printf("%d,d", i));
    write_results(typical, leading);
    const char *said;
    CHECK_EQUAL(draw(test_path("bin"), &said), FL_PLOTS_SCRIPTS_ONLY);
    CHECK_HOLDS(said, "gnuplot is not installed");
    CHECK_HOLDS(said, "first 20 of the sweep's 21 points");
    CHECK_HOLDS(test_read(plot_path("point-20", "roc", "gp")), "x = 20");
    CHECK(!g_file_test(test_path("plots/point-21"), G_FILE_TEST_EXISTS));
}

TEST(a_failing_gnuplot_is_quoted)
{
    write_results(typical, (const char *[]){"detector", "d", NULL});
    g_chmod(test_write("bin/gnuplot", "#!/bin/sh\necho set; echo no terminal >&2; exit 1\n"), 0700);
    const char *said;
    CHECK_EQUAL(draw(test_path("bin"), &said), FL_PLOTS_SCRIPTS_ONLY);
    CHECK_HOLDS(said, "gnuplot failed: no terminal;");
}

TEST(damaged_results_name_the_file_and_line)
{
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_FAILED);
    CHECK_HOLDS(said, "summary.csv");
    write_results(typical, (const char *[]){"detector", "d", NULL});
    test_write("pr.csv", "detector,recall,precision\nd,1,1\nd,high,1\n");
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_FAILED);
    CHECK_HOLDS(said, "pr.csv:3");
    test_write("pr.csv", "detector,recall,precision\nother,1,1\n");
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_FAILED);
    CHECK_HOLDS(said, "no detector \"other\"");
    test_write("summary.csv", "detector,metric,value\n,packet_latency,30\n");
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_HOLDS(said, "no detector");
}

static const char *
script_of(const char *name)
{
    return test_read(plot_path("", name, "gp"));
}

static void
write_host_units(void)
{
    test_write("units.csv", "quantity,unit\ntime,seconds\nfalse_alarm_rate,per host-month\n"
                            "task,forecast\n");
}

TEST(forecasts_of_all_horizons_share_their_pictures)
{
    write_host_units();
    test_write("summary.csv", "horizon,detector,metric,value,low,high\n"
                              "1d,last_value,mae,4,3,5\n1d,seasonal,mae,2,,\n1d,random,auc,0.5,,\n"
                              "1h,last_value,mae,1,0.5,2\n1h,seasonal,mae,3,,\n");
    test_write("forecasts.csv", "horizon,detector,id,origin,time,actual,forecast,low,high\n"
                                "1d,last_value,other,0,1728000000,1,77,,\n"
                                "1d,seasonal,'`echo 1`',0,1728000000,10,11,9,12\n"
                                "1d,seasonal,'`echo 1`',0,1728021600,20,21,19,22\n"
                                "1d,seasonal,'`echo 1`',0,1728172800,30,31,29,32\n"
                                "1d,seasonal,other,0,1728000000,1,77,,\n");
    g_autoptr(GString) ranks = g_string_new("horizon,detector,part,quantity,item,step,value\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(ranks, "1d,seasonal,rfe,rank,feature_%d,0,%d\n", i, 40 - i);
    test_write("training.csv", ranks->str);
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_HOLDS(script_of("forecast"), "$line_1_2 << END\n0 11\n0.25 21\n\n2 31\nEND");
    CHECK_HOLDS(script_of("forecast"), "$span_1_2 << END\n0 9 12\n0.25 19 22\n\n2 29 32\nEND");
    CHECK_HOLDS(svg_of("forecast"), "its forecast: '`echo 1`'<");
    CHECK_HOLDS(svg_of("forecast"), ">Oct 05 12h<");
    CHECK_HOLDS(svg_of("forecast"), ">seasonal, 1d ahead<");
    CHECK_HOLDS(script_of("error"), "$span_1_1 << END\n0.975 0.5 2\n1.975 3 5\nEND");
    CHECK(!strstr(svg_of("error"), "random"));
    CHECK_HOLDS(script_of("ranking"), "name_1 = 'feature_39'");
    CHECK_HOLDS(script_of("ranking"), "END\n1 1 1 1 1\n2 0.975 0.975 0.975 2\n");
    CHECK_HOLDS(svg_of("ranking"), "the best 25 of 40 features");
    CHECK(!g_file_test(plot_path("", "roc-1d", "gp"), G_FILE_TEST_EXISTS));

    test_write("summary.csv", "horizon,detector,metric,value\nsoon,last_value,mae,4\n");
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_FAILED);
    CHECK_HOLDS(said, "summary.csv:2");
}

TEST(each_horizon_has_its_alarms_in_hours_or_days)
{
    const Tables hosts = {"metric,value|recall,0.5|false_alarm_rate,1|lead_median,43200",
                          typical[1], typical[2], "false_alarm_rate,recall,lead_median|1,0.5,43200",
                          "caught,lead|1,43200|0,"};
    write_results(hosts,
                  (const char *[]){"x,horizon,detector", "a,1d,d", "b,1d,d", "b,1 week,d", NULL});
    write_host_units();
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_HOLDS(script_of("point-2/recall-1d"),
                "$line_1_1 << END\n1 12\nEND\n$marker_1_1 << END\n1 12\n");
    CHECK_HOLDS(script_of("point-2/lead-1_week"), "END\n0.5 0\n0.5 0.5\n0 0.5\nEND");
    CHECK_HOLDS(svg_of("point-2/lead-1_week"), "lead time (days)");
    CHECK_HOLDS(svg_of("point-1/roc-1d"), "x = a, horizon = 1d");
    CHECK(!g_regex_match_simple("drive|cycle|seconds", svg_of("point-1/recall-1d"), 0, 0));
}

TEST(a_long_forecast_is_drawn_as_means)
{
    write_host_units();
    test_write("summary.csv", "horizon,detector,metric,value\n1h,best,mae,1\n1h,forecast,mae,2\n");
    g_autoptr(GString) rows = g_string_new("horizon,detector,id,time,actual,forecast,low,high\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(rows, "1h,forecast,web,%d,%d,7,,\n", 1200 * i, 10 * (i % 3));
    test_write("forecasts.csv", rows->str);
    const char *said;
    CHECK_EQUAL(draw(NULL, &said), FL_PLOTS_DRAWN);
    CHECK_HOLDS(svg_of("forecast"), "in 1-hour means");
    CHECK_HOLDS(script_of("forecast"), "$line_2_1 << END\n0.0138889 10\n0.0555556 10\n");
    CHECK(!strstr(script_of("forecast"), "band"));
}
