#include "sim/ssd/fate.h"

#include <math.h>

#define INFANCY_DAYS 45.0
#define INFANTS_THAT_WARN 0.5
#define DOUBLING_CELSIUS 15.0
#define ABRUPT_DAYS 0.5
#define COURSE_SPREAD 1.2
/* The chance that a shock kills any one drive that it reaches. */
#define NODE_SHOCK_KILLS 0.2
#define RACK_SHOCK_KILLS 0.008
#define PILOT_DRIVES 8192

const char *const fl_ssd_mode_names[FL_SSD_MODES] = {"infant", "wearout", "media", "sudden",
                                                     "burst"};

/* The infant hazard fades exponentially with age; this is its integral from `time` on. */
static double
infancy_left(const FlSsdDrive *drive, double time)
{
    return INFANCY_DAYS * exp((drive->born - time) / INFANCY_DAYS);
}

/* The wear-out hazard grows with the square of wear; this is its integral up to `time`. */
static double
wear_borne(const FlSsdDrive *drive, double time)
{
    const double pace = fl_ssd_drive_wear_per_day(drive), age = time - drive->born;
    return pace * pace * age * age * age / 3;
}

static double
heat_factor(const FlSsdDrive *drive)
{
    return exp2((drive->celsius - drive->model->celsius) / DOUBLING_CELSIUS);
}

FlSsdHazards
fl_ssd_hazards(const FlSsdModel *model, double days)
{
    double watched = 0, infancy = 0, wear = 0, heat = 0;
    for (size_t i = 0; i < PILOT_DRIVES; i++) {
        /* A rack for each, and a seed of their own: the hazards belong to the model. */
        const FlSsdDrive drive = fl_ssd_drive(model, days, 0, i * FL_SSD_RACK_DRIVES);
        watched += drive.leaves - drive.joins;
        infancy += infancy_left(&drive, drive.joins) - infancy_left(&drive, drive.leaves);
        wear += wear_borne(&drive, drive.leaves) - wear_borne(&drive, drive.joins);
        heat += heat_factor(&drive) * (drive.leaves - drive.joins);
    }
    const double usual = model->afr / FL_SSD_YEAR_DAYS / (1 + model->infant * infancy / watched);
    return (FlSsdHazards){.infant = usual * model->infant,
                          .wearout = usual * model->wearout * watched / wear,
                          .media = usual * model->media * watched / heat,
                          .sudden = usual * model->sudden,
                          .node_bursts = usual * model->node_bursts,
                          .rack_bursts = usual * model->rack_bursts};
}

static double
infant_failure(const FlSsdDrive *drive, double hazard, const gsl_rng *rng)
{
    const double left = infancy_left(drive, drive->joins) - fl_ssd_wait(rng, hazard);
    return left > 0 ? drive->born - INFANCY_DAYS * log(left / INFANCY_DAYS) : HUGE_VAL;
}

static double
wearout_failure(const FlSsdDrive *drive, double hazard, const gsl_rng *rng)
{
    const double pace = fl_ssd_drive_wear_per_day(drive);
    const double borne = wear_borne(drive, drive->joins) + fl_ssd_wait(rng, hazard);
    return drive->born + cbrt(3 * borne / (pace * pace));
}

/* All drives of a node or rack meet the same shocks, which come from its seed. */
static double
burst_failure(const FlSsdDrive *drive, uint64_t shared_seed, double hazard, double kills)
{
    FlRandom shared = {fl_seed_derive(shared_seed, "shocks", 0)};
    FlRandom luck = {fl_seed_derive(drive->seed, "luck", shared_seed)};
    const gsl_rng shocks = fl_random_as_gsl(&shared);
    double time = 0;
    while ((time += fl_ssd_wait(&shocks, hazard / kills)) < drive->leaves)
        if (time >= drive->joins && fl_random_uniform(&luck) < kills)
            return time;
    return HUGE_VAL;
}

static double
slow_course(const FlSsdModel *model, const gsl_rng *rng)
{
    return model->warning_days * gsl_ran_lognormal(rng, 0, COURSE_SPREAD);
}

double
fl_ssd_defect_course(const FlSsdModel *model, const gsl_rng *rng)
{
    return gsl_rng_uniform(rng) < model->abrupt ? gsl_ran_exponential(rng, ABRUPT_DAYS)
                                                : slow_course(model, rng);
}

/* The onset is counted back from the failure, so that the fleet is in its steady state from the
 * first day to the last: some drives are ailing as it starts, and others as it ends. */
static double
draw_onset(const FlSsdDrive *drive, FlSsdMode mode, double failure, const gsl_rng *rng)
{
    if (mode == FL_SSD_SUDDEN || mode == FL_SSD_BURST ||
        (mode == FL_SSD_INFANT && gsl_rng_uniform(rng) >= INFANTS_THAT_WARN))
        return HUGE_VAL;
    const double course = mode == FL_SSD_WEAROUT ? slow_course(drive->model, rng)
                                                 : fl_ssd_defect_course(drive->model, rng);
    return MAX(drive->born, failure - course);
}

FlSsdFate
fl_ssd_fate(const FlSsdDrive *drive, const FlSsdHazards *hazards)
{
    FlRandom random = {fl_seed_derive(drive->seed, "fate", 0)};
    const gsl_rng rng = fl_random_as_gsl(&random);
    double times[FL_SSD_MODES];
    times[FL_SSD_INFANT] = infant_failure(drive, hazards->infant, &rng);
    times[FL_SSD_WEAROUT] = wearout_failure(drive, hazards->wearout, &rng);
    times[FL_SSD_MEDIA] = drive->joins + fl_ssd_wait(&rng, hazards->media * heat_factor(drive));
    times[FL_SSD_SUDDEN] = drive->joins + fl_ssd_wait(&rng, hazards->sudden);
    times[FL_SSD_BURST] =
        fmin(burst_failure(drive, drive->node_seed, hazards->node_bursts, NODE_SHOCK_KILLS),
             burst_failure(drive, drive->rack_seed, hazards->rack_bursts, RACK_SHOCK_KILLS));
    FlSsdMode first = FL_SSD_INFANT;
    for (FlSsdMode mode = first; mode < FL_SSD_MODES; mode++)
        if (times[mode] < times[first])
            first = mode;
    /* Inverting a hazard may round to just before the drive joins. */
    const double failure = MAX(drive->joins, times[first]);
    return (FlSsdFate){first, draw_onset(drive, first, failure, &rng), failure};
}
