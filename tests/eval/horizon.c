#include "core/duration.h"
#include "eval/protocol.h"
#include "tests/harness.h"

TEST(durations_read_as_people_write_them)
{
    const struct {
        const char *text;
        int seconds;
    } cases[] = {{"30d", 2592000},       {"1h", 3600}, {"2 weeks", 1209600}, {"90min", 5400},
                 {" 1.5 Days ", 129600}, {"15s", 15},  {"0.1h", 360}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t seconds = 0;
        CHECK(fl_duration_parse(cases[i].text, &seconds, NULL));
        CHECK_EQUAL(seconds, cases[i].seconds);
    }
}

TEST(a_bad_horizon_names_its_cause)
{
    const char *const cases[][2] = {
        {"\"30\"", "has no unit; add s, min, h, d or w, as in \"30d\""},
        {"\"1m\"", "unknown unit \"m\""},
        {"\"1d12h\"", "write one number"},
        {"\"soon\"", "is no duration"},
        {"\"\"", "is no duration"},
        {"\"1.2.3d\"", "is no duration"},
        {"\"0d\"", "not between"},
        {"\"-3d\"", "not between"},
        {"\"99999999999999999999d\"", "not between"},
        {"\"1.5s\"", "no whole number of seconds"},
        {"\"36h\"", "no whole number of days; try \"2d\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("horizon = %s;", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(FlOptions) options = fl_options_parse(fl_fleet_evaluation_options, text, &error);
        REQUIRE(!options || !fl_protocol_read_fleet(options, &(FlProtocol){0}, &error));
        CHECK_HOLDS(error->message, "horizon");
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}
