/* How busy a server is: a daily and a weekly rhythm of its own, and busy and quiet spells. */
#ifndef FL_TRAFFIC_HOST_LOAD_H
#define FL_TRAFFIC_HOST_LOAD_H

#include "core/random.h"

enum {
    FL_HOST_LOAD_STEP_SECONDS = 300
};

/* Plain data, so a copy foretells the original. */
typedef struct {
    FlRandom random;
    int64_t seconds;    /* of the next value, from a Monday at 00:00 */
    double peak;        /* the busiest time of day, as a share of a day */
    double night;       /* the load at the quietest time of a working day */
    double weekend_dip; /* the share of the daytime's work that rests at weekends */
    double spell, flurry;
} FlHostLoad;

FlHostLoad
fl_host_load(uint64_t seed);

/* The load one step later: above 0, and about 1 at the peak of a working day. */
double
fl_host_load_next(FlHostLoad *load);

#endif
