/* The counters that each link's output port keeps, and the rows that they are sampled into.
 * A port is stalled in a cycle when a buffered flit is routed to it and none crosses. */
#ifndef FL_SIM_NOC_COUNTERS_H
#define FL_SIM_NOC_COUNTERS_H

#include "sim/noc/mesh.h"

/* A row holds the first of these for every link, then the second, and so on. */
typedef enum {
    FL_COUNTER_PACKETS,       /* tails that crossed */
    FL_COUNTER_FLITS,         /* flits that crossed */
    FL_COUNTER_STALL_CYCLES,  /* cycles stalled */
    FL_COUNTER_LONGEST_STALL, /* in cycles, counted from its start in whichever sample that was */
    FL_COUNTER_BLOCKED,       /* 1 if the stall under way has lasted the set time */
    FL_COUNTERS,
} FlCounter;

/* One site for each directed link, and a channel for each link and counter. */
FlSchema *
fl_mesh_schema(const FlMeshShape *shape, FlTime sampling_period);

/* Fills `row` with what was counted since the last sample, and starts the next. */
void
fl_mesh_sample(FlMesh *mesh, const FlSchema *schema, uint32_t blocked_cycles, double *row);

/* The cycles so far in which a flit has asked for a link, modulo 2^32. */
uint32_t
fl_mesh_asked_cycles(const FlMesh *mesh, const FlSite *link);

/* The flits that have reached a sink. */
uint64_t
fl_mesh_ejected_flits(FlMesh *mesh);

#endif
