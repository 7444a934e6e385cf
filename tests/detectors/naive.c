#include "tests/detectors/source.h"
#include "tests/harness.h"

enum {
    PERIOD = 21600 /* four rows a day */
};

static double
forecast(const char *settings, const double *values, size_t n_rows, FlTime rows_ahead)
{
    g_autoptr(FlSchema) schema = fl_host_schema(PERIOD);
    g_autoptr(FlOptions) options = source_options(settings);
    g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
    REQUIRE(detector);
    FlForecast made;
    fl_detector_forecast(detector, &(FlSeries){0, PERIOD, n_rows, 1, .values = values}, n_rows - 1,
                         rows_ahead * PERIOD, &made);
    CHECK(isnan(made.low) && isnan(made.high));
    return made.value;
}

TEST(naive_forecasts_repeat_the_latest_known_season)
{
    double values[40];
    for (size_t row = 0; row < G_N_ELEMENTS(values); row++)
        values[row] = row == 0 || row == 37 ? (double)NAN : (double)row;
    const struct {
        const char *settings;
        size_t n_rows;
        FlTime rows_ahead;
        double expected;
    } cases[] = {
        {"type = \"last_value\";", 40, 9, 39},
        {"type = \"last_value\";", 38, 1, 36},
        {"type = \"seasonal\";", 40, 1, 36},
        {"type = \"seasonal\";", 40, 4, 39},
        {"type = \"seasonal\";", 40, 5, 36},
        {"type = \"seasonal\";", 40, 2, 33},
        {"type = \"seasonal\";", 4, 1, 3},
        {"type = \"seasonal\"; season = \"12h\";", 40, 1, 38},
        {"type = \"weekly\";", 40, 1, 12},
        {"type = \"weekly\";", 20, 1, 19},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_EQUAL(forecast(cases[i].settings, values, cases[i].n_rows, cases[i].rows_ahead),
                    cases[i].expected);
    CHECK(isnan(forecast("type = \"seasonal\";", values, 1, 1)));
}

TEST(a_season_must_be_whole_rows)
{
    const char *cases[][2] = {{"type = \"seasonal\"; season = \"7h\";", "whole number of rows"},
                              {"type = \"weekly\"; season = \"often\";", "often"}};
    g_autoptr(FlSchema) schema = fl_host_schema(PERIOD);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(FlOptions) options = source_options(cases[i][0]);
        g_autoptr(GError) error = NULL;
        REQUIRE(!source_detector(options, schema, &error));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}
