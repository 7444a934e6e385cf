#include "sim/memory/meter.h"
#include "tests/harness.h"

/* Checks the target of each row. In `used`, NaN is a missed reading; in `wanted`, a gap. */
static void
check_rows(FlTime period, const double *used, size_t n_readings, const double *wanted,
           size_t n_rows)
{
    const FlMemoryFleet fleet = {.period = period, .total_bytes = 100, .repairs = true};
    double values[16][FL_MEMINFO_CHANNELS];
    FlMemoryMeter meter = {&fleet, (double *)values};
    for (size_t i = 0; i < n_readings; i++) {
        const FlMeminfo reading = {{[FL_MEMINFO_AVAILABLE] = 100 - used[i]}};
        fl_memory_meter_take(&meter, isnan(used[i]) ? NULL : &reading);
    }
    fl_memory_meter_flush(&meter);
    REQUIRE(meter.n_rows == n_rows);
    for (size_t row = 0; row < n_rows; row++) {
        const double value = values[row][FL_HOST_TARGET];
        CHECK_THAT(isnan(wanted[row]) ? isnan(value) : fabs(value - wanted[row]) < 1e-9,
                   "row %zu is %g, not %g", row, value, wanted[row]);
    }
}

TEST(a_bad_reading_takes_the_mean_of_the_four_before)
{
    const double used[] = {NAN, 90, 10, 20, 30, 40, NAN, 200, 50, -100};
    const double wanted[] = {NAN, 90, 10, 20, 30, 40, 25, 28.75, 50, 35.9375};
    check_rows(15, used, G_N_ELEMENTS(used), wanted, G_N_ELEMENTS(wanted));
}

TEST(a_long_gap_stays_and_nothing_is_carried_across_it)
{
    const double used[] = {10, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, 70, NAN};
    const double wanted[] = {10, 10, 10, 10, 10, NAN, NAN, NAN, NAN, 70, 70};
    check_rows(15, used, G_N_ELEMENTS(used), wanted, G_N_ELEMENTS(wanted));
    check_rows(30, used, G_N_ELEMENTS(used), (const double[]){10, 10, 10, NAN, 70, 70}, 6);
}
