/* Properties that hold for a mesh of any shape. */
#include "sim/noc/state.h"
#include "tests/sim/fixture.h"
#include "traffic/trace.h"

enum {
    CASES = 40
};

/* How many of the last `cycles` put something on a wire for this VC. */
static size_t
on_wire(const FlMesh *mesh, FlWireKind kind, size_t router, size_t port, size_t vc, FlTime cycles)
{
    size_t count = 0;
    for (FlTime age = 1; age <= cycles; age++)
        count += fl_mesh_wire(mesh, fl_mesh_now(mesh) - age, kind, port)[router] >> vc & 1;
    return count;
}

/* The slots of an input buffer that hold a flit or whose credit is on its way back. */
static size_t
slots_in_use(const FlMesh *mesh, size_t router, size_t port, size_t vc)
{
    const FlBlock *block = fl_mesh_block(mesh, router / FL_BLOCK_ROUTERS);
    return block->vcs[vc].flits[port][router % FL_BLOCK_ROUTERS] +
           on_wire(mesh, FL_WIRE_CREDITS, router, port, vc, FL_CREDIT_DELAY);
}

/* Checks each credit loop that starts at one VC of a router, and counts the flits there. */
static size_t
audit_vc(const FlMesh *mesh, size_t router, size_t vc)
{
    const FlBlock *block = fl_mesh_block(mesh, router / FL_BLOCK_ROUTERS);
    const FlVcRows *rows = &block->vcs[vc];
    const size_t lane = router % FL_BLOCK_ROUTERS;
    const size_t depth = mesh->shape.buffer_flits;
    size_t flits = block->injected[lane] >> vc & 1;
    REQUIRE(rows->source_credits[lane] + flits + slots_in_use(mesh, router, FL_PORT_LOCAL, vc) ==
            depth);
    for (FlPort port = 0; port < FL_PORTS; port++) {
        const size_t next = fl_mesh_neighbour(&mesh->shape, router, port);
        const size_t flying = on_wire(mesh, FL_WIRE_FLITS, router, port, vc, FL_FLIT_DELAY);
        size_t spent = 0;
        if (port == FL_PORT_LOCAL)
            spent = on_wire(mesh, FL_WIRE_FLITS, router, port, vc, FL_SINK_CREDIT_DELAY);
        else if (next != SIZE_MAX)
            spent = flying + slots_in_use(mesh, next, fl_port_opposite(port), vc);
        REQUIRE(rows->credits[port][lane] + spent == depth);
        flits += flying + rows->flits[port][lane];
    }
    return flits;
}

static void
audit(FlMesh *mesh, const TestLog *log)
{
    uint64_t flits = fl_mesh_ejected_flits(mesh);
    for (size_t router = 0; router < mesh->n_routers; router++) {
        flits += fl_mesh_block(mesh, router / FL_BLOCK_ROUTERS)
                     ->source_flits_left[router % FL_BLOCK_ROUTERS];
        for (size_t vc = 0; vc < mesh->shape.vcs; vc++)
            flits += audit_vc(mesh, router, vc);
    }
    REQUIRE(flits == log->started_flits);
}

TEST(flits_and_credits_are_conserved_in_every_cycle)
{
    for (uint64_t seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) test = test_case(seed);
        g_autoptr(FlMesh) mesh = test_case_mesh(&test);
        const FlSite *link = test_case_draw_link(&test);
        TestLog log = {0};
        for (FlTime cycle = 1; cycle <= test.cycles; cycle++) {
            if (seed % 3 == 0 && cycle == test.cycles / 3)
                fl_mesh_kill_link(mesh, link->owner, link->slot);
            test_run(mesh, cycle, &log);
            audit(mesh, &log);
        }
        CHECK(log.started > 0);
    }
}

TEST(a_healthy_network_drains)
{
    for (uint64_t seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) test = test_case(seed);
        g_autoptr(FlMesh) mesh = test_case_mesh(&test);
        uint64_t created = 0;
        for (size_t node = 0; node < mesh->n_routers; node++)
            for (FlCursor cursor = fl_mesh_source(mesh, node); cursor.created < test.cycles;
                 fl_workload_advance(test.workload, &cursor))
                created++;
        TestLog log = {0};
        test_run(mesh, test.cycles, &log);
        fl_mesh_stop_sources(mesh);
        test_run(mesh, 1000000, &log);
        CHECK(fl_mesh_next_activity(mesh) == FL_NEVER);
        CHECK_EQUAL(log.delivered, created);
        CHECK_EQUAL(fl_mesh_ejected_flits(mesh), log.started_flits);
        audit(mesh, &log);
    }
}

