#include "sim/noc/counters.h"

#include <string.h>

#include "sim/noc/state.h"

static const char *const counter_names[FL_COUNTERS] = {"packets", "flits", "stall_cycles",
                                                       "longest_stall", "blocked"};

FlSchema *
fl_mesh_schema(const FlMeshShape *shape, FlTime sampling_period)
{
    FlSchema *schema =
        fl_schema_new("cycles", sampling_period, shape->width, shape->height, FL_LINK_PORTS);
    char name[64];
    for (size_t router = 0; router < shape->width * shape->height; router++) {
        for (FlPort port = 0; port < FL_LINK_PORTS; port++) {
            const size_t neighbour = fl_mesh_neighbour(shape, router, port);
            if (neighbour == SIZE_MAX)
                continue;
            g_snprintf(name, sizeof name, "%zu>%zu", router, neighbour);
            fl_schema_add_site(schema, name, router, port);
        }
    }
    for (FlCounter counter = 0; counter < FL_COUNTERS; counter++) {
        for (size_t site = 0; site < schema->n_sites; site++) {
            g_snprintf(name, sizeof name, "%s_%s", counter_names[counter],
                       schema->sites[site].name);
            fl_schema_add_channel(schema, g_strdelimit(name, ">", '_'), counter_names[counter],
                                  site);
        }
    }
    return schema;
}

static FlPortTotals *
totals_of(const FlMesh *mesh, size_t block, size_t port)
{
    return &mesh->totals[block * FL_LINK_PORTS + port];
}

/* A stall that was under way at the last fold goes on in the rows' first stall. */
static void
fold_port(FlPortTotals *restrict totals, FlCounterRows *restrict rows, uint32_t cycles)
{
#pragma omp simd
    for (size_t lane = 0; lane < FL_BLOCK_ROUTERS; lane++) {
        const uint32_t first = rows->first_stall[lane];
        const uint32_t joined = (totals->current_stall[lane] + first) & -(uint32_t)(first != 0);
        const uint32_t longest = MAX(joined, rows->longest_stall[lane]);
        const uint32_t longest_before = totals->longest_stall[lane];
        const uint32_t current = rows->current_stall[lane];
        totals->packets[lane] += rows->packets[lane];
        totals->flits[lane] += rows->flits[lane];
        totals->stall_cycles[lane] += rows->stall_cycles[lane];
        totals->asked_cycles[lane] += (uint32_t)rows->flits[lane] + rows->stall_cycles[lane];
        totals->longest_stall[lane] = MAX(longest_before, longest);
        totals->current_stall[lane] = first == cycles ? joined : current;
    }
    memset(rows, 0, sizeof *rows);
}

void
fl_mesh_fold_counters(const FlMesh *mesh)
{
    FlMeshState *state = mesh->state;
    if (state->folded == state->now)
        return;
    /* After idle time was skipped there are more cycles than any stall in the rows can have. */
    const uint32_t cycles = (uint32_t)MIN(state->now - state->folded, FL_FOLD_CYCLES + 1);
    for (size_t index = 0; index < mesh->n_blocks; index++) {
        FlBlock *block = fl_mesh_block(mesh, index);
        for (size_t port = 0; port < FL_LINK_PORTS; port++)
            fold_port(totals_of(mesh, index, port), &block->counters[port], cycles);
        for (size_t lane = 0; lane < FL_BLOCK_ROUTERS; lane++)
            state->ejected_flits += block->ejected_flits[lane];
        memset(block->ejected_flits, 0, sizeof block->ejected_flits);
    }
    state->folded = state->now;
}

void
fl_mesh_sample(FlMesh *mesh, const FlSchema *schema, uint32_t blocked_cycles, double *row)
{
    fl_mesh_fold_counters(mesh);
    const size_t n_links = schema->n_sites;
    for (size_t link = 0; link < n_links; link++) {
        const FlSite *site = &schema->sites[link];
        const FlPortTotals *totals = totals_of(mesh, site->owner / FL_BLOCK_ROUTERS, site->slot);
        const size_t lane = site->owner % FL_BLOCK_ROUTERS;
        row[FL_COUNTER_PACKETS * n_links + link] = totals->packets[lane];
        row[FL_COUNTER_FLITS * n_links + link] = totals->flits[lane];
        row[FL_COUNTER_STALL_CYCLES * n_links + link] = totals->stall_cycles[lane];
        row[FL_COUNTER_LONGEST_STALL * n_links + link] = totals->longest_stall[lane];
        row[FL_COUNTER_BLOCKED * n_links + link] = totals->current_stall[lane] >= blocked_cycles;
    }
    for (size_t i = 0; i < mesh->n_blocks * FL_LINK_PORTS; i++)
        memset(&mesh->totals[i], 0, offsetof(FlPortTotals, current_stall));
}

uint32_t
fl_mesh_asked_cycles(const FlMesh *mesh, const FlSite *link)
{
    const size_t block = link->owner / FL_BLOCK_ROUTERS;
    const size_t lane = link->owner % FL_BLOCK_ROUTERS;
    const FlCounterRows *rows = &fl_mesh_block(mesh, block)->counters[link->slot];
    return totals_of(mesh, block, link->slot)->asked_cycles[lane] + rows->flits[lane] +
           rows->stall_cycles[lane];
}

uint64_t
fl_mesh_ejected_flits(FlMesh *mesh)
{
    fl_mesh_fold_counters(mesh);
    return mesh->state->ejected_flits;
}
