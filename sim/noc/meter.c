#include "sim/noc/meter.h"

#include <math.h>

#include "sim/noc/counters.h"

enum {
    BATCHES_OF_A_LONE_RUN = 10,
    DRAIN_STEP_CYCLES = 64,
    LEAST_DRAIN_LIMIT_CYCLES = 100000,
};

/* A part of the window. Its packets are those created in it. */
typedef struct {
    double packets, packet_cycles, network_cycles;
    double flits, cycles;
} Batch;

typedef struct {
    FlPacket packet;
    FlTime arrived;
} Delivery;

struct FlMeter {
    FlMeshObserver observer;
    const FlNocConfig *config;
    const FlNocPlan *plan;
    bool whole_trace;
    size_t n_batches, n_readings;
    FlTime batch_cycles;
    Batch batches[BATCHES_OF_A_LONE_RUN];
    uint64_t flits_at_reading;
    uint32_t *asked_at_start; /* for each link */

    /* Of the window's packets. */
    double created, created_flits, source_cycles;
    size_t in_flight;
    /* Of all packets. */
    double delivered, network_cycles;
    FlTime last_arrival;
    GArray *log; /* Delivery */
};

static bool
is_measured(const FlMeter *meter, FlTime created)
{
    return created >= meter->plan->window.after && created < meter->plan->window.until;
}

static void
count_created(FlMeter *meter, uint8_t flits, FlTime cycles_at_source)
{
    meter->created++;
    meter->created_flits += flits;
    meter->source_cycles += (double)cycles_at_source;
}

static void
on_started(void *listener, const FlPacket *packet)
{
    FlMeter *meter = listener;
    if (is_measured(meter, packet->created)) {
        count_created(meter, packet->flits, packet->injected - packet->created);
        meter->in_flight++;
    }
}

static void
on_delivered(void *listener, const FlPacket *packet, FlTime arrived)
{
    FlMeter *meter = listener;
    meter->delivered++;
    meter->network_cycles += (double)(arrived - packet->injected);
    meter->last_arrival = arrived;
    if (meter->log) {
        const Delivery delivery = {*packet, arrived};
        g_array_append_val(meter->log, delivery);
    }
    if (is_measured(meter, packet->created)) {
        Batch *batch =
            &meter->batches[(packet->created - meter->plan->window.after) / meter->batch_cycles];
        batch->packets++;
        batch->packet_cycles += (double)(arrived - packet->created);
        batch->network_cycles += (double)(arrived - packet->injected);
        meter->in_flight--;
    }
}

FlMeter *
fl_meter_new(const FlNocConfig *config, const FlNocPlan *plan, bool logs_packets)
{
    const FlTime cycles = plan->window.until - plan->window.after;
    const bool whole_trace = config->is_trace && config->context.alone;
    /* Intervals come from comparing runs; one run alone is compared with itself, part by part. */
    const FlTime parts = config->context.alone && !whole_trace ? BATCHES_OF_A_LONE_RUN : 1;
    const FlTime batch_cycles = (cycles + parts - 1) / parts;
    FlMeter *meter = g_new(FlMeter, 1);
    *meter = (FlMeter){.observer = {on_started, on_delivered, meter},
                       .config = config,
                       .plan = plan,
                       .whole_trace = whole_trace,
                       .n_batches = (size_t)((cycles + batch_cycles - 1) / batch_cycles),
                       .batch_cycles = batch_cycles,
                       .asked_at_start = g_new(uint32_t, config->schema->n_sites),
                       .log = logs_packets ? g_array_new(FALSE, FALSE, sizeof(Delivery)) : NULL};
    return meter;
}

void
fl_meter_free(FlMeter *meter)
{
    if (!meter)
        return;
    g_clear_pointer(&meter->log, g_array_unref);
    g_free(meter->asked_at_start);
    g_free(meter);
}

const FlMeshObserver *
fl_meter_observer(const FlMeter *meter)
{
    return &meter->observer;
}

FlTime
fl_meter_read(FlMeter *meter, FlMesh *mesh)
{
    const FlSchema *schema = meter->config->schema;
    const uint64_t flits = fl_mesh_ejected_flits(mesh);
    if (meter->n_readings == 0) {
        for (size_t link = 0; link < schema->n_sites; link++)
            meter->asked_at_start[link] = fl_mesh_asked_cycles(mesh, &schema->sites[link]);
    } else {
        meter->batches[meter->n_readings - 1].flits = (double)(flits - meter->flits_at_reading);
    }
    meter->flits_at_reading = flits;
    if (meter->n_readings == meter->n_batches)
        return FL_NEVER;
    const FlTime now = fl_mesh_now(mesh);
    const FlTime next = MIN(now + meter->batch_cycles, meter->plan->window.until);
    meter->batches[meter->n_readings++].cycles = (double)(next - now);
    return next;
}

static size_t
count_nodes(const FlMeter *meter)
{
    return meter->config->shape.width * meter->config->shape.height;
}

/* Judged at the end of the window, where a packet still at its source counts with its wait so far.
 * Long waits alone are a busy network, and a shortfall alone is a short window. */
