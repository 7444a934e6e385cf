/* The packets that each node of a mesh creates. A source holds only a cursor at its oldest unsent
 * packet, so a queue that grows without end costs no memory. */
#ifndef FL_TRAFFIC_WORKLOAD_H
#define FL_TRAFFIC_WORKLOAD_H

#include <glib.h>

#include "core/random.h"
#include "traffic/pattern.h"

/* The creation time of a source that has run dry. */
#define FL_NEVER (INT64_MAX / 2)

typedef struct {
    int64_t created;
    FlRandom random;
    uint32_t order; /* among packets created in one cycle: the row of a trace, or else the node */
    uint16_t destination;
    uint8_t flits;
} FlCursor;

/* Immutable, so any number of meshes can share one. */
typedef struct FlWorkload FlWorkload;

/* Each node creates a packet in each cycle with probability flit_rate / packet_flits. */
FlWorkload *
fl_workload_new_synthetic(FlPattern pattern, size_t width, size_t height, double flit_rate,
                          uint8_t packet_flits);

/* `packets` are FlTracePacket in order of creation. */
FlWorkload *
fl_workload_new_trace(GArray *packets, size_t nodes, uint8_t packet_flits);

void
fl_workload_free(FlWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlWorkload, fl_workload_free)

FlCursor
fl_workload_first(const FlWorkload *workload, size_t node, uint64_t seed);

void
fl_workload_advance(const FlWorkload *workload, FlCursor *cursor);

#endif
