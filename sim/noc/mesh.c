#include "sim/noc/state.h"

#include <string.h>

enum {
    /* Between looks for blocks that can sleep; long enough for a block's wires to empty. */
    SLEEP_CHECK_CYCLES = 2 * FL_WIRE_SLOTS,
};

FlVectors
fl_mesh_widest_vectors(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw"))
        return FL_VECTORS_64;
    if (__builtin_cpu_supports("avx2"))
        return FL_VECTORS_32;
#endif
    return FL_VECTORS_16;
}

static const FlSwitchFunc switches[] = {
    [FL_VECTORS_16] = fl_mesh_switch_16,
#ifdef __x86_64__
    [FL_VECTORS_32] = fl_mesh_switch_32,
    [FL_VECTORS_64] = fl_mesh_switch_64,
#endif
};

size_t
fl_mesh_neighbour(const FlMeshShape *shape, size_t router, FlPort port)
{
    const size_t x = router % shape->width;
    const size_t y = router / shape->width;
    switch (port) {
    case FL_PORT_PLUS_X:
        return x + 1 < shape->width ? router + 1 : SIZE_MAX;
    case FL_PORT_MINUS_X:
        return x > 0 ? router - 1 : SIZE_MAX;
    case FL_PORT_PLUS_Y:
        return y + 1 < shape->height ? router + shape->width : SIZE_MAX;
    case FL_PORT_MINUS_Y:
        return y > 0 ? router - shape->width : SIZE_MAX;
    default:
        return SIZE_MAX;
    }
}

/* Returns where a part of the arena starts, and moves `end` past it to the next cache line. */
static size_t
reserve(size_t *end, size_t bytes)
{
    const size_t start = *end;
    *end += (bytes + FL_BLOCK_ROUTERS - 1) / FL_BLOCK_ROUTERS * FL_BLOCK_ROUTERS;
    return start;
}

static void
allocate_arena(FlMesh *mesh)
{
    const size_t n_queues = mesh->n_routers * (FL_SINK + 1) * mesh->shape.vcs;
    /* A head in a queue has spent a credit, but for the newest, which may only have its VC. */
    const size_t most_packets = 1 + n_queues * (mesh->shape.buffer_flits + 1);
    const size_t n_wires = (size_t)FL_WIRE_SLOTS * FL_WIRE_KINDS * FL_PORTS;
    size_t end = 0;
    const size_t state = reserve(&end, sizeof(FlMeshState));
    const size_t blocks = reserve(&end, mesh->n_blocks * mesh->block_bytes);
    const size_t wires = reserve(&end, FL_BLOCK_ROUTERS + n_wires * mesh->wire_bytes);
    const size_t totals = reserve(&end, mesh->n_blocks * FL_LINK_PORTS * sizeof(FlPortTotals));
    const size_t wheel = reserve(&end, FL_WHEEL_SLOTS * mesh->n_blocks * sizeof(uint64_t));
    const size_t cursors = reserve(&end, mesh->n_routers * sizeof(FlCursor));
    const size_t queues = reserve(&end, n_queues * sizeof(FlQueue));
    const size_t packets = reserve(&end, most_packets * sizeof(FlPacket));

    /* Zeroed by calloc, so that room for packets that never exist is never touched. */
    mesh->memory = g_malloc0(end + FL_BLOCK_ROUTERS);
    uint8_t *arena = (uint8_t *)mesh->memory + -(uintptr_t)mesh->memory % FL_BLOCK_ROUTERS;
    mesh->state = (FlMeshState *)(arena + state);
    mesh->blocks = arena + blocks;
    mesh->wires = arena + wires;
    mesh->totals = (FlPortTotals *)(arena + totals);
    mesh->wheel = (uint64_t *)(arena + wheel);
    mesh->cursors = (FlCursor *)(arena + cursors);
    mesh->queues = (FlQueue *)(arena + queues);
    mesh->packets = (FlPacket *)(arena + packets);
}

static void
reset_block(const FlMesh *mesh, FlBlock *block)
{
    for (size_t vc = 0; vc < mesh->shape.vcs; vc++) {
        FlVcRows *rows = &block->vcs[vc];
        memset(rows->credits, (int)mesh->shape.buffer_flits, sizeof rows->credits);
        memset(rows->source_credits, (int)mesh->shape.buffer_flits, sizeof rows->source_credits);
        memset(rows->best_claim, FL_NO_CLAIM, sizeof rows->best_claim);
    }
}

FlMesh *
fl_mesh_new(const FlMeshShape *shape, const FlWorkload *workload, uint64_t seed)
{
    g_assert(shape->vectors <= fl_mesh_widest_vectors());
    const size_t n_routers = shape->width * shape->height;
    const size_t n_blocks = (n_routers + FL_BLOCK_ROUTERS - 1) / FL_BLOCK_ROUTERS;
    FlMesh *mesh = g_new(FlMesh, 1);
    *mesh = (FlMesh){.shape = *shape,
                     .workload = workload,
                     .run_switch = switches[shape->vectors],
                     .n_routers = n_routers,
                     .n_blocks = n_blocks,
                     .block_bytes = sizeof(FlBlock) + shape->vcs * sizeof(FlVcRows),
                     .wire_bytes = (n_blocks + 1) * FL_BLOCK_ROUTERS,
                     .step = {1, -1, (ptrdiff_t)shape->width, -(ptrdiff_t)shape->width, 0},
                     .x = g_new(uint8_t, n_routers),
                     .y = g_new(uint8_t, n_routers)};
    allocate_arena(mesh);
    *mesh->state = (FlMeshState){.last_created = FL_NEVER - 1,
                                 .awake = UINT64_MAX >> (64 - n_blocks),
                                 .used_packets = FL_NO_PACKET + 1};
    for (size_t block = 0; block < n_blocks; block++)
        reset_block(mesh, fl_mesh_block(mesh, block));
    for (size_t router = 0; router < n_routers; router++) {
        mesh->x[router] = (uint8_t)(router % shape->width);
        mesh->y[router] = (uint8_t)(router / shape->width);
        mesh->cursors[router] = fl_workload_first(workload, router, seed);
        /* The first cycle puts each source on the wheel. */
        fl_mesh_block(mesh, router / FL_BLOCK_ROUTERS)->sources_waiting |=
            UINT64_C(1) << router % FL_BLOCK_ROUTERS;
    }
    return mesh;
}

