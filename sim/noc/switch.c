/* One cycle of everything that flits do, for a vector of routers at a time: take in flits and
 * credits, allocate the switch, send, count. Compiled once for each vector width. */
#include "sim/noc/lanes.h"
#include "sim/noc/state.h"

/* Unrolled loops keep a cycle's values in registers and turn port numbers into constants. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): `index` is being declared
#define EACH(index, count) _Pragma("GCC unroll 8") for (size_t index = 0; index < (count); index++)

/* One vector of routers in one cycle. */
typedef struct {
    const FlMesh *mesh;
    FlBlock *block;
    size_t lane;   /* of the first router, within the block */
    size_t router; /* its id */
    size_t vcs;
    FlTime now;
} Place;

typedef struct {
    Lanes with_credit[FL_MESH_MAX_VCS]; /* the live output ports on which this VC can send */
    Lanes open_ports;                   /* those with a free VC */
    Lanes wanted_ports;                 /* those that any buffered flit is routed to */

    /* By input port. */
    Lanes picked_port[FL_PORTS];
    Lanes picked_vc[FL_PORTS];
    Lanes picked_output_vc[FL_PORTS];
    /* Sets of input ports. */
    Lanes winners, tail_senders;
} Cycle;

#define ROW(field) (&at->block->field[at->lane])

FL_LANES_INLINE uint8_t *
wire(const Place *at, FlTime delay, FlWireKind kind, size_t port)
{
    return fl_mesh_wire(at->mesh, at->now - delay, kind, port) + at->router;
}

/* What the neighbours beyond a link port sent this way. */
FL_LANES_INLINE Lanes
arriving(const Place *at, FlTime delay, FlWireKind kind, size_t port)
{
    return load(wire(at, delay, kind, fl_port_opposite(port)) + at->mesh->step[port]);
}

/* Adds the routers whose lane is not zero to a set that the block's first vector starts. */
FL_LANES_INLINE void
report(const Place *at, uint64_t *routers, Lanes lanes)
{
    *routers = (at->lane ? *routers : 0) | lanes_in_use(lanes) << at->lane;
}

FL_LANES_INLINE void
count(uint8_t *counter, Lanes condition)
{
    store(counter, load(counter) - condition);
}

/* Round robin: the first requester at or after the pointer, or else the first of all. */
FL_LANES_INLINE Lanes
arbitrate(Lanes requesters, const uint8_t *pointer)
{
    const Lanes ahead = requesters & load(pointer);
    const Lanes candidates = ahead | (none(ahead) & requesters);
    return candidates & -candidates;
}

/* Moves the pointer past `winner` where there is one. */
FL_LANES_INLINE void
pass_turn(uint8_t *pointer, Lanes winner)
{
    store(pointer, -(winner + winner) | (load(pointer) & none(winner)));
}

FL_LANES_INLINE void
take_credits(const Place *at, Cycle *cycle)
{
    EACH (port, FL_PORTS) {
        const Lanes returned = port == FL_PORT_LOCAL
                                   ? load(wire(at, FL_SINK_CREDIT_DELAY, FL_WIRE_FLITS, port))
                                   : arriving(at, FL_CREDIT_DELAY, FL_WIRE_CREDITS, port);
        Lanes free_vcs = every(0);
        EACH (vc, at->vcs) {
            const Lanes credits = load(ROW(vcs[vc].credits[port])) - equal(returned, only(vc));
            store(ROW(vcs[vc].credits[port]), credits);
            cycle->with_credit[vc] |= ~none(credits) & only(port);
            free_vcs |= none(load(ROW(vcs[vc].flits_left[port]))) & only(vc);
        }
        store(ROW(free_vcs[port]), free_vcs);
        cycle->open_ports |= ~none(free_vcs) & only(port);
    }
    EACH (vc, at->vcs)
        cycle->with_credit[vc] &= ~load(ROW(dead_ports));
}

