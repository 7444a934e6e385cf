#include "traffic/host_load.h"

#include <math.h>
#include <stdbool.h>

#include "core/duration.h"

#define SPELL_SECONDS (2.0 * FL_SECONDS_PER_DAY)
#define FLURRY_SECONDS 1800.0

FlHostLoad
fl_host_load(uint64_t seed)
{
    FlHostLoad load = {.random = {seed}};
    load.peak = (11 + 5 * fl_random_uniform(&load.random)) / 24;
    load.night = 0.1 + 0.2 * fl_random_uniform(&load.random);
    load.weekend_dip = 0.3 + 0.5 * fl_random_uniform(&load.random);
    return load;
}

/* A step of a walk around 0, with this standard deviation, that forgets within `memory_seconds`. */
static double
wander(double value, double deviation, double memory_seconds, FlRandom *random)
{
    const double kept = 1 - FL_HOST_LOAD_STEP_SECONDS / memory_seconds;
    const double kick = sqrt(12) * (fl_random_uniform(random) - 0.5);
    return kept * value + deviation * sqrt(1 - kept * kept) * kick;
}

double
fl_host_load_next(FlHostLoad *load)
{
    /* A day's work runs from trough to trough, so that a weekend begins without a jump. */
    const double days = (double)load->seconds / FL_SECONDS_PER_DAY - load->peak + 0.5;
    const double daytime = 0.5 - 0.5 * cos(2 * G_PI * days);
    const bool is_weekend = (int64_t)(days + 7) % 7 >= 5;
    const double work = is_weekend ? daytime * (1 - load->weekend_dip) : daytime;
    load->seconds += FL_HOST_LOAD_STEP_SECONDS;
    load->spell = wander(load->spell, 0.1, SPELL_SECONDS, &load->random);
    load->flurry = wander(load->flurry, 0.06, FLURRY_SECONDS, &load->random);
    return (load->night + (1 - load->night) * work) * exp(load->spell + load->flurry);
}
