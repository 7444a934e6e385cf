#include "sim/ssd/life.h"

#include <math.h>

#include "sim/kernel.h"

#define DAY_TICKS 1024 /* a power of two, so that no rounding moves an event to another day */

#define COMMISSIONING_RESTARTS 4.0
#define CLEAN_RESTARTS_PER_LOSS 0.2
#define NODE_SPREAD 0.5 /* of the logarithm of a node's rate of power losses */
#define DEFECT_BURSTS 3.0
#define FLICKERING_DRIVES 0.02
#define FLICKER_DAYS 180.0 /* between pending sectors that come and go */
#define PENDING_DAYS 3.0
#define CABLE_NOISE_DAYS 200.0

/* In order of priority: the last record holds whatever happened up to its moment. */
typedef enum {
    EVENT_POWER_LOSS,
    EVENT_RESTART,
    EVENT_FATAL_ONSET,
    EVENT_HARMLESS_ONSET,
    EVENT_ERRORS, /* the subject holds the symptoms and, above them, the size */
    EVENT_FLICKER,
    EVENT_SECTOR_REWRITTEN,
    EVENT_CABLE_NOISE,
    EVENT_FAILURE,
    EVENT_LEAVING,
} EventKind;

typedef enum {
    SYMPTOM_INTERFACE = 1 << 0,
    SYMPTOM_UNCORRECTABLE = 1 << 1,
    SYMPTOM_PROGRAM = 1 << 2,
    SYMPTOM_ERASE = 1 << 3,
    SYMPTOM_CORRECTED = 1 << 4,
    SYMPTOM_END_TO_END = 1 << 5,
    SYMPTOM_PENDING = 1 << 6,
    SYMPTOM_BITS = 7,
} Symptom;

typedef struct {
    const FlSsdDrive *drive;
    const FlSsdFate *fate;
    FlKernel kernel;
    FlTime end; /* of the watch */
    FlRandom own, node;
    gsl_rng rng, node_rng;
    double losses_per_day, harmless_per_day;
    double last_loss; /* kept in full, so that it is the same for the whole node */
    FlSsdCounts counts;
} Life;

static double
now(const Life *life)
{
    return (double)life->kernel.now / DAY_TICKS;
}

static void
schedule(Life *life, double time, EventKind kind, uint32_t subject)
{
    if (time * DAY_TICKS < (double)(life->end + 1))
        fl_kernel_schedule(&life->kernel, (FlTime)floor(time * DAY_TICKS), (int)kind, subject);
}

static void
recur(Life *life, double per_day, EventKind kind)
{
    schedule(life, now(life) + fl_ssd_wait(&life->rng, per_day), kind, 0);
}

static void
schedule_power_loss(Life *life)
{
    do
        life->last_loss += fl_ssd_wait(&life->node_rng, life->losses_per_day);
    while (life->last_loss < life->drive->joins);
    schedule(life, life->last_loss, EVENT_POWER_LOSS, 0);
}

static uint32_t
draw_symptoms(Life *life, bool in_flash)
{
    const FlSsdModel *model = life->drive->model;
    /* By bit. The rare ones are about as frequent as in Alibaba's tickets. */
    const double chances[SYMPTOM_BITS] = {in_flash ? 0 : model->interface,
                                          model->uncorrectable,
                                          model->program_fails,
                                          0.02,
                                          0.08,
                                          0.01,
                                          0.02};
    uint32_t symptoms = 0;
    for (unsigned bit = 0; bit < SYMPTOM_BITS; bit++)
        symptoms |= (uint32_t)(fl_random_uniform(&life->own) < chances[bit]) << bit;
    return symptoms;
}

/* A defect shows at once, and the rest of it in bursts that come faster towards its end. Fatal
 * and harmless ones are drawn alike, since no data says how they differ. */
static void
start_defect(Life *life, double end, bool in_flash)
{
    const FlSsdModel *model = life->drive->model;
    const uint32_t symptoms = draw_symptoms(life, in_flash);
    const double size =
        ceil(model->defect_blocks * gsl_ran_lognormal(&life->rng, 0, model->defect_spread));
    unsigned left = (unsigned)MIN(size, model->spare_blocks) - 1;
    schedule(life, now(life), EVENT_ERRORS, symptoms | 1U << SYMPTOM_BITS);
    for (unsigned bursts = 1 + gsl_ran_poisson(&life->rng, DEFECT_BURSTS); bursts > 0; bursts--) {
        const unsigned part = gsl_ran_binomial(&life->rng, 1.0 / bursts, left);
        const double time = now(life) + (end - now(life)) * sqrt(fl_random_uniform(&life->own));
        if (part > 0)
            schedule(life, time, EVENT_ERRORS, symptoms | part << SYMPTOM_BITS);
        left -= part;
    }
}

static void
count_errors(Life *life, uint32_t symptoms, double size)
{
    FlSsdCounts *counts = &life->counts;
    counts->end_to_end_errors += (symptoms & SYMPTOM_END_TO_END) != 0;
    if (symptoms & SYMPTOM_INTERFACE) {
        counts->downshifts += size;
        counts->crc_errors += size * (1 + gsl_ran_poisson(&life->rng, 10));
        counts->timeouts++;
        return;
    }
    counts->retired_blocks = MIN(counts->retired_blocks + size, life->drive->model->spare_blocks);
    counts->retirements++;
    counts->program_fails += (symptoms & SYMPTOM_PROGRAM) != 0;
    counts->erase_fails += (symptoms & SYMPTOM_ERASE) != 0;
    counts->corrected += (symptoms & SYMPTOM_CORRECTED) != 0;
    counts->pending_sectors += (symptoms & SYMPTOM_PENDING) != 0;
    if (symptoms & SYMPTOM_UNCORRECTABLE) {
        counts->uncorrectable += size + gsl_ran_poisson(&life->rng, size);
        counts->lost_sectors += size;
        counts->timeouts += fl_random_uniform(&life->own) < 0.3;
    }
}

