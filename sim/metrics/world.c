/* The metrics world. A group is one real host with one episode. */
#include "sim/metrics/world.h"

#include "core/random.h"
#include "sim/metrics/hosts.h"

typedef struct {
    FlHosts *hosts;
    FlGroup *groups;
    char *notes[2];
    FlWorldLayout layout;
} World;

/* NULL if there was nothing to clean. */
static char *
list_cleaning(const GArray *cleaning)
{
    if (!cleaning->len)
        return NULL;
    GString *text = g_string_new("Cleaning:");
    for (size_t i = 0; i < cleaning->len; i++) {
        const FlCleaningCount *line = &g_array_index(cleaning, FlCleaningCount, i);
        g_string_append_printf(text, " %zu %s%c", line->count, line->what,
                               i + 1 < cleaning->len ? ';' : '.');
    }
    return g_string_free(text, FALSE);
}

static void *
create(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    static const char *const no_columns[] = {NULL};
    static const char *const *const strata[] = {no_columns};
    FlHosts *hosts = fl_hosts_read(options, context->runner, error);
    if (!hosts)
        return NULL;
    World *world = g_new0(World, 1);
    world->hosts = hosts;
    world->groups = g_new(FlGroup, fl_hosts_count(hosts));
    for (size_t i = 0; i < fl_hosts_count(hosts); i++)
        world->groups[i] =
            (FlGroup){FL_SPLIT_ANY, 0, fl_seed_derive(0, fl_hosts_host(hosts, i)->id, 0)};
    world->notes[0] = list_cleaning(fl_hosts_cleaning(hosts));
    world->layout = (FlWorldLayout){.schema = fl_hosts_schema(hosts),
                                    .n_groups = fl_hosts_count(hosts),
                                    .groups = world->groups,
                                    .more_faults = "use the memory world, whose hosts have leaks",
                                    .span = fl_hosts_span(hosts),
                                    .inputs = fl_hosts_files(hosts),
                                    .notes = (const char *const *)world->notes,
                                    .history_rows = SIZE_MAX,
                                    .n_strata = 1,
                                    .stratum_columns = no_columns,
                                    .strata = strata,
                                    .more_healthy_data = "add a longer history to world.files"};
    return world;
}

static void
destroy(void *state)
{
    World *world = state;
    fl_hosts_free(world->hosts);
    g_free(world->groups);
    g_free(world->notes[0]);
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
    const FlHost *host = fl_hosts_host(((const World *)state)->hosts, group);
    if (sink->statistics) {
        const FlHostUse use = fl_host_use(host);
        const FlRatio ratios[] = {
            {"hosts", 1, 1, .is_total = true},
            {"used_mean", use.sum_percent, (double)use.n_known, .most = 100},
        };
        g_array_append_vals(sink->statistics, ratios, G_N_ELEMENTS(ratios));
    }
    const FlEpisode episode = {.id = host->id, .example = {.series = host->series}};
    return !sink->episode || sink->episode(sink->listener, &episode, error);
}

const FlWorldType fl_metrics_world = {
    .module = {"metrics", "real hosts, from files of memory metrics", fl_hosts_options},
    .task = FL_TASK_FORECAST,
    .default_detectors = (const char *const[]){"forecast", NULL},
    .baselines = (const char *const[]){"last_value", "seasonal", "weekly", "random", NULL},
    .create = create,
    .destroy = destroy,
    .layout = layout,
    .generate = generate,
};
