/* The memory world. A group is one host with one episode. */
#include "sim/memory/world.h"

#include "core/random.h"
#include "sim/memory/life.h"

#define START 1641168000 /* Monday 2022-01-03 00:00 UTC */

typedef struct {
    FlMemoryFleet fleet;
    FlSchema *schema;
    FlGroup *groups;
    FlWorldLayout layout;
} World;

static char *
name_host(size_t host)
{
    return g_strdup_printf("host%05zu", host);
}

static void *
create(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    static const char *const no_texts[] = {NULL};
    static const char *const *const strata[] = {no_texts};
    FlMemoryFleet fleet;
    if (!fl_memory_fleet_read(&fleet, options, context->seed, error))
        return NULL;
    World *world = g_new(World, 1);
    world->fleet = fleet;
    world->schema = fl_meminfo_schema(fleet.period);
    world->groups = g_new(FlGroup, fleet.n_hosts);
    for (size_t host = 0; host < fleet.n_hosts; host++) {
        g_autofree char *id = name_host(host);
        world->groups[host] = (FlGroup){FL_SPLIT_ANY, 0, fl_seed_derive(0, id, 0)};
    }
    world->layout = (FlWorldLayout){
        .schema = world->schema,
        .n_groups = fleet.n_hosts,
        .groups = world->groups,
        .more_faults = "set world.faults.kind, or raise world.hosts or world.faults.share",
        .span = {START, START + fl_memory_fleet_seconds(&fleet)},
        .has_faults = fleet.leak_share > 0,
        .history_rows = SIZE_MAX,
        .n_strata = 1,
        .stratum_columns = no_texts,
        .strata = strata,
        .more_healthy_data = fleet.leak_share > 0 ? "raise world.hosts or lower world.faults.share"
                                                  : "raise world.days"};
    return world;
}

static void
destroy(void *state)
{
    World *world = state;
    fl_schema_free(world->schema);
    g_free(world->groups);
    g_free(world);
}

static const FlWorldLayout *
layout(const void *world)
{
    return &((const World *)world)->layout;
}

static void
add_statistics(GArray *statistics, const FlMemoryMeter *meter, bool ran_out)
{
    const FlRatio ratios[] = {
        {"hosts", 1, 1, .is_total = true},
        {"failures", ran_out, 1, .is_total = true},
        {"used_mean", meter->used_sum, (double)meter->n_known_rows, .most = 100},
    };
    g_array_append_vals(statistics, ratios, G_N_ELEMENTS(ratios));
}

static gboolean
generate(const void *state, size_t group, const FlWorldSink *sink, GError **error)
{
    const FlMemoryFleet *fleet = &((const World *)state)->fleet;
    const FlLeak leak = fl_memory_fleet_leak(fleet, group);
    const bool leaks = leak.kind != FL_LEAK_NONE;
    const bool wants_rows = sink->episode && !(sink->healthy_only && leaks);
    if (!wants_rows && !sink->statistics)
        return TRUE;
    g_autofree double *values =
        wants_rows ? g_malloc_n(fleet->n_rows, sizeof(double[FL_MEMINFO_CHANNELS])) : NULL;
    FlMemoryMeter meter = {fleet, values};
    const bool ran_out = fl_memory_live(fleet, group, &leak, &meter);
    g_assert(ran_out == leaks);
    if (sink->statistics)
        add_statistics(sink->statistics, &meter, ran_out);
    if (!wants_rows)
        return TRUE;

    g_autofree char *id = name_host(group);
    const FlTicket ticket = {.time = START + (FlTime)meter.n_rows * fleet->period};
    const FlTruth truth = {START + leak.onset, fl_leak_names[leak.kind], .exercised = true};
    const FlEpisode episode = {.id = id,
                               .example = {.series = {.start = START + fleet->period,
                                                      .period = fleet->period,
                                                      .n_rows = meter.n_rows,
                                                      .n_channels = FL_MEMINFO_CHANNELS,
                                                      .values = values},
                                           .n_tickets = ran_out,
                                           .tickets = ran_out ? &ticket : NULL},
                               .truths = ran_out ? &truth : NULL};
    return sink->episode(sink->listener, &episode, error);
}

const FlWorldType fl_memory_world = {
    .module = {"memory", "servers that report their memory as node_exporter does",
               fl_memory_options},
    .task = FL_TASK_FORECAST,
    .default_detectors = (const char *const[]){"forecast", NULL},
    .baselines = (const char *const[]){"last_value", "seasonal", "weekly", "random", NULL},
    .create = create,
    .destroy = destroy,
    .layout = layout,
    .generate = generate,
};
