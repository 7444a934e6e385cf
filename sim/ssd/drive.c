#include "sim/ssd/drive.h"

#include <math.h>

#define BURN_IN_DAYS 3.0
#define RACK_SPREAD_CELSIUS 5.0
#define SLOT_SPREAD_CELSIUS 4.0

double
fl_ssd_wait(const gsl_rng *rng, double rate)
{
    const double wait = gsl_ran_exponential(rng, 1);
    return rate > 0 ? wait / rate : HUGE_VAL;
}

FlSsdDrive
fl_ssd_drive(const FlSsdModel *model, double days, uint64_t seed, size_t position)
{
    FlSsdDrive drive = {.model = model,
                        .seed = fl_seed_derive(seed, "drive", position),
                        .node_seed = fl_seed_derive(seed, "node", position / FL_SSD_NODE_DRIVES),
                        .rack_seed = fl_seed_derive(seed, "rack", position / FL_SSD_RACK_DRIVES)};
    FlRandom random = {drive.seed}, rack = {drive.rack_seed};
    const gsl_rng rng = fl_random_as_gsl(&random);

    const double newcomers = model->joining_per_year * days / FL_SSD_YEAR_DAYS;
    if (fl_random_uniform(&random) < newcomers / (1 + newcomers)) {
        drive.joins = floor(days * fl_random_uniform(&random));
        drive.born = drive.joins - BURN_IN_DAYS * fl_random_uniform(&random);
    } else {
        const double scale = model->age_days / pow(G_LN2, 1 / model->age_shape);
        drive.born = -gsl_ran_weibull(&rng, scale, model->age_shape);
    }
    const double stay = fl_ssd_wait(&rng, model->leaving_per_year / FL_SSD_YEAR_DAYS);
    drive.leaves = MIN(days, drive.joins + floor(stay) + 1);
    drive.load = fl_drive_load(model->traffic, fl_seed_derive(drive.seed, "load", 0));
    drive.celsius = model->celsius + RACK_SPREAD_CELSIUS * (2 * fl_random_uniform(&rack) - 1) +
                    gsl_ran_flat(&rng, -SLOT_SPREAD_CELSIUS, SLOT_SPREAD_CELSIUS);
    return drive;
}

double
fl_ssd_drive_wear_per_day(const FlSsdDrive *drive)
{
    return drive->load.mean.writes_gb / (1000 * drive->model->endurance_tb);
}
