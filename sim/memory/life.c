#include "sim/memory/life.h"

#include <math.h>

#include "core/duration.h"
#include "sim/kernel.h"
#include "sim/memory/usage.h"
#include "traffic/host_load.h"

#define MINUTE 60.0
#define HOUR 3600.0
#define DAY ((double)FL_SECONDS_PER_DAY)
#define STEP_READINGS ((double)FL_HOST_LOAD_STEP_SECONDS / FL_MEMORY_READING_SECONDS)
#define MOST_SHIFT 0.25 /* of a release's size from the host's usual one */

typedef enum {
    EVENT_END,
    EVENT_ONSET,
    EVENT_LOAD,
    EVENT_NIGHTLY_JOB,
    EVENT_STRAY_JOB,
    EVENT_JOB_END, /* its subject is the job's size in millionths */
    EVENT_DEPLOYMENT,
    EVENT_RESTART,
    EVENT_GAP,
    EVENT_BAD_READING,
    EVENT_KINDS,
} EventKind;

typedef struct {
    const FlMemoryFleet *fleet;
    const FlLeak *leak;
    FlMemoryMeter *meter;
    FlKernel kernel;
    FlRandom streams[EVENT_KINDS]; /* so that more events of one kind leave the others alone */
    FlHostLoad load;
    FlMemoryUsage usage;
    double usual_service, nightly_size, nightly_seconds;
    double bad_readings; /* in 30 days; two can hit the same reading */
    uint32_t job_millionths;
    double leak_per_drive; /* 0 before the onset */
    FlTime last_reading, blind_until;
    double false_available; /* in the next reading, in bytes; 0 for none */
} Life;

static double
between(FlRandom *random, double least, double most)
{
    return least + (most - least) * fl_random_uniform(random);
}

static void
schedule_in(Life *life, double seconds, EventKind kind, uint32_t subject)
{
    if (seconds < (double)fl_memory_fleet_seconds(life->fleet))
        fl_kernel_schedule(&life->kernel, life->kernel.now + (FlTime)seconds, (int)kind, subject);
}

/* Schedules the next event of `kind`, if it is one that comes at random. */
static void
schedule_by_chance(Life *life, EventKind kind)
{
    const FlMemoryFleet *fleet = life->fleet;
    const double in_30_days[EVENT_KINDS] = {
        [EVENT_STRAY_JOB] = 8,
        [EVENT_DEPLOYMENT] = fleet->deployments,
        [EVENT_RESTART] = fleet->restarts,
        [EVENT_GAP] = fleet->gaps,
        [EVENT_BAD_READING] = life->bad_readings,
    };
    if (in_30_days[kind] > 0) {
        const double waits = -log1p(-fl_random_uniform(&life->streams[kind]));
        schedule_in(life, round(waits * 30 * DAY / in_30_days[kind]), kind, 0);
    }
}

/* What makes the leak grow during a step with this load. */
static double
leak_drive(const Life *life, double load)
{
    return life->leak->kind == FL_LEAK_LOAD ? load : 1;
}

/* Sizes the leak to fill what the smallest release leaves by the deadline. */
static void
start_leak(Life *life)
{
    FlHostLoad future = life->load;
    double drive = 0;
    for (FlTime t = life->leak->onset; t < life->leak->deadline; t += FL_HOST_LOAD_STEP_SECONDS)
        drive += STEP_READINGS * leak_drive(life, fl_host_load_next(&future));
    life->leak_per_drive = (1 - (1 - MOST_SHIFT) * life->usual_service) / drive;
}

static void
follow_load(Life *life)
{
    const double load = fl_host_load_next(&life->load);
    life->usage.load_rate = (load - life->usage.load) / STEP_READINGS;
    life->usage.leak_rate = life->leak_per_drive * leak_drive(life, load);
    schedule_in(life, FL_HOST_LOAD_STEP_SECONDS, EVENT_LOAD, 0);
}

static void
start_job(Life *life, FlRandom *random, double size, double seconds)
{
    const uint32_t millionths =
        (uint32_t)(1e6 * life->fleet->load * size * between(random, 0.8, 1.2));
    life->job_millionths += millionths;
    schedule_in(life, seconds * between(random, 0.8, 1.2), EVENT_JOB_END, millionths);
}

static void
deploy(Life *life, FlRandom *random)
{
    life->usage.service = life->usual_service * between(random, 1 - MOST_SHIFT, 1 + MOST_SHIFT);
    life->usage.heap = 0;
}

static void
go_blind(Life *life, double seconds)
{
    life->blind_until = MAX(life->blind_until, life->kernel.now + (FlTime)seconds);
}

static void
restart(Life *life, FlRandom *random)
{
    if (life->leak_per_drive > 0)
        return; /* it would cure the leak, which is to end in exhaustion */
    life->usage.heap = 0;
    life->usage.cache = 0.01;
    go_blind(life, between(random, 2 * MINUTE, 8 * MINUTE));
}

static void
spoil_reading(Life *life, FlRandom *random)
{
    if (fl_random_uniform(random) < 0.5)
        go_blind(life, FL_MEMORY_READING_SECONDS);
    else
        life->false_available = life->fleet->total_bytes * (fl_random_below(random, 2) ? 2 : -1);
}

