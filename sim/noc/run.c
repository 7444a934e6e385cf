#include "sim/noc/run.h"

#include <string.h>

#include "sim/kernel.h"
#include "sim/noc/counters.h"
#include "sim/noc/meter.h"

enum {
    /* A healthy run is handed on in episodes of about this many values, to bound memory. */
    EPISODE_VALUES = 1 << 21,
};

/* In order of priority. A sample stamped with a fault's onset holds nothing of the fault. */
typedef enum {
    EVENT_SAMPLE,
    EVENT_READING,
    EVENT_FAULT,
} EventKind;

/* A mesh and the rows sampled from it. */
typedef struct {
    FlMesh *mesh;
    FlSeries series;
    double *values;
} Timeline;

typedef struct {
    const FlNocConfig *config;
    const FlNocPlan *plan;
    const FlWorldSink *sink;
    FlKernel kernel;
    FlMeter *meter;
    Timeline trunk, branch;
    size_t episode_rows, n_healthy_episodes;
} Run;

static Timeline
timeline_new(const Run *run, size_t rows)
{
    const FlSchema *schema = run->config->schema;
    double *values = g_new(double, (run->config->history_rows + rows) * schema->n_channels);
    return (Timeline){
        fl_mesh_new(&run->config->shape, run->plan->load->workload, run->plan->seed),
        {.period = schema->period, .n_channels = schema->n_channels, .values = values},
        values};
}

