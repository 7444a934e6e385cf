#include "traffic/workload.h"

#include "tests/harness.h"

TEST(uniform_sources_toss_a_coin_in_every_cycle)
{
    const double packets = 100000;
    const double chance = 0.6 / 3;
    g_autoptr(FlWorkload) workload = fl_workload_new_synthetic(FL_PATTERN_UNIFORM, 4, 2, 0.6, 3);
    FlCursor cursor = fl_workload_first(workload, 5, 1);
    double received[8] = {0};
    double back_to_back = 0;
    for (int i = 0; i < packets; i++) {
        const int64_t before = cursor.created;
        fl_workload_advance(workload, &cursor);
        REQUIRE(cursor.created > before && cursor.destination < 8 && cursor.flits == 3);
        back_to_back += cursor.created == before + 1;
        received[cursor.destination]++;
    }
    CHECK_NEAR(packets / (double)cursor.created, chance, 0.003);
    CHECK_NEAR(back_to_back / packets, chance, 0.005);
    for (size_t node = 0; node < 8; node++)
        CHECK_NEAR(received[node] / packets, 1.0 / 8, 0.005);
}

TEST(the_extreme_rates_send_never_and_always)
{
    g_autoptr(FlWorkload) idle = fl_workload_new_synthetic(FL_PATTERN_UNIFORM, 2, 2, 0, 1);
    CHECK(fl_workload_first(idle, 0, 1).created == FL_NEVER);
    g_autoptr(FlWorkload) full = fl_workload_new_synthetic(FL_PATTERN_BITCOMP, 2, 2, 1, 1);
    FlCursor cursor = fl_workload_first(full, 1, 1);
    for (int64_t cycle = 0; cycle < 1000; cycle++, fl_workload_advance(full, &cursor))
        REQUIRE(cursor.created == cycle && cursor.destination == 2);
}
