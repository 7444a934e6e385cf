/* The monitoring of one host: it repairs readings from those before, and merges them into rows. */
#ifndef FL_SIM_MEMORY_METER_H
#define FL_SIM_MEMORY_METER_H

#include "sim/memory/fleet.h"
#include "sim/memory/meminfo.h"

enum {
    FL_METER_REPAIR_READINGS = 4 /* how many a repair rests on, and how many in a row it mends */
};

/* Starts zeroed but for the first two members. */
typedef struct {
    const FlMemoryFleet *fleet;
    double *values; /* room for the fleet's rows, or NULL */
    size_t n_rows;
    size_t n_known_rows; /* those that are no gap */
    double used_sum;     /* of their targets */

    FlMeminfo recent[FL_METER_REPAIR_READINGS]; /* a ring */
    size_t n_recent;                            /* put there since the last long gap */
    size_t n_bad;                               /* in a row */
    FlMeminfo sum;                              /* of the open row */
    size_t n_summed;
    FlTime open_seconds;
} FlMemoryMeter;

/* Takes the next reading, or NULL for one that was missed. */
void
fl_memory_meter_take(FlMemoryMeter *meter, const FlMeminfo *reading);

/* Closes the open row, if there is one. */
void
fl_memory_meter_flush(FlMemoryMeter *meter);

#endif
