/* A reading of /proc/meminfo. It holds only the quantities that move by themselves. Every series is
 * linear in them, so the series of a mean of readings are the means of their series. */
#ifndef FL_SIM_MEMORY_MEMINFO_H
#define FL_SIM_MEMORY_MEMINFO_H

#include "core/host.h"

typedef enum {
    FL_MEMINFO_FREE,
    FL_MEMINFO_AVAILABLE,
    FL_MEMINFO_ANON,
    FL_MEMINFO_ACTIVE_ANON,
    FL_MEMINFO_SHMEM,
    FL_MEMINFO_FILE, /* the page cache with the buffers, without shared memory */
    FL_MEMINFO_ACTIVE_FILE,
    FL_MEMINFO_BUFFERS,
    FL_MEMINFO_RECLAIMABLE_SLAB,
    FL_MEMINFO_UNRECLAIMABLE_SLAB,
    FL_MEMINFO_KERNEL_STACK,
    FL_MEMINFO_PAGE_TABLES,
    FL_MEMINFO_DIRTY,
    FL_MEMINFO_WRITEBACK,
    FL_MEMINFO_MAPPED,
    FL_MEMINFO_COMMITTED,
    FL_MEMINFO_QUANTITIES,
} FlMeminfoQuantity;

typedef struct {
    double bytes[FL_MEMINFO_QUANTITIES];
} FlMeminfo;

enum {
    FL_MEMINFO_CHANNELS = 1 + 47 /* the target, then node_exporter's series */
};

FlSchema *
fl_meminfo_schema(FlTime period);

static inline double
fl_meminfo_used_percent(const FlMeminfo *reading, double total_bytes)
{
    return 100 * (1 - reading->bytes[FL_MEMINFO_AVAILABLE] / total_bytes);
}

void
fl_meminfo_write_row(const FlMeminfo *reading, double total_bytes, double *row);

#endif
