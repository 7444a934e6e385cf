/* The inside of a mesh, shared by the files that simulate it.
 *
 * State lies across routers: a field is a row of bytes, one for each router of a block, so that one
 * vector instruction serves up to 64 routers and moving flits takes no branch (switch.c). Flits
 * are only counted. What tells packets apart travels with the head, once a hop (heads.c).
 * Sets of ports or VCs are bit masks. Nothing in the arena is a pointer, so memcpy forks a mesh. */
#ifndef FL_SIM_NOC_STATE_H
#define FL_SIM_NOC_STATE_H

#include <stdalign.h>

#include "sim/noc/mesh.h"

enum {
    FL_BLOCK_ROUTERS = 64,
    FL_WIRE_SLOTS = 8,    /* cycles that the wires remember; more than the longest delay */
    FL_WHEEL_SLOTS = 256, /* cycles in one turn of the sources' timing wheel */
    FL_FOLD_CYCLES = 255, /* the most that a byte counter can see */

    /* Cycles from winning the switch until... */
    FL_FLIT_DELAY = 3,        /* the flit is in the next buffer, or at the sink */
    FL_CREDIT_DELAY = 2,      /* the slot that it left can be used upstream */
    FL_SINK_CREDIT_DELAY = 5, /* the credit that it spent on the sink is back */

    /* The route of a head that has had its routing cycle and is yet to ask for a VC. */
    FL_ROUTE_PENDING = 1 << FL_PORTS,
    FL_NO_CLAIM = UINT8_MAX,
    FL_NO_PACKET = 0,
    FL_SINK = FL_PORTS, /* the queues of a router: one for each input port, then the sink's */
};

typedef uint8_t FlByteRow[FL_BLOCK_ROUTERS];

/* The VCs with one number, at every port. */
typedef struct {
    /* As an input. */
    alignas(FL_BLOCK_ROUTERS) FlByteRow flits[FL_PORTS];
    FlByteRow route[FL_PORTS];     /* the output port of the packet at the front; 0 while idle */
    FlByteRow output_vc[FL_PORTS]; /* 0 until it has been granted one */
    FlByteRow ask_pointer[FL_PORTS];
    /* As an output. */
    FlByteRow credits[FL_PORTS];
    FlByteRow flits_left[FL_PORTS]; /* of the packet that holds it; 0 while it is free */
    FlByteRow grant_pointer[FL_PORTS];
    FlByteRow best_claim[FL_PORTS]; /* FL_NO_CLAIM between allocations */
    FlByteRow source_credits;
} FlVcRows;

/* What a link port has seen since the counters were last folded (counters.c). */
typedef struct {
    FlByteRow packets, flits, stall_cycles;
    FlByteRow first_stall, longest_stall, current_stall;
} FlCounterRows;

typedef struct {
    /* A switch arbiter's pointer is kept as the set of requesters at or after it. */
    alignas(FL_BLOCK_ROUTERS) FlByteRow input_pointer[FL_PORTS];
    FlByteRow vc_pointer[FL_PORTS];
    FlByteRow output_pointer[FL_PORTS];
    FlByteRow dead_ports;

    FlByteRow source_flits_left, source_vc;
    FlByteRow injected; /* the VC of the flit on the injection channel */

    FlCounterRows counters[FL_LINK_PORTS];
    FlByteRow ejected_flits;

    /* Left by the switch for the heads, in every cycle. */
    FlByteRow free_vcs[FL_PORTS];   /* of each output, before this cycle's tails */
    FlByteRow asking_vcs[FL_PORTS]; /* of each input: heads whose output may have a free VC */
    FlByteRow ejected_tail;         /* its VC */
    FlByteRow source_open_vcs;      /* those with a credit */
    /* The same, as sets of routers. */
    uint64_t asking[FL_PORTS], ejecting, sources_ready;

    uint64_t sources_waiting; /* with a packet that is due */
    FlVcRows vcs[];
} FlBlock;

/* Packets whose heads are in, or have been granted, one buffer. */
typedef struct {
    uint32_t first, last;
} FlQueue;