void
fl_mesh_free(FlMesh *mesh)
{
    if (!mesh)
        return;
    g_free(mesh->memory);
    g_free(mesh->x);
    g_free(mesh->y);
    g_free(mesh);
}

void
fl_mesh_copy(FlMesh *copy, const FlMesh *mesh)
{
    const uint8_t *end = (const uint8_t *)(mesh->packets + mesh->state->used_packets);
    memcpy(copy->state, mesh->state, (size_t)(end - (const uint8_t *)mesh->state));
}

static bool
all_equal(const void *bytes, size_t count, size_t value)
{
    const uint8_t *first = bytes;
    return first[0] == value && memcmp(first, first + 1, count - 1) == 0;
}

/* Whether no packet is in a block or on its way there, and all of its credits are home. */
static bool
is_at_rest(const FlMesh *mesh, size_t index)
{
    const FlBlock *block = fl_mesh_block(mesh, index);
    for (size_t vc = 0; vc < mesh->shape.vcs; vc++) {
        const FlVcRows *rows = &block->vcs[vc];
        if (!all_equal(rows->flits_left, sizeof rows->flits_left, 0) ||
            !all_equal(rows->credits, sizeof rows->credits, mesh->shape.buffer_flits) ||
            !all_equal(rows->source_credits, sizeof rows->source_credits, mesh->shape.buffer_flits))
            return false;
    }
    const size_t first = index * FL_BLOCK_ROUTERS;
    const FlQueue *end = fl_mesh_queue(mesh, MIN(first + FL_BLOCK_ROUTERS, mesh->n_routers), 0, 0);
    for (const FlQueue *queue = fl_mesh_queue(mesh, first, 0, 0); queue < end; queue++)
        if (queue->first != FL_NO_PACKET)
            return false;
    return true;
}

/* A block sleeps once it has been at rest at two looks in a row, so busy ones cost nothing here. */
static void
put_blocks_to_sleep(const FlMesh *mesh)
{
    FlMeshState *state = mesh->state;
    uint64_t resting = 0;
    for (uint64_t quiet = state->awake & ~state->disturbed; quiet; quiet &= quiet - 1)
        if (is_at_rest(mesh, (size_t)__builtin_ctzll(quiet)))
            resting |= quiet & -quiet;
    state->awake &= ~(resting & state->resting);
    state->resting = resting;
    state->disturbed = 0;
}

static void
tick(const FlMesh *mesh, const FlMeshObserver *observer)
{
    FlMeshState *state = mesh->state;
    for (size_t block = 0; block < mesh->n_blocks; block++) {
        if (state->awake >> block & 1) {
            mesh->run_switch(mesh, block);
            fl_mesh_move_heads(mesh, block, observer);
        } else {
            fl_mesh_start_packets(mesh, block, observer);
        }
    }
    state->awake |= state->disturbed;
    state->now++;
    if (state->now % SLEEP_CHECK_CYCLES == 0)
        put_blocks_to_sleep(mesh);
}

FlTime
fl_mesh_next_activity(const FlMesh *mesh)
{
    if (mesh->state->awake)
        return mesh->state->now;
    FlTime next = FL_NEVER;
    for (size_t router = 0; router < mesh->n_routers; router++)
        next = MIN(next, mesh->cursors[router].created);
    return next > mesh->state->last_created ? FL_NEVER : next;
}

void
fl_mesh_run(FlMesh *mesh, FlTime until, const FlMeshObserver *observer)
{
    FlMeshState *state = mesh->state;
    while (state->now < until) {
        if (!state->awake) {
            const FlTime next = fl_mesh_next_activity(mesh);
            state->now = MIN(until, next);
            if (state->now == until)
                break;
        }
        if (state->now - state->folded >= FL_FOLD_CYCLES)
            fl_mesh_fold_counters(mesh);
        tick(mesh, observer);
    }
}

FlTime
fl_mesh_now(const FlMesh *mesh)
{
    return mesh->state->now;
}

void
fl_mesh_kill_link(FlMesh *mesh, size_t router, FlPort port)
{
    fl_mesh_block(mesh, router / FL_BLOCK_ROUTERS)->dead_ports[router % FL_BLOCK_ROUTERS] |=
        (uint8_t)(1U << port);
}

void
fl_mesh_stop_sources(FlMesh *mesh)
{
    mesh->state->last_created = mesh->state->now - 1;
}

FlCursor
fl_mesh_source(const FlMesh *mesh, size_t node)
{
    return mesh->cursors[node];
}
