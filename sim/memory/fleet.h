/* The settings of the memory world, and the leak that each host is dealt. */
#ifndef FL_SIM_MEMORY_FLEET_H
#define FL_SIM_MEMORY_FLEET_H

#include "core/options.h"
#include "core/schema.h"

enum {
    FL_MEMORY_READING_SECONDS = 15
};

typedef enum {
    FL_LEAK_NONE,
    FL_LEAK_SLOW,
    FL_LEAK_FAST,
    FL_LEAK_LOAD,
    FL_LEAK_KINDS,
} FlLeakKind;

extern const char *const fl_leak_names[];
extern const FlOption fl_memory_options[];

typedef struct {
    uint64_t seed;
    size_t n_hosts, n_rows;
    FlTime period;
    double total_bytes, load;
    double deployments, restarts, gaps; /* for each host in 30 days */
    double bad_share;
    bool repairs;
    size_t n_kinds;
    FlLeakKind kinds[FL_LEAK_KINDS];
    double leak_share;
} FlMemoryFleet;

/* Times are seconds from the start of the study. */
typedef struct {
    FlLeakKind kind;
    FlTime onset;
    FlTime deadline; /* by then it would fill even an idle host */
} FlLeak;

gboolean
fl_memory_fleet_read(FlMemoryFleet *fleet, const FlOptions *options, uint64_t seed, GError **error);

static inline FlTime
fl_memory_fleet_seconds(const FlMemoryFleet *fleet)
{
    return (FlTime)fleet->n_rows * fleet->period;
}

/* It does not depend on the number of hosts. If any host leaks, the first does. */
FlLeak
fl_memory_fleet_leak(const FlMemoryFleet *fleet, size_t host);

#endif
