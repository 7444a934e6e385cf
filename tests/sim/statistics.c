#include "tests/sim/fixture.h"

TEST(a_lone_packet_takes_the_zero_load_latency)
{
    /* The formula needs a buffer that covers the credit loop or the packet. */
    const struct {
        int destination, links, buffer_flits, packet_flits, extra_cycles;
    } cases[] = {{0, 0, 5, 5, 0},   {1, 1, 1, 1, 0},        {64, 1, 5, 12, 0},
                 {67, 4, 8, 64, 0}, {4095, 126, 64, 64, 0}, {67, 4, 4, 5, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *trace = test_keep(
            g_strdup_printf("created,src,dst\n9007199254740992,0,%d\n", cases[i].destination));
        g_auto(TestWorld) world =
            test_world(&test_alone,
                       "width = 64; height = 64; buffer = %d;"
                       "traffic = { pattern = \"trace\"; file = \"%s\"; packet_flits = %d; };",
                       cases[i].buffer_flits, test_write("t.csv", trace), cases[i].packet_flits);
        g_autoptr(GArray) statistics = test_world_measure(&world, NULL);
        CHECK_EQUAL(test_statistic(statistics, "packet_latency"),
                    5 * cases[i].links + cases[i].packet_flits + 6 + cases[i].extra_cycles);
        CHECK_EQUAL(test_statistic(statistics, "links_exercised"), cases[i].links);
        CHECK_EQUAL(test_statistic(statistics, "saturated"), 0);
    }
}

TEST(transpose_exercises_half_of_the_links)
{
    const char *const patterns[] = {"transpose", "uniform"};
    for (size_t i = 0; i < 2; i++) {
        g_auto(TestWorld) world =
            test_world(&test_alone, "warmup = 500; cycles = 3000; traffic = { pattern = \"%s\"; };",
                       patterns[i]);
        g_autoptr(GArray) statistics = test_world_measure(&world, NULL);
        CHECK_EQUAL(test_statistic(statistics, "links_exercised"), 112 * (i + 1));
    }
}

TEST(an_idle_network_has_no_latency_and_is_not_saturated)
{
    g_auto(TestWorld) world =
        test_world(&test_alone, "cycles = 1000000000000L; traffic = { rate = 0; };");
    g_autoptr(GArray) statistics = test_world_measure(&world, NULL);
    CHECK(isnan(test_statistic(statistics, "packet_latency")));
    CHECK_EQUAL(test_statistic(statistics, "accepted_rate"), 0);
    CHECK_EQUAL(test_statistic(statistics, "saturated"), 0);
}

TEST(the_packets_of_a_synthetic_run_replay_to_themselves)
{
    const char *shape = "width = 11; height = 7; vcs = 3; buffer = 2; warmup = 100; cycles = 600;";
    const char *const rates[] = {"0.05", "0.6"};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_auto(TestWorld) synthetic =
            test_world(&test_alone, "%s traffic = { rate = %s; };", shape, rates[i]);
        g_array_unref(test_world_measure(&synthetic, test_path("first.csv")));
        g_auto(TestWorld) replay =
            test_world(&test_alone, "%s traffic = { pattern = \"trace\"; file = \"%s\"; };", shape,
                       test_path("first.csv"));
        g_array_unref(test_world_measure(&replay, test_path("second.csv")));
        CHECK(g_str_equal(test_read(test_path("first.csv")), test_read(test_path("second.csv"))));
    }
}
