/* An ssd world, seen only through the world interface. */
#ifndef FL_TESTS_SIM_SSD_FIXTURE_H
#define FL_TESTS_SIM_SSD_FIXTURE_H

#include "sim/ssd/world.h"
#include "tests/harness.h"

typedef struct {
    FlOptions *options;
    void *world;
    const FlWorldLayout *layout;
} TestFleet;

/* A copy of an episode. */
typedef struct {
    char *id;
    FlSeries series;
    bool failed, censored;
    FlTicket ticket;
    FlTruth truth;
} TestDrive;

typedef struct {
    double failures, years, silent;
} TestTotals;

TestFleet
test_fleet(const char *settings, uint64_t seed);
void
test_fleet_clear(TestFleet *fleet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestFleet, test_fleet_clear)

/* The message that `settings` are refused with. The harness owns it. */
const char *
test_fleet_refusal(const char *settings);

/* The statistics of groups `first` up to `end`, asked for without rows. */
TestTotals
test_fleet_totals(const TestFleet *fleet, size_t first, size_t end);

/* The index of an attribute's raw channel, which must exist. */
size_t
test_fleet_raw(const TestFleet *fleet, unsigned id);

TestDrive
test_drive(const TestFleet *fleet, size_t group);
void
test_drive_clear(TestDrive *drive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestDrive, test_drive_clear)

static inline const double *
test_drive_last_row(const TestDrive *drive)
{
    return fl_series_row(&drive->series, drive->series.n_rows - 1);
}

#endif