/* Folded counters of one link port, for a block. The first four cover the running sample. */
typedef struct {
    uint32_t packets[FL_BLOCK_ROUTERS], flits[FL_BLOCK_ROUTERS], stall_cycles[FL_BLOCK_ROUTERS];
    uint32_t longest_stall[FL_BLOCK_ROUTERS];
    uint32_t current_stall[FL_BLOCK_ROUTERS];
    uint32_t asked_cycles[FL_BLOCK_ROUTERS]; /* since cycle 0; wraps */
} FlPortTotals;

/* The head of the arena. */
typedef struct {
    FlTime now;
    FlTime folded;       /* when the byte counters were last emptied */
    FlTime last_created; /* later packets are never sent */
    uint64_t awake;      /* the blocks that are simulated */
    uint64_t disturbed;  /* those that got a packet since blocks were last put to sleep */
    uint64_t resting;    /* those found at rest then */
    uint64_t ejected_flits;
    uint32_t free_packet, used_packets;
} FlMeshState;

/* Moves the flits of one block for one cycle. */
typedef void (*FlSwitchFunc)(const FlMesh *mesh, size_t block);

struct FlMesh {
    FlMeshShape shape;
    const FlWorkload *workload;
    FlSwitchFunc run_switch;
    size_t n_routers, n_blocks, block_bytes, wire_bytes;
    ptrdiff_t step[FL_PORTS]; /* from a router's id to its neighbour's */
    uint8_t *x, *y;           /* of each router */

    /* The arena, and its parts in order. */
    void *memory;
    FlMeshState *state;
    uint8_t *blocks;
    uint8_t *wires;       /* see fl_mesh_wire() */
    FlPortTotals *totals; /* [block][link port] */
    uint64_t *wheel;      /* [cycle % FL_WHEEL_SLOTS][block]: sources whose packet may be due */
    FlCursor *cursors;    /* [router] */
    FlQueue *queues;      /* [router][input port or FL_SINK][VC] */
    FlPacket *packets;    /* last, as only the used ones need copying */
};

typedef enum {
    FL_WIRE_FLITS,   /* by output port: the VC on which a flit was sent */
    FL_WIRE_CREDITS, /* by input port: the VC that a flit left */
    FL_WIRE_KINDS,
} FlWireKind;

static inline FlBlock *
fl_mesh_block(const FlMesh *mesh, size_t block)
{
    return (FlBlock *)(mesh->blocks + block * mesh->block_bytes);
}

static inline FlQueue *
fl_mesh_queue(const FlMesh *mesh, size_t router, size_t port, size_t vc)
{
    return &mesh->queues[(router * (FL_SINK + 1) + port) * mesh->shape.vcs + vc];
}

/* What each router put on one wire in a recent cycle. A block of zeros lies on either side, and
 * nothing is ever sent over an edge, so reading at an offset of `step` gives the neighbours'. */
static inline uint8_t *
fl_mesh_wire(const FlMesh *mesh, FlTime cycle, FlWireKind kind, size_t port)
{
    const size_t slot = (size_t)cycle % FL_WIRE_SLOTS;
    return mesh->wires + FL_BLOCK_ROUTERS +
           ((slot * FL_WIRE_KINDS + kind) * FL_PORTS + port) * mesh->wire_bytes;
}

/* The port through which the neighbour faces back. */
static inline size_t
fl_port_opposite(size_t port)
{
    return port ^ 1;
}

/* switch.c, compiled once for each FlVectors. */
void
fl_mesh_switch_16(const FlMesh *mesh, size_t block);
void
fl_mesh_switch_32(const FlMesh *mesh, size_t block);
void
fl_mesh_switch_64(const FlMesh *mesh, size_t block);

/* heads.c: routes, allocates VCs, delivers and injects in one block, after its switch. */
void
fl_mesh_move_heads(const FlMesh *mesh, size_t block, const FlMeshObserver *observer);

/* heads.c: the last part of the above, and all that a sleeping block needs. */
void
fl_mesh_start_packets(const FlMesh *mesh, size_t index, const FlMeshObserver *observer);

/* counters.c: adds the byte counters to the totals and empties them. */
void
fl_mesh_fold_counters(const FlMesh *mesh);

#endif