/* Takes in a flit, moves heads on by a stage, and runs the input's half of switch allocation. */
FL_LANES_INLINE void
run_input(const Place *at, Cycle *cycle, size_t port)
{
    const Lanes arrived = port == FL_PORT_LOCAL ? load(ROW(injected))
                                                : arriving(at, FL_FLIT_DELAY, FL_WIRE_FLITS, port);
    Lanes requests[FL_MESH_MAX_VCS] = {0};
    Lanes requested = every(0);
    Lanes asking = every(0);
    EACH (vc, at->vcs) {
        const Lanes flits = load(ROW(vcs[vc].flits[port])) - equal(arrived, only(vc));
        const Lanes route = load(ROW(vcs[vc].route[port]));
        const Lanes output_vc = load(ROW(vcs[vc].output_vc[port]));
        const Lanes wanted = route & ~none(flits);
        Lanes with_credit = every(0);
        EACH (other, at->vcs)
            with_credit |= equal(output_vc, only(other)) & cycle->with_credit[other];
        requests[vc] = wanted & with_credit;
        requested |= requests[vc];
        cycle->wanted_ports |= wanted;
        asking |= none(output_vc) & ~none(route & cycle->open_ports) & only(vc);
        store(ROW(vcs[vc].flits[port]), flits);
        store(ROW(vcs[vc].route[port]),
              route | (none(route) & ~none(flits) & every(FL_ROUTE_PENDING)));
    }
    store(ROW(asking_vcs[port]), asking);
    report(at, &at->block->asking[port], asking);

    const Lanes picked_port = arbitrate(requested, ROW(input_pointer[port]));
    Lanes rivals = every(0);
    EACH (vc, at->vcs)
        rivals |= equal(requests[vc], picked_port) & only(vc);
    const Lanes picked_vc = arbitrate(rivals, ROW(vc_pointer[port]));
    Lanes output_vc = every(0);
    EACH (vc, at->vcs)
        output_vc |= equal(picked_vc, only(vc)) & load(ROW(vcs[vc].output_vc[port]));
    cycle->picked_port[port] = picked_port;
    cycle->picked_vc[port] = picked_vc;
    cycle->picked_output_vc[port] = output_vc;
}

FL_LANES_INLINE void
count_link(const Place *at, size_t port, Lanes sent, Lanes tail, Lanes stalled)
{
    count(ROW(counters[port].flits), sent);
    count(ROW(counters[port].packets), tail);
    count(ROW(counters[port].stall_cycles), stalled);
    const Lanes before = load(ROW(counters[port].current_stall));
    const Lanes since_fold = every((uint8_t)(at->now - at->mesh->state->folded));
    count(ROW(counters[port].first_stall), stalled & equal(before, since_fold));
    count(ROW(counters[port].longest_stall),
          stalled & equal(before, load(ROW(counters[port].longest_stall))));
    store(ROW(counters[port].current_stall), (before - stalled) & stalled);
}

/* Runs the output's half of switch allocation and sends the winner's flit. */
FL_LANES_INLINE void
run_output(const Place *at, Cycle *cycle, size_t port)
{
    /* No route turns back, but a packet for the router's own node goes from local to local. */
    Lanes rivals = every(0);
    EACH (input, FL_PORTS)
        if (input != port || port == FL_PORT_LOCAL)
            rivals |= equal(cycle->picked_port[input], only(port)) & only(input);
    const Lanes winner = arbitrate(rivals, ROW(output_pointer[port]));
    pass_turn(ROW(output_pointer[port]), winner);
    Lanes sent_vc = every(0);
    EACH (input, FL_PORTS)
        if (input != port || port == FL_PORT_LOCAL)
            sent_vc |= equal(winner, only(input)) & cycle->picked_output_vc[input];
    store(wire(at, 0, FL_WIRE_FLITS, port), sent_vc);

    Lanes tail = every(0);
    EACH (vc, at->vcs) {
        const Lanes sent = equal(sent_vc, only(vc));
        const Lanes flits_left = load(ROW(vcs[vc].flits_left[port])) + sent;
        store(ROW(vcs[vc].flits_left[port]), flits_left);
        store(ROW(vcs[vc].credits[port]), load(ROW(vcs[vc].credits[port])) + sent);
        tail |= sent & none(flits_left);
    }
    cycle->winners |= winner;
    cycle->tail_senders |= winner & tail;

    if (port == FL_PORT_LOCAL) {
        store(ROW(ejected_tail), sent_vc & tail);
        report(at, &at->block->ejecting, tail);
        count(ROW(ejected_flits), ~none(load(wire(at, FL_FLIT_DELAY, FL_WIRE_FLITS, port))));
    } else {
        count_link(at, port, ~none(winner), tail, none(winner) & holds(cycle->wanted_ports, port));
    }
}

