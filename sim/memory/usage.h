/* What holds a host's memory from one reading to the next, and the kernel's accounts of it.
 * Amounts are shares of the whole memory, and rates are for one reading. */
#ifndef FL_SIM_MEMORY_USAGE_H
#define FL_SIM_MEMORY_USAGE_H

#include "core/random.h"
#include "sim/memory/meminfo.h"

enum {
    FL_MEMORY_PAGE_BYTES = 4096
};

typedef struct {
    FlRandom random;
    double total_pages;
    double service;                      /* what the release takes when it has just started */
    double heap, heap_limit, heap_speed; /* healthy growth, which levels off */
    double load, load_rate, per_load;    /* requests */
    double job, job_goal;                /* batch jobs */
    double leak, leak_rate;
    double garbage;
    double shared;
    double cache, cache_rate; /* all that can be reclaimed */
    double active_share;      /* of the page cache */
} FlMemoryUsage;

/* Moves on by one reading. Without a leak, a host never runs out. */
void
fl_memory_usage_step(FlMemoryUsage *usage, FlMeminfo *reading);

#endif
