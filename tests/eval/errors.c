#include "eval/errors.h"

#include "tests/eval/fixture.h"

enum {
    HOUR = 3600,
    DAY = 24, /* in rows */
    MOST_ROWS = 40 * DAY
};

static FlErrors *
new_errors(FlTime hours)
{
    return fl_errors_new(
        &(FlProtocol){.task = {FL_TASK_FORECAST, .horizon = hours * HOUR}, .resamples = 200});
}

static FlSeries
hourly(const double *values, size_t n_rows)
{
    return (FlSeries){1700000000, HOUR, n_rows, 1, .values = values};
}

static double
value_of(const GArray *metrics, const char *name)
{
    return metric_named(metrics, name).value;
}

TEST(errors_match_a_worked_example_with_a_gap_and_an_unknown_forecast)
{
    const double values[] = {0, 10, 12, NAN, 20, 26, 30, 22};
    const FlForecast forecasts[] = {{13, 12, 14}, {1, 0, 2},      {1, 0, 2}, {23, 21, 25},
                                    {NAN, 0, 0},  {24, NAN, NAN}, {1, 0, 2}};
    const FlSeries series = hourly(values, G_N_ELEMENTS(values));
    g_autoptr(FlErrors) group = new_errors(1);
    g_autoptr(FlErrors) errors = new_errors(1);
    fl_errors_add(group, "web", &series, 1, forecasts);
    fl_errors_add(group, "too short", &series, 7, forecasts);
    fl_errors_append(errors, group);
    g_clear_pointer(&group, fl_errors_free);
    CHECK_EQUAL(fl_errors_count(errors), 4);

    /* Actual 12, 26, 22; off by 1, 3, 2; the last value by 2, 6, 8. */
    g_autoptr(GArray) metrics = fl_errors_metrics(errors, 1);
    CHECK_NEAR(value_of(metrics, "mae"), 2, 1e-12);
    CHECK_NEAR(value_of(metrics, "rmse"), sqrt(14.0 / 3), 1e-12);
    CHECK_NEAR(value_of(metrics, "r2"), 1 - 14.0 / 104, 1e-12);
    CHECK_NEAR(value_of(metrics, "naive_mae"), 16.0 / 3, 1e-12);
    CHECK_NEAR(value_of(metrics, "skill"), 1 - 6.0 / 16, 1e-12);
    CHECK_EQUAL(value_of(metrics, "coverage"), 0.5);
    CHECK_EQUAL(value_of(metrics, "interval_width"), 3);
    CHECK_EQUAL(value_of(metrics, "unknown"), 1);
    CHECK(isnan(metric_named(metrics, "mae").low));

    g_autoptr(FlCsvWriter) writer = fl_csv_writer_open(test_path("f.csv"), NULL);
    fl_errors_write_header(writer, (const char *[]){"detector", NULL});
    fl_errors_write_rows(errors, writer, (const char *[]){"d", NULL});
    REQUIRE(fl_csv_writer_finish(writer, NULL));
    CHECK_TEXT(test_read(test_path("f.csv")), "detector,id,origin,time,actual,forecast,low,high\n"
                                              "d,web,1700003600,1700007200,12,13,12,14\n"
                                              "d,web,1700014400,1700018000,26,23,21,25\n"
                                              "d,web,1700021600,1700025200,22,24,,\n");
}

/* A host that is forecast, from its eighth day on, to stay at `level`. */
static void
add_host(FlErrors *errors, const double *values, size_t days, double level)
{
    FlForecast forecasts[MOST_ROWS];
    for (size_t row = 0; row < MOST_ROWS; row++)
        forecasts[row] = (FlForecast){level, NAN, NAN};
    const FlSeries series = hourly(values, days * DAY);
    fl_errors_add(errors, "host", &series, (size_t)7 * DAY, forecasts);
}

TEST(skill_is_against_the_best_season_and_knowing_each_level_earns_no_r2)
{
    const size_t seasons[] = {DAY, (size_t)7 * DAY};
    for (size_t i = 0; i < G_N_ELEMENTS(seasons); i++) {
        g_autoptr(FlErrors) errors = new_errors(1);
        for (int level = 10; level < 90; level += 40) {
            double values[MOST_ROWS];
            for (size_t row = 0; row < MOST_ROWS; row++)
                values[row] = level + 5 * sin(2 * G_PI * (double)row / (double)seasons[i]) +
                              1e-5 * (double)row;
            add_host(errors, values, 35, level);
        }
        g_autoptr(GArray) metrics = fl_errors_metrics(errors, 1);
        CHECK_NEAR(value_of(metrics, "naive_mae"), 1e-5 * (double)seasons[i], 1e-9);
        CHECK_NEAR(value_of(metrics, "r2"), 0, 1e-3);
    }
}

TEST(nothing_to_compare_with_gives_no_figure)
{
    g_autoptr(FlErrors) errors = new_errors(1);
    g_autoptr(GArray) of_nothing = fl_errors_metrics(errors, 1);
    CHECK(isnan(value_of(of_nothing, "mae")));
    double values[MOST_ROWS];
    for (size_t row = 0; row < MOST_ROWS; row++)
        values[row] = 33.1;
    add_host(errors, values, 20, 34.1);
    g_autoptr(GArray) metrics = fl_errors_metrics(errors, 1);
    CHECK_NEAR(value_of(metrics, "mae"), 1, 1e-9);
    CHECK(isnan(value_of(metrics, "r2")) && isnan(value_of(metrics, "skill")));
}

/* The errors are normal and last for `run` rows, so the true MAE is the root of 2 / pi. */
static double
share_covered(size_t n_hosts, size_t days, size_t run, FlTime horizon_hours)
{
    const int repeats = 150;
    FlRandom random = {5};
    double covered = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        g_autoptr(FlErrors) errors = new_errors(horizon_hours);
        for (size_t host = 0; host < n_hosts; host++) {
            double values[MOST_ROWS];
            for (size_t row = 0; row < days * DAY; row++)
                values[row] = row % run ? values[row - 1] : 50 + draw_normal(&random);
            add_host(errors, values, days, 50);
        }
        g_autoptr(GArray) metrics = fl_errors_metrics(errors, (uint64_t)repeat);
        const FlMetric mae = metric_named(metrics, "mae");
        covered += mae.low <= sqrt(2 / G_PI) && sqrt(2 / G_PI) <= mae.high;
    }
    return covered / repeats;
}

TEST(intervals_cover_the_true_error_by_hosts_and_by_blocks)
{
    CHECK_NEAR(share_covered(12, 15, MOST_ROWS, 1), 0.945, 0.045);
    CHECK_NEAR(share_covered(1, 27, 6, 1), 0.945, 0.045);
    CHECK_THAT(share_covered(1, 40, 6, (FlTime)7 * DAY) == 0, "three weeks give no interval");
}