/* Takes a granted flit out of its buffer and returns the credit. */
FL_LANES_INLINE void
settle_input(const Place *at, const Cycle *cycle, size_t port)
{
    const Lanes won = holds(cycle->winners, port);
    const Lanes tail = holds(cycle->tail_senders, port);
    const Lanes left_vc = cycle->picked_vc[port] & won;
    pass_turn(ROW(input_pointer[port]), cycle->picked_port[port] & won);
    pass_turn(ROW(vc_pointer[port]), left_vc);
    store(wire(at, 0, FL_WIRE_CREDITS, port), left_vc);
    EACH (vc, at->vcs) {
        const Lanes left = equal(left_vc, only(vc));
        const Lanes stays = ~(left & tail);
        store(ROW(vcs[vc].flits[port]), load(ROW(vcs[vc].flits[port])) + left);
        store(ROW(vcs[vc].route[port]), load(ROW(vcs[vc].route[port])) & stays);
        store(ROW(vcs[vc].output_vc[port]), load(ROW(vcs[vc].output_vc[port])) & stays);
    }
}

/* A packet is started after the switch, so the flit that a source sends in one cycle is dealt
 * with here in the next, ahead of that cycle's credits, and is one cycle on the wire, not two. */
FL_LANES_INLINE void
run_source(const Place *at)
{
    const Lanes sending_vc = load(ROW(source_vc)) & ~none(load(ROW(source_flits_left)));
    const Lanes injected = sending_vc & load(ROW(source_open_vcs));
    const Lanes flits_left = load(ROW(source_flits_left)) + ~none(injected);
    const Lanes returned = load(wire(at, FL_CREDIT_DELAY, FL_WIRE_CREDITS, FL_PORT_LOCAL));
    Lanes open_vcs = every(0);
    EACH (vc, at->vcs) {
        const Lanes credits = load(ROW(vcs[vc].source_credits)) + equal(injected, only(vc)) -
                              equal(returned, only(vc));
        store(ROW(vcs[vc].source_credits), credits);
        open_vcs |= ~none(credits) & only(vc);
    }
    store(ROW(injected), injected);
    store(ROW(source_flits_left), flits_left);
    store(ROW(source_open_vcs), open_vcs);
    report(at, &at->block->sources_ready, open_vcs & none(flits_left));
}

FL_LANES_INLINE void
run_block(const FlMesh *shared, size_t block, size_t vcs)
{
    /* Stores of bytes may alias anything, so from local copies the compiler reloads less. */
    FlMeshState state = {.now = shared->state->now, .folded = shared->state->folded};
    FlMesh mesh = *shared;
    mesh.state = &state;
    Place at = {&mesh, fl_mesh_block(&mesh, block), 0, block * FL_BLOCK_ROUTERS, vcs, state.now};
    do {
        Cycle cycle = {.open_ports = every(FL_ROUTE_PENDING)};
        take_credits(&at, &cycle);
        EACH (port, FL_PORTS)
            run_input(&at, &cycle, port);
        EACH (port, FL_PORTS)
            run_output(&at, &cycle, port);
        EACH (port, FL_PORTS)
            settle_input(&at, &cycle, port);
        run_source(&at);
        at.lane += FL_LANES;
        at.router += FL_LANES;
    } while (at.lane < FL_BLOCK_ROUTERS && at.router < mesh.n_routers);
}

void
G_PASTE(fl_mesh_switch_, FL_LANES)(const FlMesh *mesh, size_t block)
{
    /* The usual numbers of VCs get code of their own. */
    switch (mesh->shape.vcs) {
    case 1:
        run_block(mesh, block, 1);
        break;
    case 2:
        run_block(mesh, block, 2);
        break;
    case 4:
        run_block(mesh, block, 4);
        break;
    default:
        run_block(mesh, block, mesh->shape.vcs);
    }
}