/* Runs two meshes on, with the same link dead in some cases, and compares all that they give. */
static void
check_same_future(TestCase *test, FlMesh *a, FlMesh *b)
{
    const FlSite *link = test_case_draw_link(test);
    const FlTime until = fl_mesh_now(a) + 3 * test->cycles;
    FlMesh *meshes[] = {a, b};
    TestLog logs[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        if (test->seed % 3 == 0)
            fl_mesh_kill_link(meshes[i], link->owner, link->slot);
        test_run(meshes[i], until, &logs[i]);
    }
    CHECK_THAT(logs[0].digest == logs[1].digest && test_samples_agree(test->schema, a, b),
               "case %d differs", (int)test->seed);
}

TEST(vector_widths_agree)
{
    for (uint64_t seed = 0; seed < CASES; seed++) {
        for (FlVectors vectors = 0; vectors < fl_mesh_widest_vectors(); vectors++) {
            g_auto(TestCase) test = test_case(seed);
            g_autoptr(FlMesh) widest = test_case_mesh(&test);
            test.shape.vectors = vectors;
            g_autoptr(FlMesh) narrow = test_case_mesh(&test);
            check_same_future(&test, widest, narrow);
        }
    }
}

TEST(a_copy_forgets_its_own_past)
{
    for (uint64_t seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) test = test_case(seed);
        g_autoptr(FlMesh) mesh = test_case_mesh(&test);
        g_autoptr(FlMesh) copy = fl_mesh_new(&test.shape, test.workload, seed + 1);
        const FlSite *link = test_case_draw_link(&test);
        fl_mesh_kill_link(copy, link->owner, link->slot);
        fl_mesh_run(copy, 2 * test.cycles, NULL);
        fl_mesh_run(mesh, test.cycles, NULL);
        fl_mesh_copy(copy, mesh);
        check_same_future(&test, mesh, copy);
    }
}

/* Bursts of packets, with gaps in which some blocks, or all, fall asleep. */
static FlWorkload *
sparse_workload(const TestCase *test, FlTime origin)
{
    const size_t nodes = test->shape.width * test->shape.height;
    g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(FlTracePacket));
    FlRandom random = test->random;
    FlTracePacket packet = {.created = origin};
    for (int i = 0; i < 24; i++) {
        packet.created += (FlTime)fl_random_below(&random, i % 3 == 0 ? 400 : 12);
        packet.source = (uint16_t)fl_random_below(&random, nodes);
        packet.destination = (uint16_t)fl_random_below(&random, i % 2 ? nodes : 2);
        g_array_append_val(packets, packet);
    }
    return fl_workload_new_trace(packets, nodes, fl_workload_first(test->workload, 0, 0).flits);
}

TEST(sleep_and_skipped_time_change_nothing)
{
    const FlTime origin = (INT64_C(1) << 53) - 3001;
    size_t naps = 0;
    for (uint64_t seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) test = test_case(seed);
        g_autoptr(FlWorkload) early = sparse_workload(&test, 0);
        g_autoptr(FlWorkload) late = sparse_workload(&test, origin);
        g_autoptr(FlMesh) awake = fl_mesh_new(&test.shape, early, 0);
        g_autoptr(FlMesh) sleepy = fl_mesh_new(&test.shape, late, 0);
        const uint64_t all_blocks = awake->state->awake;
        TestLog awake_log = {0};
        TestLog sleepy_log = {.origin = origin};
        for (FlTime cycle = 1; cycle <= 2700; cycle++) {
            awake->state->awake = all_blocks;
            test_run(awake, cycle, &awake_log);
            if (cycle % 300 == 0) {
                test_run(sleepy, origin + cycle, &sleepy_log);
                naps += sleepy->state->awake && sleepy->state->awake != all_blocks;
                CHECK(test_samples_agree(test.schema, awake, sleepy));
                audit(sleepy, &sleepy_log);
            }
        }
        CHECK(awake_log.delivered > 0 && awake_log.digest == sleepy_log.digest);
    }
    CHECK(naps > 0);
}
