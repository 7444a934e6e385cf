/* A 2-D mesh of input-queued wormhole routers with credit flow control, exact to the cycle.
 * docs/noc.md states its timing. */
#ifndef FL_SIM_NOC_MESH_H
#define FL_SIM_NOC_MESH_H

#include <stdbool.h>

#include "core/schema.h"
#include "traffic/workload.h"

enum {
    FL_MESH_MAX_SIDE = 64,
    FL_MESH_MAX_VCS = 8,
    FL_MESH_MAX_FLITS = 64, /* in a buffer, and in a packet */
};

/* The numbering fixes the round-robin order. Input port p faces the neighbour of output port p. */
typedef enum {
    FL_PORT_PLUS_X,
    FL_PORT_MINUS_X,
    FL_PORT_PLUS_Y,
    FL_PORT_MINUS_Y,
    FL_PORT_LOCAL,
    FL_PORTS,
    FL_LINK_PORTS = FL_PORT_LOCAL,
} FlPort;

/* How many routers one instruction serves. Results are the same at each. */
typedef enum {
    FL_VECTORS_16, /* any processor */
    FL_VECTORS_32, /* AVX2 */
    FL_VECTORS_64, /* AVX-512 */
} FlVectors;

typedef struct {
    size_t width, height, vcs, buffer_flits;
    FlVectors vectors;
} FlMeshShape;

typedef struct {
    FlTime created, injected;
    uint32_t order; /* see FlCursor */
    uint32_t next;  /* the packet behind it in a queue */
    uint16_t source;
    uint8_t to_x, to_y, flits;
} FlPacket;

typedef struct {
    void (*started)(void *listener, const FlPacket *packet);
    /* Called when the tail leaves the last router, with the cycle in which it will arrive. */
    void (*delivered)(void *listener, const FlPacket *packet, FlTime arrived);
    void *listener;
} FlMeshObserver;

typedef struct FlMesh FlMesh;

/* The widest that this processor has. */
FlVectors
fl_mesh_widest_vectors(void);

/* An empty mesh at cycle 0. `workload` must outlive it. */
FlMesh *
fl_mesh_new(const FlMeshShape *shape, const FlWorkload *workload, uint64_t seed);

void
fl_mesh_free(FlMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlMesh, fl_mesh_free)

/* Makes `copy`, which has the same shape and workload, go on exactly as `mesh` would. */
void
fl_mesh_copy(FlMesh *copy, const FlMesh *mesh);

/* Runs every cycle before `until`. `observer` may be NULL. */
void
fl_mesh_run(FlMesh *mesh, FlTime until, const FlMeshObserver *observer);

/* The next cycle to run. */
FlTime
fl_mesh_now(const FlMesh *mesh);

/* The next cycle in which anything can happen; FL_NEVER once the workload has drained. */
FlTime
fl_mesh_next_activity(const FlMesh *mesh);

/* From now on no flit crosses this link. */
void
fl_mesh_kill_link(FlMesh *mesh, size_t router, FlPort port);

/* Packets created before now are still sent; no later one is. */
void
fl_mesh_stop_sources(FlMesh *mesh);

/* The oldest packet that `node` has not begun to send. */
FlCursor
fl_mesh_source(const FlMesh *mesh, size_t node);

/* The router that a port leads to, or SIZE_MAX at the edge of the mesh. */
size_t
fl_mesh_neighbour(const FlMeshShape *shape, size_t router, FlPort port);

#endif
