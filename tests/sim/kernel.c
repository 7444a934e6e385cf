#include "sim/kernel.h"

#include "core/random.h"
#include "tests/harness.h"

/* Subjects count up as events are scheduled, so they tell which came first. */
static bool
is_before(const FlEvent *a, const FlEvent *b)
{
    if (a->time != b->time)
        return a->time < b->time;
    return a->kind < b->kind || (a->kind == b->kind && a->subject < b->subject);
}

TEST(events_come_by_time_then_kind_then_scheduling)
{
    enum {
        EVENTS = 5000
    };
    g_auto(FlKernel) kernel = {0};
    FlRandom random = {1};
    uint32_t scheduled = 0;
    for (; scheduled < EVENTS / 2; scheduled++)
        fl_kernel_schedule(&kernel, (FlTime)fl_random_below(&random, 50),
                           (int)fl_random_below(&random, 3), scheduled);
    FlEvent last = {.time = -1};
    size_t taken = 0;
    for (FlEvent event; fl_kernel_next(&kernel, &event); last = event, taken++) {
        REQUIRE(is_before(&last, &event) && kernel.now == event.time);
        if (scheduled < EVENTS)
            fl_kernel_schedule(&kernel, kernel.now + (FlTime)fl_random_below(&random, 20),
                               event.kind, scheduled++);
    }
    CHECK_EQUAL(taken, EVENTS);
}
