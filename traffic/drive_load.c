#include "traffic/drive_load.h"

#include "core/random_gsl.h"

/* Standard deviations of the logarithm, from the quartiles of Alibaba's MA2 tickets. */
#define WRITES_SPREAD 0.8
#define READS_SPREAD 2.0

#define JOB_DAYS 120.0
#define SPELL_MEMORY 0.7

static double
draw_job(FlRandom *random)
{
    return 0.4 + 1.2 * fl_random_uniform(random);
}

FlDriveLoad
fl_drive_load(FlDriveTraffic median, uint64_t seed)
{
    FlDriveLoad load = {.random = {seed}, .spell = 1};
    const gsl_rng rng = fl_random_as_gsl(&load.random);
    load.mean.writes_gb = median.writes_gb * gsl_ran_lognormal(&rng, 0, WRITES_SPREAD);
    load.mean.reads_gb = median.reads_gb * gsl_ran_lognormal(&rng, 0, READS_SPREAD);
    load.weekend_dip = 0.5 * fl_random_uniform(&load.random);
    load.job = draw_job(&load.random);
    return load;
}

double
fl_drive_load_next(FlDriveLoad *load, uint64_t day)
{
    if (fl_random_uniform(&load->random) < 1 / JOB_DAYS)
        load->job = draw_job(&load->random);
    load->spell =
        SPELL_MEMORY * load->spell + (1 - SPELL_MEMORY) * 2 * fl_random_uniform(&load->random);
    const double rhythm = 1 + load->weekend_dip * (day % 7 < 5 ? 2.0 / 7 : -5.0 / 7);
    return load->job * load->spell * rhythm;
}
