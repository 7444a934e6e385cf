/* What a host asks of one drive, day by day: a level of its own, a weekly rhythm, busy and quiet
 * spells, and now and then another job. */
#ifndef FL_TRAFFIC_DRIVE_LOAD_H
#define FL_TRAFFIC_DRIVE_LOAD_H

#include "core/random.h"

typedef struct {
    double writes_gb, reads_gb; /* in a day */
} FlDriveTraffic;

typedef struct {
    FlRandom random;
    FlDriveTraffic mean; /* in the long run */
    double weekend_dip;  /* the share of its work that rests on two days in seven */
    double job, spell;   /* factors around 1 */
} FlDriveLoad;

/* The load of one drive in a fleet whose median drive has `median`. */
FlDriveLoad
fl_drive_load(FlDriveTraffic median, uint64_t seed);

/* The traffic of `day` as a multiple of the mean; never negative. Ask for days in order. */
double
fl_drive_load_next(FlDriveLoad *load, uint64_t day);

#endif