static void
handle(Life *life, const FlEvent *event)
{
    const EventKind kind = (EventKind)event->kind;
    FlRandom *random = &life->streams[kind];
    switch (kind) {
    case EVENT_ONSET:
        start_leak(life);
        break;
    case EVENT_LOAD:
        follow_load(life);
        break;
    case EVENT_NIGHTLY_JOB:
        start_job(life, random, life->nightly_size, life->nightly_seconds);
        schedule_in(life, DAY, kind, 0);
        break;
    case EVENT_STRAY_JOB:
        start_job(life, random, 0.04, between(random, 20 * MINUTE, 3 * HOUR));
        break;
    case EVENT_JOB_END:
        life->job_millionths -= event->subject;
        life->usage.cache *= 1 - MIN(4e-6 * event->subject, 0.5); /* it deletes its files */
        break;
    case EVENT_DEPLOYMENT:
        deploy(life, random);
        break;
    case EVENT_RESTART:
        restart(life, random);
        break;
    case EVENT_GAP:
        go_blind(life, exp(between(random, log(10 * MINUTE), log(6 * HOUR))));
        break;
    case EVENT_BAD_READING:
        spoil_reading(life, random);
        break;
    case EVENT_END:
    case EVENT_KINDS:
        g_assert_not_reached();
    }
    life->usage.job_goal = 1e-6 * life->job_millionths;
    schedule_by_chance(life, kind);
}

/* Takes the readings up to and including the present. Returns whether the host ran out. */
static bool
catch_up(Life *life)
{
    const double least_available = life->fleet->total_bytes * (100 - FL_EXHAUSTED_PERCENT) / 100;
    while (life->last_reading + FL_MEMORY_READING_SECONDS <= life->kernel.now) {
        life->last_reading += FL_MEMORY_READING_SECONDS;
        FlMeminfo reading;
        fl_memory_usage_step(&life->usage, &reading);
        if (reading.bytes[FL_MEMINFO_AVAILABLE] <= least_available) {
            fl_memory_meter_take(life->meter, &reading); /* a crash leaves its report */
            return true;
        }
        if (life->false_available != 0)
            reading.bytes[FL_MEMINFO_AVAILABLE] = life->false_available;
        life->false_available = 0;
        fl_memory_meter_take(life->meter, life->last_reading > life->blind_until ? &reading : NULL);
    }
    return false;
}

/* Draws the character of a host that has been running for a while. */
static void
draw_host(Life *life, FlRandom *random)
{
    FlMemoryUsage *usage = &life->usage;
    usage->total_pages = life->fleet->total_bytes / FL_MEMORY_PAGE_BYTES;
    usage->service = life->usual_service = between(random, 0.15, 0.52);
    usage->heap_limit = between(random, 0.02, 0.14);
    usage->heap = between(random, 0, usage->heap_limit);
    usage->heap_speed = FL_MEMORY_READING_SECONDS / between(random, 0.5 * DAY, 5 * DAY);
    usage->load = fl_host_load_next(&life->load);
    usage->per_load = life->fleet->load * between(random, 0.06, 0.2);
    usage->shared = between(random, 0.002, 0.03);
    usage->cache = between(random, 0.1, 0.5);
    usage->cache_rate = between(random, 0.1, 0.6) * FL_MEMORY_READING_SECONDS / DAY;
    usage->active_share = 0.5;
    life->nightly_size = between(random, 0.02, 0.1);
    life->nightly_seconds = between(random, 0.5 * HOUR, 2.5 * HOUR);
    schedule_in(life, between(random, 0, 4 * HOUR), EVENT_NIGHTLY_JOB, 0);
}

bool
fl_memory_live(const FlMemoryFleet *fleet, size_t host, const FlLeak *leak, FlMemoryMeter *meter)
{
    const uint64_t seed = fl_seed_derive(fleet->seed, "host", host);
    Life life = {.fleet = fleet,
                 .leak = leak,
                 .meter = meter,
                 .bad_readings = -log1p(-fleet->bad_share) * 30 * DAY / FL_MEMORY_READING_SECONDS,
                 .load = fl_host_load(fl_seed_derive(seed, "load", 0)),
                 .usage = {.random = {fl_seed_derive(seed, "usage", 0)}}};
    draw_host(&life, &(FlRandom){fl_seed_derive(seed, "character", 0)});
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++) {
        life.streams[kind] = (FlRandom){fl_seed_derive(seed, "events", kind)};
        schedule_by_chance(&life, kind);
    }
    fl_kernel_schedule(&life.kernel, 0, EVENT_LOAD, 0);
    fl_kernel_schedule(&life.kernel, fl_memory_fleet_seconds(fleet), EVENT_END, 0);
    if (leak->kind != FL_LEAK_NONE)
        fl_kernel_schedule(&life.kernel, leak->onset, EVENT_ONSET, 0);

    bool ran_out = false;
    FlEvent event;
    while (fl_kernel_next(&life.kernel, &event)) {
        ran_out = catch_up(&life);
        if (ran_out || event.kind == EVENT_END)
            break;
        handle(&life, &event);
    }
    fl_memory_meter_flush(meter);
    fl_kernel_clear(&life.kernel);
    return ran_out;
}
