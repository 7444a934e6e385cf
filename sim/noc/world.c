/* The noc world. A group is one healthy run with the faults that branch from it. */
#include "sim/noc/world.h"

#include "sim/noc/run.h"

typedef struct {
    FlNocConfig *config;
    FlGroup *groups; /* the seeds of one split and load lie side by side */
    const char *const **strata;
    FlWorldLayout layout;
} World;

static void *
create(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    static const char *const stratum_columns[] = {"pattern", "rate", NULL};
    FlNocConfig *config = fl_noc_config_new(options, context, error);
    if (!config)
        return NULL;
    World *world = g_new(World, 1);
    world->config = config;
    world->groups = g_new(FlGroup, FL_SPLITS * config->n_loads * config->seeds);
    world->strata = g_new(const char *const *, config->n_loads);
    size_t n_groups = 0;
    for (size_t load = 0; load < config->n_loads; load++) {
        world->strata[load] = (const char *const *)config->loads[load].cells;
        for (FlSplit split = context->alone ? FL_SPLIT_TEST : 0; split < FL_SPLITS; split++)
            for (size_t seed = 0; seed < config->seeds; seed++)
                world->groups[n_groups++] = (FlGroup){.split = split, .stratum = load};
    }
    world->layout = (FlWorldLayout){
        .schema = config->schema,
        .n_groups = n_groups,
        .groups = world->groups,
        .more_faults = config->fault_kind == FL_FAULT_NONE ? "set world.faults.kind"
                                                           : "raise world.faults.training",
        .has_faults = config->fault_kind != FL_FAULT_NONE,
        .history_rows = config->history_rows,
        .n_strata = config->n_loads,
        .stratum_columns = stratum_columns,
        .strata = world->strata,
        .more_healthy_data =
            config->is_trace ? "give a longer trace" : "raise world.cycles or world.seeds"};
    return world;
}

static void
destroy(void *state)
{
    World *world = state;
    fl_noc_config_free(world->config);
    g_free(world->groups);
    g_free(world->strata);
    g_free(world);
}

static const FlWorldLayout *
layout(const void *world)
{
    return &((const World *)world)->layout;
}

static gboolean
generate(const void *state, size_t group, const FlWorldSink *sink, GError **error)
{
    const World *world = state;
    g_auto(FlNocPlan) plan =
        fl_noc_plan(world->config, world->groups[group], group % world->config->seeds);
    return fl_noc_run(world->config, &plan, sink, error);
}

const FlWorldType fl_noc_world = {
    .module = {"noc", "a mesh network-on-chip, flit by flit, with links that fail", fl_noc_options},
    .task = FL_TASK_DETECT,
    .default_detectors = (const char *const[]){"ann", NULL},
    .baselines = (const char *const[]){"watchdog", "random", NULL},
    .create = create,
    .destroy = destroy,
    .layout = layout,
    .generate = generate,
};
