#include "sim/noc/state.h"
#include "tests/sim/fixture.h"

enum {
    BLOCKED_CYCLES = 20
};

/* One link's counters, kept cycle by cycle in plain numbers. */
typedef struct {
    double counts[FL_COUNTERS];
    double stall;
    bool wanted;
    unsigned tail_vcs; /* those whose next flit is a tail */
} Tally;

static void
look_before_cycle(const FlMesh *mesh, const FlSite *link, Tally *tally)
{
    const FlBlock *block = fl_mesh_block(mesh, link->owner / FL_BLOCK_ROUTERS);
    const size_t lane = link->owner % FL_BLOCK_ROUTERS;
    tally->wanted = false;
    tally->tail_vcs = 0;
    for (FlPort input = 0; input < FL_PORTS; input++) {
        const size_t sender = fl_mesh_neighbour(&mesh->shape, link->owner, input);
        unsigned arriving = input == FL_PORT_LOCAL ? block->injected[lane] : 0;
        if (sender != SIZE_MAX)
            arriving = fl_mesh_wire(mesh, fl_mesh_now(mesh) - FL_FLIT_DELAY, FL_WIRE_FLITS,
                                    fl_port_opposite(input))[sender];
        for (size_t vc = 0; vc < mesh->shape.vcs; vc++) {
            const FlVcRows *rows = &block->vcs[vc];
            tally->wanted |= rows->route[input][lane] == 1U << link->slot &&
                             (rows->flits[input][lane] > 0 || arriving == 1U << vc);
            tally->tail_vcs |= (unsigned)(rows->flits_left[link->slot][lane] == 1) << vc;
        }
    }
}

static void
look_after_cycle(const FlMesh *mesh, const FlSite *link, bool dead, Tally *tally)
{
    const unsigned sent =
        fl_mesh_wire(mesh, fl_mesh_now(mesh) - 1, FL_WIRE_FLITS, link->slot)[link->owner];
    REQUIRE(!(dead && sent));
    const bool stalled = tally->wanted && !sent;
    double *counts = tally->counts;
    tally->stall = stalled ? tally->stall + 1 : 0;
    counts[FL_COUNTER_PACKETS] += (sent & tally->tail_vcs) != 0;
    counts[FL_COUNTER_FLITS] += sent != 0;
    counts[FL_COUNTER_STALL_CYCLES] += stalled;
    counts[FL_COUNTER_LONGEST_STALL] = fmax(counts[FL_COUNTER_LONGEST_STALL], tally->stall);
    counts[FL_COUNTER_BLOCKED] = tally->stall >= BLOCKED_CYCLES;
}

/* Returns how many links are blocked. */
static size_t
compare_sample(FlMesh *mesh, const FlSchema *schema, Tally *tallies)
{
    g_autofree double *row = g_new(double, schema->n_channels);
    fl_mesh_sample(mesh, schema, BLOCKED_CYCLES, row);
    size_t blocked = 0;
    for (size_t link = 0; link < schema->n_sites; link++) {
        double *counts = tallies[link].counts;
        blocked += counts[FL_COUNTER_BLOCKED] > 0;
        for (FlCounter counter = 0; counter < FL_COUNTERS; counter++) {
            REQUIRE(row[counter * schema->n_sites + link] == counts[counter]);
            counts[counter] = 0;
        }
    }
    return blocked;
}

TEST(counters_equal_a_tally_of_every_cycle_at_any_period)
{
    const FlTime periods[] = {1, 7, 80, 254, 255, 256, 257, 510, 700};
    size_t blocked = 0;
    for (uint64_t seed = 100; seed < 180; seed++) {
        g_auto(TestCase) test = test_case(seed);
        const FlSchema *schema = test.schema;
        if (schema->n_sites > 300)
            continue;
        const FlTime period = periods[seed % G_N_ELEMENTS(periods)];
        const FlSite *dead = test_case_draw_link(&test);
        const FlTime onset = (FlTime)fl_random_below(&test.random, 1500);
        g_autoptr(FlMesh) mesh = test_case_mesh(&test);
        g_autofree Tally *tallies = g_new0(Tally, schema->n_sites);
        for (FlTime cycle = 0; cycle < MAX(600, 2 * period); cycle++) {
            if (cycle == onset)
                fl_mesh_kill_link(mesh, dead->owner, dead->slot);
            for (size_t link = 0; link < schema->n_sites; link++)
                look_before_cycle(mesh, &schema->sites[link], &tallies[link]);
            fl_mesh_run(mesh, cycle + 1, NULL);
            for (size_t link = 0; link < schema->n_sites; link++)
                look_after_cycle(mesh, &schema->sites[link],
                                 &schema->sites[link] == dead && cycle >= onset, &tallies[link]);
            if ((cycle + 1) % period == 0)
                blocked += compare_sample(mesh, schema, tallies);
        }
    }
    CHECK(blocked > 0);
}

/* Link 0>1 is dead from the start. The first packet's head is ready for the switch in cycle 14. */
TEST(a_dead_link_stalls_from_the_first_flit_that_wants_it)
{
    g_auto(TestWorld) world =
        test_world(&test_alone,
                   "width = 2; height = 2; sampling_period = 40; blocked_after = 66;"
                   "traffic = { pattern = \"trace\"; file = \"%s\"; };"
                   "faults = { links = [\"0>1\"]; times = [0]; aligned = true; };",
                   test_write("t.csv", "created,src,dst\n10,0,1\n10,2,3\n999,3,3\n"));
    g_autoptr(GArray) episodes = test_world_episodes(&world, 0, false);
    const FlEpisode *fault = &g_array_index(episodes, FlEpisode, 0);
    REQUIRE(fault->example.n_tickets == 1 && fault->truths->exercised);
    const FlSchema *schema = world.layout->schema;
    for (size_t row = 0; row < 3; row++) {
        g_autoptr(GString) seen = g_string_new("");
        const double *values = fl_series_row(&fault->example.series, row);
        for (size_t channel = 0; channel < schema->n_channels; channel++)
            if (values[channel] != 0)
                g_string_append_printf(seen, "%s=%g ", schema->channels[channel].name,
                                       values[channel]);
        const char *const wanted[] = {
            "packets_2_3=1 flits_2_3=5 stall_cycles_0_1=26 longest_stall_0_1=26 ",
            "stall_cycles_0_1=40 longest_stall_0_1=66 blocked_0_1=1 ",
            "stall_cycles_0_1=40 longest_stall_0_1=106 blocked_0_1=1 "};
        CHECK_TEXT(seen->str, wanted[row]);
    }
}
