/* Everything that happens once for a packet at a router: starting it at its source, routing it,
 * giving it a VC, and delivering it. */
#include "sim/noc/state.h"

/* A VC's number among all of a router's is port * 8 + vc. The gaps leave the cyclic order alone. */
enum {
    VC_NUMBERS = 64
};

/* An input VC's bid for an output VC. */
typedef struct {
    uint8_t lane, input, vc, output, output_vc;
    uint8_t distance; /* from the output VC's pointer; the nearest wins */
} Claim;

static inline size_t
lowest(uint64_t set)
{
    return (size_t)__builtin_ctzll(set);
}

/* The first member of `set` at or after `pointer`, going round. */
static inline size_t
first_from(uint64_t set, size_t pointer)
{
    const uint64_t turned = set >> pointer | set << (-pointer % VC_NUMBERS);
    return (lowest(turned) + pointer) % VC_NUMBERS;
}

static inline uint32_t
dequeue(const FlMesh *mesh, FlQueue *queue)
{
    const uint32_t packet = queue->first;
    queue->first = mesh->packets[packet].next;
    return packet;
}

/* Appending to an empty queue writes to the unused packet FL_NO_PACKET, which saves a branch. */
static inline void
enqueue(const FlMesh *mesh, FlQueue *queue, uint32_t packet)
{
    const uint32_t occupied = -(uint32_t)(queue->first != FL_NO_PACKET);
    mesh->packets[queue->last & occupied].next = packet;
    mesh->packets[packet].next = FL_NO_PACKET;
    queue->first |= packet & ~occupied;
    queue->last = packet;
}

static inline uint64_t
block_of(size_t router)
{
    return UINT64_C(1) << (router / FL_BLOCK_ROUTERS);
}

static inline size_t
route_xy(const FlMesh *mesh, size_t router, const FlPacket *packet)
{
    const unsigned x = mesh->x[router];
    const unsigned y = mesh->y[router];
    return lowest((unsigned)(packet->to_x > x) << FL_PORT_PLUS_X |
                  (unsigned)(packet->to_x < x) << FL_PORT_MINUS_X |
                  (unsigned)(packet->to_y > y) << FL_PORT_PLUS_Y |
                  (unsigned)(packet->to_y < y) << FL_PORT_MINUS_Y | 1U << FL_PORT_LOCAL);
}

/* The input's half of VC allocation. Returns false if its output has no free VC. */
static inline bool
make_claim(const FlMesh *mesh, FlBlock *block, size_t router, size_t input, size_t vc, Claim *claim)
{
    const size_t lane = router % FL_BLOCK_ROUTERS;
    const FlPacket *packet = &mesh->packets[fl_mesh_queue(mesh, router, input, vc)->first];
    const size_t output = route_xy(mesh, router, packet);
    block->vcs[vc].route[input][lane] = (uint8_t)(1U << output);
    const uint64_t free_vcs = block->free_vcs[output][lane];
    if (!free_vcs)
        return false;
    const size_t output_vc =
        first_from(free_vcs << output * FL_MESH_MAX_VCS, block->vcs[vc].ask_pointer[input][lane]) %
        FL_MESH_MAX_VCS;
    FlVcRows *wanted = &block->vcs[output_vc];
    const uint8_t distance =
        (input * FL_MESH_MAX_VCS + vc - wanted->grant_pointer[output][lane]) % VC_NUMBERS;
    wanted->best_claim[output][lane] = MIN(wanted->best_claim[output][lane], distance);
    *claim = (Claim){(uint8_t)lane,   (uint8_t)input,     (uint8_t)vc,
                     (uint8_t)output, (uint8_t)output_vc, distance};
    return true;
}

/* The output's half. The packet joins the next queue at once, as packets cannot overtake on a VC.
 * Returns the blocks that it disturbs. */
static inline uint64_t
settle_claim(const FlMesh *mesh, FlBlock *block, size_t first_router, Claim claim)
{
    static const uint8_t next_queue[FL_PORTS] = {FL_PORT_MINUS_X, FL_PORT_PLUS_X, FL_PORT_MINUS_Y,
                                                 FL_PORT_PLUS_Y, FL_SINK};
    FlVcRows *input = &block->vcs[claim.vc];
    FlVcRows *output = &block->vcs[claim.output_vc];
    if (output->best_claim[claim.output][claim.lane] != claim.distance)
        return 0;
    const size_t router = first_router + claim.lane;
    const size_t next_router = router + (size_t)mesh->step[claim.output];
    const uint32_t packet = dequeue(mesh, fl_mesh_queue(mesh, router, claim.input, claim.vc));
    enqueue(mesh, fl_mesh_queue(mesh, next_router, next_queue[claim.output], claim.output_vc),
            packet);
    output->best_claim[claim.output][claim.lane] = FL_NO_CLAIM;
    output->flits_left[claim.output][claim.lane] = mesh->packets[packet].flits;
    output->grant_pointer[claim.output][claim.lane] =
        (uint8_t)(claim.input * FL_MESH_MAX_VCS + claim.vc + 1);
    input->output_vc[claim.input][claim.lane] = (uint8_t)(1U << claim.output_vc);
    input->ask_pointer[claim.input][claim.lane] =
        (uint8_t)(claim.output * FL_MESH_MAX_VCS + claim.output_vc + 1);
    return block_of(next_router);
}

/* Lists the asking inputs as input * 64 + lane. Writing a few entries too many, which the next
 * input overwrites, spares the branch that would most often be mispredicted. */