static void
clear_run(Run *run)
{
    fl_kernel_clear(&run->kernel);
    fl_meter_free(run->meter);
    fl_mesh_free(run->trunk.mesh);
    fl_mesh_free(run->branch.mesh);
    g_free(run->trunk.values);
    g_free(run->branch.values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static void
append_sample(const FlNocConfig *config, Timeline *timeline)
{
    fl_mesh_sample(timeline->mesh, config->schema, config->blocked_cycles,
                   timeline->values + timeline->series.n_rows++ * timeline->series.n_channels);
}

/* Starts `timeline` anew, with the last rows of the trunk as its context. */
static void
inherit_history(const Run *run, Timeline *timeline)
{
    const FlSeries trunk = run->trunk.series;
    const size_t kept = MIN(trunk.n_rows, run->config->history_rows);
    memmove(timeline->values, fl_series_row(&trunk, trunk.n_rows - kept),
            kept * trunk.n_channels * sizeof(double));
    timeline->series.start = fl_series_time(&trunk, trunk.n_rows - kept);
    timeline->series.n_rows = timeline->series.n_context_rows = kept;
}

static gboolean
run_branch(Run *run, uint32_t index, GError **error)
{
    const FlNocConfig *config = run->config;
    const FlTicket *fault = &g_array_index(run->plan->faults, FlTicket, index);
    const FlSite *link = &config->schema->sites[fault->site];
    const FlTime end = fl_task_stretch(&config->context.task, fault).until;
    Timeline *branch = &run->branch;
    inherit_history(run, branch);
    fl_mesh_copy(branch->mesh, run->trunk.mesh);
    fl_mesh_kill_link(branch->mesh, link->owner, (FlPort)link->slot);

    const uint32_t asked_before = fl_mesh_asked_cycles(branch->mesh, link);
    for (FlTime due = fl_series_time(&branch->series, branch->series.n_rows); due <= end;
         due += config->schema->period) {
        fl_mesh_run(branch->mesh, due, NULL);
        append_sample(config, branch);
    }
    fl_mesh_run(branch->mesh, end, NULL);

    const FlTruth truth = {fault->time, "dead",
                           fl_mesh_asked_cycles(branch->mesh, link) != asked_before};
    g_autofree char *id = g_strdup_printf("%s/fault-%u", run->plan->name, index + 1);
    const FlEpisode episode = {id, {branch->series, 1, fault, false}, &truth};
    return run->sink->episode(run->sink->listener, &episode, error);
}

static gboolean
emit_healthy(Run *run, GError **error)
{
    g_autofree char *id =
        g_strdup_printf("%s/healthy-%zu", run->plan->name, ++run->n_healthy_episodes);
    const FlEpisode episode = {.id = id, .example.series = run->trunk.series};
    const gboolean ok = run->sink->episode(run->sink->listener, &episode, error);
    inherit_history(run, &run->trunk);
    return ok;
}

static gboolean
on_sample(Run *run, GError **error)
{
    FlSeries *series = &run->trunk.series;
    const FlStretch window = run->plan->window;
    const FlTime now = run->kernel.now;
    FlTime next = now + series->period;
    append_sample(run->config, &run->trunk);
    if (!run->sink->episode) {
        /* Nobody reads these rows, so the empty ones of an idle network are not taken. */
        series->n_rows = 0;
        const FlTime idle = fl_mesh_next_activity(run->trunk.mesh) - now;
        next += idle - idle % series->period;
    } else if (now < series->start) {
        series->n_rows = 0; /* this one only emptied the counters */
    } else if (now <= window.after) {
        series->n_context_rows++;
    } else if (series->n_rows - series->n_context_rows == run->episode_rows ||
               next > window.until) {
        if (!emit_healthy(run, error))
            return FALSE;
    }
    if (next <= window.until)
        fl_kernel_schedule(&run->kernel, next, EVENT_SAMPLE, 0);
    return TRUE;
}

static gboolean
handle(Run *run, const FlEvent *event, GError **error)
{
    switch ((EventKind)event->kind) {
    case EVENT_SAMPLE:
        return on_sample(run, error);
    case EVENT_FAULT:
        return run_branch(run, event->subject, error);
    case EVENT_READING: {
        const FlTime next = fl_meter_read(run->meter, run->trunk.mesh);
        if (next != FL_NEVER)
            fl_kernel_schedule(&run->kernel, next, EVENT_READING, 0);
    }
    }
    return TRUE;
}

/* Samples end where the window starts, and begin early enough to give the first fault a history. */
static void
schedule_sampling(Run *run)
{
    const FlTime period = run->config->schema->period;
    const FlTime start = run->plan->window.after;
    const FlTime first = start - period * MIN(start / period, (FlTime)run->config->history_rows);
    run->trunk.series.start = first + period;
    fl_kernel_schedule(&run->kernel, first, EVENT_SAMPLE, 0);
}

gboolean
fl_noc_run(const FlNocConfig *config, const FlNocPlan *plan, const FlWorldSink *sink,
           GError **error)
{
    const FlSchema *schema = config->schema;
    const size_t deadline_rows =
        (size_t)((config->context.task.deadline + schema->period - 1) / schema->period);
    g_auto(Run) run = {.config = config, .plan = plan, .sink = sink};
    run.episode_rows = deadline_rows * MAX(1, EPISODE_VALUES / schema->n_channels / deadline_rows);
    run.trunk = timeline_new(&run, sink->episode ? run.episode_rows : 1);
    schedule_sampling(&run);
    if (sink->episode && !sink->healthy_only) {
        run.branch = timeline_new(&run, deadline_rows);
        for (guint i = 0; i < plan->faults->len; i++)
            fl_kernel_schedule(&run.kernel, g_array_index(plan->faults, FlTicket, i).time,
                               EVENT_FAULT, i);
    }
    if (sink->statistics) {
        run.meter = fl_meter_new(config, plan, sink->packets != NULL);
        fl_kernel_schedule(&run.kernel, plan->window.after, EVENT_READING, 0);
    }

    for (FlEvent event; fl_kernel_next(&run.kernel, &event);) {
        fl_mesh_run(run.trunk.mesh, event.time, run.meter ? fl_meter_observer(run.meter) : NULL);
        if (!handle(&run, &event, error))
            return FALSE;
    }
    if (run.meter) {
        fl_meter_finish(run.meter, run.trunk.mesh, sink->statistics);
        if (sink->packets)
            fl_meter_write_packets(run.meter, run.trunk.mesh, sink->packets);
    }
    return TRUE;
}