static void
handle(Life *life, const FlEvent *event)
{
    FlSsdCounts *counts = &life->counts;
    switch ((EventKind)event->kind) {
    case EVENT_POWER_LOSS:
        counts->power_losses++;
        counts->power_cycles++;
        schedule_power_loss(life);
        break;
    case EVENT_RESTART:
        counts->power_cycles++;
        recur(life, CLEAN_RESTARTS_PER_LOSS * life->losses_per_day, EVENT_RESTART);
        break;
    case EVENT_FATAL_ONSET:
        start_defect(life, life->fate->failure, life->fate->mode == FL_SSD_WEAROUT);
        break;
    case EVENT_HARMLESS_ONSET:
        start_defect(life, now(life) + fl_ssd_defect_course(life->drive->model, &life->rng), false);
        recur(life, life->harmless_per_day, EVENT_HARMLESS_ONSET);
        break;
    case EVENT_ERRORS:
        count_errors(life, event->subject, event->subject >> SYMPTOM_BITS);
        break;
    case EVENT_FLICKER:
        counts->pending_sectors++;
        recur(life, 1 / PENDING_DAYS, EVENT_SECTOR_REWRITTEN);
        break;
    case EVENT_SECTOR_REWRITTEN:
        counts->pending_sectors--;
        recur(life, 1 / FLICKER_DAYS, EVENT_FLICKER);
        break;
    case EVENT_CABLE_NOISE:
        counts->crc_errors += ceil(gsl_ran_lognormal(&life->rng, 1.5, 2));
        recur(life, 1 / CABLE_NOISE_DAYS, EVENT_CABLE_NOISE);
        break;
    case EVENT_FAILURE:
    case EVENT_LEAVING:
        g_assert_not_reached();
    }
}

/* What happened before the watch began is only counted. */
static void
start_power(Life *life)
{
    const FlSsdDrive *drive = life->drive;
    life->losses_per_day = drive->model->power_losses_per_year / FL_SSD_YEAR_DAYS *
                           gsl_ran_lognormal(&life->node_rng, 0, NODE_SPREAD);
    const double past_losses = life->losses_per_day * (drive->joins - drive->born);
    FlSsdCounts *counts = &life->counts;
    counts->power_losses = 1 + gsl_ran_poisson(&life->rng, past_losses);
    counts->power_cycles =
        counts->power_losses +
        gsl_ran_poisson(&life->rng, COMMISSIONING_RESTARTS + CLEAN_RESTARTS_PER_LOSS * past_losses);
    schedule_power_loss(life);
    const double wait = fl_ssd_wait(&life->rng, CLEAN_RESTARTS_PER_LOSS * life->losses_per_day);
    schedule(life, drive->joins + wait, EVENT_RESTART, 0);
}

static void
start(Life *life)
{
    const FlSsdModel *model = life->drive->model;
    start_power(life);
    life->harmless_per_day = model->harmless / (model->age_days + FL_SSD_YEAR_DAYS / 2);
    recur(life, life->harmless_per_day, EVENT_HARMLESS_ONSET);
    if (fl_random_uniform(&life->own) < FLICKERING_DRIVES)
        recur(life, 1 / FLICKER_DAYS, EVENT_FLICKER);
    if (fl_random_uniform(&life->own) < model->noisy_cables)
        recur(life, 1 / CABLE_NOISE_DAYS, EVENT_CABLE_NOISE);
    schedule(life, life->fate->onset, EVENT_FATAL_ONSET, 0);
    schedule(life, life->fate->failure, EVENT_FAILURE, 0);
    fl_kernel_schedule(&life->kernel, life->end, EVENT_LEAVING, 0);
}

FlSsdEnd
fl_ssd_live(const FlSsdDrive *drive, const FlSsdFate *fate, FlSsdLogbook *logbook)
{
    Life life = {.drive = drive,
                 .fate = fate,
                 .kernel = {.now = (FlTime)floor(drive->born * DAY_TICKS)},
                 .end = (FlTime)drive->leaves * DAY_TICKS - 1,
                 .own = {fl_seed_derive(drive->seed, "life", 0)},
                 .node = {drive->node_seed}};
    life.rng = fl_random_as_gsl(&life.own);
    life.node_rng = fl_random_as_gsl(&life.node);
    start(&life);

    FlEvent event;
    while (fl_kernel_next(&life.kernel, &event)) {
        if (logbook)
            fl_ssd_logbook_advance(logbook, event.time / DAY_TICKS, &life.counts);
        if (event.kind >= EVENT_FAILURE)
            break;
        handle(&life, &event);
    }
    if (logbook)
        fl_ssd_logbook_close(logbook, &life.counts);
    fl_kernel_clear(&life.kernel);
    return (FlSsdEnd){event.time / DAY_TICKS, event.kind == EVENT_FAILURE, life.counts};
}