static inline size_t
list_asking(const FlBlock *block, uint16_t *list)
{
    enum {
        STRIDE = 4
    };
    size_t count = 0;
    for (size_t input = 0; input < FL_PORTS; input++) {
        uint64_t lanes = block->asking[input];
        do {
#pragma GCC unroll 4
            for (size_t i = 0; i < STRIDE; i++) {
                list[count] =
                    (uint16_t)(input * FL_BLOCK_ROUTERS + lowest(lanes | UINT64_C(1) << 63));
                count += lanes != 0;
                lanes &= lanes - 1;
            }
        } while (lanes);
    }
    return count;
}

static void
allocate_vcs(const FlMesh *mesh, size_t index)
{
    FlBlock *block = fl_mesh_block(mesh, index);
    const size_t first_router = index * FL_BLOCK_ROUTERS;
    uint16_t asking[FL_PORTS * FL_BLOCK_ROUTERS + 1];
    Claim claims[FL_PORTS * FL_MESH_MAX_VCS * FL_BLOCK_ROUTERS];
    const size_t n_asking = list_asking(block, asking);
    size_t n_claims = 0;
    for (size_t i = 0; i < n_asking; i++) {
        const size_t input = asking[i] / FL_BLOCK_ROUTERS;
        const size_t lane = asking[i] % FL_BLOCK_ROUTERS;
        uint64_t vcs = block->asking_vcs[input][lane];
        do {
            n_claims +=
                make_claim(mesh, block, first_router + lane, input, lowest(vcs), &claims[n_claims]);
            vcs &= vcs - 1;
        } while (vcs);
    }
    uint64_t disturbed = 0;
    for (size_t i = 0; i < n_claims; i++)
        disturbed |= settle_claim(mesh, block, first_router, claims[i]);
    mesh->state->disturbed |= disturbed;
}

static void
deliver_packets(const FlMesh *mesh, size_t index, const FlMeshObserver *observer)
{
    const FlBlock *block = fl_mesh_block(mesh, index);
    FlMeshState *state = mesh->state;
    for (uint64_t lanes = block->ejecting; lanes; lanes &= lanes - 1) {
        const size_t lane = lowest(lanes);
        const uint32_t packet =
            dequeue(mesh, fl_mesh_queue(mesh, index * FL_BLOCK_ROUTERS + lane, FL_SINK,
                                        lowest(block->ejected_tail[lane])));
        if (observer)
            observer->delivered(observer->listener, &mesh->packets[packet],
                                state->now + FL_FLIT_DELAY);
        mesh->packets[packet].next = state->free_packet;
        state->free_packet = packet;
    }
}

static uint32_t
take_packet(const FlMesh *mesh)
{
    FlMeshState *state = mesh->state;
    const uint32_t packet = state->free_packet;
    if (packet == FL_NO_PACKET)
        return state->used_packets++;
    state->free_packet = mesh->packets[packet].next;
    return packet;
}

static void
start_packet(const FlMesh *mesh, FlBlock *block, size_t router, const FlMeshObserver *observer)
{
    const size_t lane = router % FL_BLOCK_ROUTERS;
    FlCursor *cursor = &mesh->cursors[router];
    /* The first VC with a credit after the one that the last packet took. */
    const uint64_t open_vcs = block->source_open_vcs[lane];
    const uint64_t later_vcs = open_vcs & -(UINT64_C(2) * block->source_vc[lane]);
    const size_t vc = lowest(later_vcs | open_vcs << FL_MESH_MAX_VCS) % FL_MESH_MAX_VCS;
    block->source_vc[lane] = (uint8_t)(1U << vc);
    block->source_flits_left[lane] = cursor->flits;

    const uint32_t packet = take_packet(mesh);
    mesh->packets[packet] = (FlPacket){.created = cursor->created,
                                       .injected = mesh->state->now,
                                       .order = cursor->order,
                                       .source = (uint16_t)router,
                                       .to_x = mesh->x[cursor->destination],
                                       .to_y = mesh->y[cursor->destination],
                                       .flits = cursor->flits};
    enqueue(mesh, fl_mesh_queue(mesh, router, FL_PORT_LOCAL, vc), packet);
    mesh->state->disturbed |= block_of(router);
    fl_workload_advance(mesh->workload, cursor);
    if (observer)
        observer->started(observer->listener, &mesh->packets[packet]);
}

static inline uint64_t *
wheel_slot(const FlMesh *mesh, FlTime cycle, size_t block)
{
    return &mesh->wheel[(size_t)cycle % FL_WHEEL_SLOTS * mesh->n_blocks + block];
}

void
fl_mesh_start_packets(const FlMesh *mesh, size_t index, const FlMeshObserver *observer)
{
    FlBlock *block = fl_mesh_block(mesh, index);
    const FlTime now = mesh->state->now;
    const uint64_t waiting = block->sources_waiting | *wheel_slot(mesh, now, index);
    *wheel_slot(mesh, now, index) = 0;
    block->sources_waiting = waiting & ~block->sources_ready;
    for (uint64_t lanes = waiting & block->sources_ready; lanes; lanes &= lanes - 1) {
        const size_t router = index * FL_BLOCK_ROUTERS + lowest(lanes);
        const FlCursor *cursor = &mesh->cursors[router];
        if (cursor->created > mesh->state->last_created)
            continue;
        /* Otherwise it is due in a later turn of the wheel. */
        if (cursor->created <= now)
            start_packet(mesh, block, router, observer);
        *wheel_slot(mesh, MAX(cursor->created, now + 1), index) |= lanes & -lanes;
    }
}

void
fl_mesh_move_heads(const FlMesh *mesh, size_t block, const FlMeshObserver *observer)
{
    allocate_vcs(mesh, block);
    deliver_packets(mesh, block, observer);
    fl_mesh_start_packets(mesh, block, observer);
}
