/* One drive as it is dealt: its place, its age, when it is watched, and its habits. Nothing here
 * knows whether it will fail. Times are days from the start of the study, with fractions. */
#ifndef FL_SIM_SSD_DRIVE_H
#define FL_SIM_SSD_DRIVE_H

#include "core/random_gsl.h"
#include "sim/ssd/model.h"

#define FL_SSD_YEAR_DAYS 365.0
#define FL_SSD_NODE_DRIVES 12
#define FL_SSD_RACK_DRIVES (32 * FL_SSD_NODE_DRIVES)

typedef struct {
    const FlSsdModel *model;
    uint64_t seed, node_seed, rack_seed; /* every stream derives from one of these */
    double born;                         /* when it was first switched on */
    double joins;                        /* a whole day */
    double leaves;                       /* the day after its last, if it lives; at most `days` */
    FlDriveLoad load;
    double celsius; /* in the long run */
} FlSsdDrive;

/* The drive at `position` among those of a model, which fill nodes and racks in order. */
FlSsdDrive
fl_ssd_drive(const FlSsdModel *model, double days, uint64_t seed, size_t position);

/* The share of its rated endurance that it uses up in an average day. */
double
fl_ssd_drive_wear_per_day(const FlSsdDrive *drive);

/* The wait for the next event of a Poisson process; infinite if `rate` is 0. */
double
fl_ssd_wait(const gsl_rng *rng, double rate);

#endif