static bool
is_saturated(const FlMeter *meter, const FlMesh *mesh)
{
    const FlTime end = meter->plan->window.until;
    FlMeter sum = *meter;
    for (size_t node = 0; node < count_nodes(meter); node++)
        for (FlCursor unsent = fl_mesh_source(mesh, node); unsent.created < end;
             fl_workload_advance(meter->plan->load->workload, &unsent))
            if (is_measured(meter, unsent.created))
                count_created(&sum, unsent.flits, end - unsent.created);
    double accepted_flits = 0;
    for (size_t i = 0; i < meter->n_batches; i++)
        accepted_flits += meter->batches[i].flits;
    const double at_source = sum.source_cycles / sum.created;
    const double in_network = meter->network_cycles / meter->delivered;
    return at_source > 10 * in_network ||
           (at_source > in_network && accepted_flits < 0.985 * sum.created_flits);
}

static bool
all_have_arrived(const FlMeter *meter, const FlMesh *mesh)
{
    for (size_t node = 0; node < count_nodes(meter); node++)
        if (fl_mesh_source(mesh, node).created < meter->plan->window.until)
            return false;
    return meter->in_flight == 0;
}

static void
drain(const FlMeter *meter, FlMesh *mesh)
{
    fl_mesh_stop_sources(mesh);
    fl_mesh_run(mesh, FL_NEVER, &meter->observer);
}

/* Sources go on sending meanwhile. Returns false if that starves a packet for too long. */
static bool
await_arrivals(const FlMeter *meter, FlMesh *mesh)
{
    const FlStretch window = meter->plan->window;
    const FlTime limit = window.until + MAX(window.until - window.after, LEAST_DRAIN_LIMIT_CYCLES);
    while (!all_have_arrived(meter, mesh)) {
        if (fl_mesh_now(mesh) >= limit)
            return false;
        fl_mesh_run(mesh, fl_mesh_now(mesh) + DRAIN_STEP_CYCLES, &meter->observer);
    }
    return true;
}

static size_t
count_exercised_links(const FlMeter *meter, const FlMesh *mesh)
{
    const FlSchema *schema = meter->config->schema;
    size_t count = 0;
    for (size_t link = 0; link < schema->n_sites; link++)
        count += fl_mesh_asked_cycles(mesh, &schema->sites[link]) != meter->asked_at_start[link];
    return count;
}

static void
add_ratio(GArray *statistics, const char *name, double amount, double count, double most)
{
    const FlRatio ratio = {name, amount, count, most, false};
    g_array_append_val(statistics, ratio);
}

void
fl_meter_finish(FlMeter *meter, FlMesh *mesh, GArray *statistics)
{
    bool saturated = is_saturated(meter, mesh);
    if (meter->whole_trace) {
        drain(meter, mesh);
        meter->batches[0].flits = (double)fl_mesh_ejected_flits(mesh);
        meter->batches[0].cycles = (double)meter->last_arrival + 1;
    }
    const size_t exercised = count_exercised_links(meter, mesh);
    saturated = saturated || !await_arrivals(meter, mesh);
    /* Past saturation, latency only tells how long the run was; but a trace has its own length. */
    const double scale = saturated && !meter->whole_trace ? (double)NAN : 1;
    const double nodes = (double)count_nodes(meter);
    for (size_t i = 0; i < meter->n_batches; i++) {
        const Batch *batch = &meter->batches[i];
        add_ratio(statistics, "packet_latency", scale * batch->packet_cycles, batch->packets,
                  HUGE_VAL);
        add_ratio(statistics, "network_latency", scale * batch->network_cycles, batch->packets,
                  HUGE_VAL);
        add_ratio(statistics, "accepted_rate", batch->flits / nodes, batch->cycles, 1);
    }
    add_ratio(statistics, "saturated", saturated, 1, 1);
    add_ratio(statistics, "links_exercised", (double)exercised, 1,
              (double)meter->config->schema->n_sites);
}

static int
by_creation(const void *a, const void *b)
{
    const FlPacket *first = &((const Delivery *)a)->packet;
    const FlPacket *second = &((const Delivery *)b)->packet;
    if (first->created != second->created)
        return first->created < second->created ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

void
fl_meter_write_packets(FlMeter *meter, FlMesh *mesh, FlCsvWriter *writer)
{
    static const char *const columns[] = {"created", "src", "dst", "head_injected", "tail_arrived"};
    drain(meter, mesh);
    g_array_sort(meter->log, by_creation);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        fl_csv_put_text(writer, columns[i]);
    fl_csv_end_row(writer);
    for (guint i = 0; i < meter->log->len; i++) {
        const Delivery *delivery = &g_array_index(meter->log, Delivery, i);
        const FlPacket *packet = &delivery->packet;
        fl_csv_put_int(writer, packet->created);
        fl_csv_put_int(writer, packet->source);
        fl_csv_put_int(writer, packet->to_x + (int64_t)meter->config->shape.width * packet->to_y);
        fl_csv_put_int(writer, packet->injected);
        fl_csv_put_int(writer, delivery->arrived);
        fl_csv_end_row(writer);
    }
}
