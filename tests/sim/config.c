#include "core/error.h"
#include "tests/sim/fixture.h"

static void
check_refused(const FlWorldContext *context, const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_noc_world.module.options, text, &error);
    REQUIRE_OK(options, error);
    REQUIRE(!fl_noc_world.create(options, context, &error));
    CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    CHECK_HOLDS(error->message, message);
}

/* "1, 2, 3" up to `count`, each with a suffix. */
static const char *
numbers(int count, const char *suffix)
{
    GString *text = g_string_new("");
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "%s%d%s", i > 1 ? ", " : "", i, suffix);
    return test_keep(g_string_free(text, FALSE));
}

TEST(options_that_do_not_fit_together_are_explained)
{
    const char *const cases[][2] = {
        {"traffic = { pattern = \"trace\"; };", "traffic.pattern: a trace needs a file; add"},
        {"traffic = { pattern = [\"uniform\", \"trace\"]; };", "cannot be one of several patterns"},
        {"traffic = { file = \"" DATA_DIR "averages.csv\"; };", "file: only a trace reads a file"},
        {"width = 4; traffic = { pattern = \"transpose\"; };", "needs a square mesh, not 4x8"},
        {"width = 6; traffic = { pattern = \"bitrev\"; };", "powers of two, not 6x8"},
        {"height = 3; traffic = { pattern = \"shuffle\"; };", "powers of two, not 8x3"},
        {"traffic = { pattern = [\"uniform\", \"random\"]; };", "uniform at rate 0.1 is listed"},
        {"\ncycles = 100000;", ":2: cycles: 100000 cycles include the warm-up of 100000"},
        {"cycles = 1e11;", "samples to judge"},
        {"cycles = 100559;", "559 cycles follow the warm-up, but a deadline and a sample take 560"},
        {"faults = { links = [\"7>8\"]; };", "faults.links: \"7>8\" is no link of a 8x8 mesh"},
        {"faults = { links = [\"\"]; };", "as in \"0>1\" or \"0>8\""},
        {"faults = { times = [99921]; };", "faults.times: 99921 is too late"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused(&test_study, cases[i][0], cases[i][1]);
}

TEST(a_trace_too_short_for_a_study_is_refused)
{
    g_autofree char *text = g_strdup_printf("traffic = { pattern = \"trace\"; file = \"%s\"; };",
                                            test_write("t.csv", "created,src,dst\n99,0,1\n"));
    check_refused(&test_study, text, "into 24 slices of at least 560 cycles, but it lasts 100");
}

TEST(work_past_a_limit_is_refused)
{
    g_autofree char *loads = g_strdup_printf("traffic = { rate = [%s]; };", numbers(1001, "e-4"));
    check_refused(&test_study, loads, "over 1000 pairs of pattern and rate");
    g_autofree char *faults =
        g_strdup_printf("width = 64; height = 64; faults = { times = [%s]; };", numbers(700, ""));
    check_refused(&test_study, faults, "the campaign has over 10000000 faults");
    check_refused(&(FlWorldContext){.task = {.deadline = 200000}}, "sampling_period = 1;",
                  "sampling_period: one fault's 200008 samples would take over 1 GB");
    check_refused(&(FlWorldContext){.task = test_alone.task, .logs_packets = true},
                  "cycles = 100000000;", "would create 128000000 packets and --packets lists");
}
