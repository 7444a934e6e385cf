#include "detectors/units.h"

enum {
    OUTPUT_PER_OWNER,
    OUTPUT_PER_REGION,
};

enum {
    BLOCK_BYTES = 128 << 10, /* so that a stage's input and output stay in the second-level cache */
    FEWEST_BLOCK_ROWS = 32,
    HISTORIES_PER_BLOCK = 8, /* each block takes its history through the stages again */
};

const FlOption fl_units_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_partition_options},
    {"outputs", FL_OPTION_CHOICE, "owner",
     "whether a region has a score for each owner of sites (a router), or one for all",
     .choices =
         (const char *const[]){
             [OUTPUT_PER_OWNER] = "owner|router", [OUTPUT_PER_REGION] = "region", NULL}},
    {"window", FL_OPTION_INT, "1", "how much the learner sees at once", "rows", .min = 1,
     .max = 1024},
    {0},
};

static size_t
block_rows(const FlChain *chain, const FlSchema *schema)
{
    const size_t widest = MAX(fl_chain_widest_row(chain), MAX(schema->n_channels, 1));
    const size_t fewest = MAX(FEWEST_BLOCK_ROWS, HISTORIES_PER_BLOCK * fl_chain_history(chain));
    return MAX(BLOCK_BYTES / (widest * sizeof(double)), fewest);
}

FlUnits *
fl_units_new(const FlRecipe *recipe, const FlOptions *options, const FlSchema *schema,
             uint64_t seed, GError **error)
{
    FlPartition *partition = fl_partition_new(options, schema, error);
    if (!partition)
        return NULL;
    g_autoptr(FlUnits) units = g_malloc0(sizeof *units + partition->n_regions * sizeof(FlUnit));
    *units = (FlUnits){options, seed, partition, .count = partition->n_regions};
    const bool one_output = fl_options_choice(options, "outputs") == OUTPUT_PER_REGION;
    const size_t window = (size_t)fl_options_int(options, "window");
    for (size_t i = 0; i < units->count; i++) {
        FlUnit *unit = &units->items[i];
        unit->view = fl_view_new(schema, partition->regions[i], one_output);
        unit->chain =
            fl_chain_new(recipe, unit->view->schema, window, unit->view->n_outputs, error);
        if (!unit->chain)
            return NULL;
    }
    units->history = fl_chain_history(units->items[0].chain);
    units->block_rows = block_rows(units->items[0].chain, schema);
    return g_steal_pointer(&units);
}

void
fl_units_free(FlUnits *units)
{
    if (!units)
        return;
    for (size_t i = 0; i < units->count; i++) {
        fl_chain_free(units->items[i].chain);
        fl_view_free(units->items[i].view);
    }
    g_free(units->partition);
    g_free(units);
}

void
fl_units_save(const FlUnits *units, FlStore *store)
{
    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(FlStore) child = fl_store_new();
        fl_chain_save(units->items[i].chain, child);
        fl_store_put_child(store, "region", i, child);
    }
}

gboolean
fl_units_load(FlUnits *units, const FlStore *store, GError **error)
{
    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(FlStore) child = fl_store_get_child(store, "region", i, error);
        if (!child || !fl_chain_load(units->items[i].chain, child, error))
            return FALSE;
    }
    return TRUE;
}

FlCost
fl_units_cost(const FlUnits *units)
{
    FlCost total = {.units = units->count, .history_rows = units->history + 1};
    for (size_t i = 0; i < total.units; i++) {
        const FlCost cost = fl_chain_cost(units->items[i].chain);
        total.weights += cost.weights;
        total.multiply_adds += cost.multiply_adds;
        total.neurons += cost.neurons;
        total.layers = MAX(total.layers, cost.layers);
    }
    return total;
}
