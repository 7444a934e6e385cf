/* The simple rule for a network: the longer a port has stalled, the worse. */
#include <math.h>

#include "detectors/channels.h"
#include "detectors/partition.h"
#include "detectors/registry.h"

static const FlOption watchdog_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_partition_options},
    {"partition", FL_OPTION_DEFAULT, .fallback = "4x5"},
    {0},
};

typedef struct {
    FlPartition *partition;
    size_t *channels;
} Watchdog;

static void *
create(const FlOptions *options, const FlSchema *schema, G_GNUC_UNUSED uint64_t seed,
       GError **error)
{
    g_autofree FlPartition *partition = fl_partition_new(options, schema, error);
    if (!partition)
        return NULL;
    size_t *channels =
        fl_channels_per_site(schema, (const char *[]){"longest_stall", NULL}, options, error);
    if (!channels)
        return NULL;
    Watchdog *watchdog = g_new(Watchdog, 1);
    *watchdog = (Watchdog){g_steal_pointer(&partition), channels};
    return watchdog;
}

static void
destroy(void *model)
{
    Watchdog *watchdog = model;
    g_free(watchdog->partition);
    g_free(watchdog->channels);
    g_free(watchdog);
}

static void
score_row(const void *model, G_GNUC_UNUSED void *stream, const double *row, double *scores)
{
    const Watchdog *watchdog = model;
    for (size_t site = 0; site < watchdog->partition->schema->n_sites; site++) {
        const double stall = row[watchdog->channels[site]];
        scores[site] = isnan(stall) ? -HUGE_VAL : stall;
    }
}

static FlCost
cost(const void *model)
{
    const Watchdog *watchdog = model;
    return (FlCost){.units = watchdog->partition->n_regions, .layers = 1, .history_rows = 1};
}

static size_t
hops(const void *model, size_t site)
{
    return fl_partition_hops(((const Watchdog *)model)->partition, site);
}

const FlDetectorType fl_watchdog_detector = {
    .module = {"watchdog", "scores each link by its longest stall", watchdog_options},
    .abi = FL_DETECTOR_ABI,
    .create = create,
    .destroy = destroy,
    .score_row = score_row,
    .cost = cost,
    .hops = hops,
};
