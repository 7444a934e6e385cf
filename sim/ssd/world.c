/* The ssd world. A group is one drive with one episode. */
#include "sim/ssd/world.h"

#include <math.h>

#include "core/smart.h"
#include "sim/ssd/fleet.h"
#include "sim/ssd/life.h"

typedef struct {
    FlSsdFleet *fleet;
    FlSchema *schema;
    FlGroup *groups;
    const char *const **strata;
    FlWorldLayout layout;
} World;

typedef struct {
    char text[24];
} Serial;

static Serial
serial_of(size_t group)
{
    Serial serial;
    g_snprintf(serial.text, sizeof serial.text, "SSD%07zu", group);
    return serial;
}

static FlSchema *
make_schema(const FlSsdColumns *columns)
{
    unsigned ids[FL_SSD_ATTRIBUTES];
    for (size_t i = 0; i < columns->count; i++)
        ids[i] = fl_ssd_attribute_ids[columns->attributes[i]];
    return fl_smart_schema(ids, columns->count);
}

static void *
create(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    static const char *const stratum_columns[] = {"model", NULL};
    FlSsdFleet *fleet = fl_ssd_fleet_new(options, context->seed, error);
    if (!fleet)
        return NULL;
    World *world = g_new(World, 1);
    world->fleet = fleet;
    world->schema = make_schema(&fleet->columns);
    world->groups = g_new(FlGroup, fleet->n_drives);
    world->strata = g_new(const char *const *, fleet->n_batches);
    bool has_faults = false;
    for (size_t i = 0; i < fleet->n_batches; i++) {
        const FlSsdBatch *batch = &fleet->batches[i];
        has_faults |= batch->model.afr > 0;
        world->strata[i] = batch->cells;
        for (size_t group = batch->first; group < batch->end; group++) {
            const Serial serial = serial_of(group);
            world->groups[group] = (FlGroup){FL_SPLIT_ANY, i, fl_seed_derive(0, serial.text, 0)};
        }
    }
    world->layout = (FlWorldLayout){.schema = world->schema,
                                    .n_groups = fleet->n_drives,
                                    .groups = world->groups,
                                    .more_faults = "raise world.drives, world.days or world.afr",
                                    .span = {-1, (FlTime)fleet->days - 1},
                                    .has_faults = has_faults,
                                    .history_rows = SIZE_MAX,
                                    .n_strata = fleet->n_batches,
                                    .stratum_columns = stratum_columns,
                                    .strata = world->strata,
                                    .more_healthy_data = "raise world.drives or world.days"};
    return world;
}

static void
destroy(void *state)
{
    World *world = state;
    fl_ssd_fleet_free(world->fleet);
    fl_schema_free(world->schema);
    g_free(world->groups);
    g_free(world->strata);
    g_free(world);
}

static const FlWorldLayout *
layout(const void *world)
{
    return &((const World *)world)->layout;
}

/* Counts also what the drive's model does not report. */
static double
last_errors(const FlSsdDrive *drive, const FlSsdEnd *end)
{
    FlSsdReading readings[FL_SSD_ATTRIBUTES];
    fl_ssd_read_attributes(&end->counts, &(FlSsdGauges){0}, drive->model->spare_blocks, readings);
    double sum = 0;
    for (size_t i = 0; i < FL_SSD_ATTRIBUTES; i++)
        sum += fl_smart_counts_errors(fl_ssd_attribute_ids[i]) ? readings[i].raw : 0;
    return sum;
}

static gboolean
generate(const void *state, size_t group, const FlWorldSink *sink, GError **error)
{
    const World *world = state;
    const FlSsdFleet *fleet = world->fleet;
    const FlSsdBatch *batch = &fleet->batches[world->groups[group].stratum];
    const FlSsdDrive drive =
        fl_ssd_drive(&batch->model, (double)fleet->days, batch->seed, group - batch->first);
    const FlSsdFate fate = fl_ssd_fate(&drive, &batch->hazards);
    FlSsdLogbook logbook =
        sink->episode ? fl_ssd_logbook(&drive, &fleet->columns) : (FlSsdLogbook){0};
    g_autofree double *values = logbook.values;
    const FlSsdEnd end = fl_ssd_live(&drive, &fate, sink->episode ? &logbook : NULL);
    if (sink->statistics)
        fl_smart_add_statistics(sink->statistics, end.failed,
                                (double)end.last_day + 1 - drive.joins, 1,
                                end.failed ? last_errors(&drive, &end) : (double)NAN);
    if (!sink->episode || (sink->healthy_only && end.failed))
        return TRUE;

    const Serial serial = serial_of(group);
    const FlTicket ticket = {.time = end.last_day};
    const FlTruth truth = {.onset = end.failed && isfinite(fate.onset) ? (FlTime)floor(fate.onset)
                                                                       : FL_NO_ONSET,
                           .mode = fl_ssd_mode_names[fate.mode],
                           .exercised = true};
    const FlEpisode episode = {
        .id = serial.text,
        .example = {.series = {.start = (FlTime)drive.joins,
                               .period = 1,
                               .n_rows = logbook.n_rows,
                               .n_channels = world->schema->n_channels,
                               .values = values},
                    .n_tickets = end.failed,
                    .tickets = end.failed ? &ticket : NULL,
                    .censored =
                        !end.failed && end.last_day + FL_SMART_MOST_MISSED_DAYS < fleet->days - 1},
        .truths = end.failed ? &truth : NULL};
    return sink->episode(sink->listener, &episode, error);
}

const FlWorldType fl_ssd_world = {
    .module = {"ssd", "a fleet of solid-state drives with daily SMART records", fl_ssd_options},
    .task = FL_TASK_PREDICT,
    .default_detectors = fl_smart_default_detectors,
    .baselines = fl_smart_baselines,
    .create = create,
    .destroy = destroy,
    .layout = layout,
    .generate = generate,
};
