#include "traffic/workload.h"

#include <math.h>

#include "traffic/trace.h"

#define NO_ROW UINT32_MAX

struct FlWorkload {
    size_t nodes;
    uint8_t packet_flits;

    double gap_scale;       /* 1 / ln(chance of no packet in a cycle) */
    uint16_t *destinations; /* of each node; NULL if each packet draws its own */

    GArray *trace;
    uint32_t *first_row; /* of each node */
    uint32_t *next_row;  /* of the same node, for each row */
};

FlWorkload *
fl_workload_new_synthetic(FlPattern pattern, size_t width, size_t height, double flit_rate,
                          uint8_t packet_flits)
{
    FlWorkload *workload = g_new(FlWorkload, 1);
    *workload = (FlWorkload){.nodes = width * height,
                             .packet_flits = packet_flits,
                             .gap_scale = 1 / log1p(-flit_rate / packet_flits)};
    if (pattern != FL_PATTERN_UNIFORM) {
        workload->destinations = g_new(uint16_t, workload->nodes);
        for (size_t node = 0; node < workload->nodes; node++)
            workload->destinations[node] =
                (uint16_t)fl_pattern_destination(pattern, width, height, node);
    }
    return workload;
}

FlWorkload *
fl_workload_new_trace(GArray *packets, size_t nodes, uint8_t packet_flits)
{
    FlWorkload *workload = g_new(FlWorkload, 1);
    *workload = (FlWorkload){.nodes = nodes,
                             .packet_flits = packet_flits,
                             .trace = g_array_ref(packets),
                             .first_row = g_new(uint32_t, nodes),
                             .next_row = g_new(uint32_t, packets->len)};
    for (size_t node = 0; node < nodes; node++)
        workload->first_row[node] = NO_ROW;
    for (uint32_t row = packets->len; row-- > 0;) {
        uint32_t *first = &workload->first_row[g_array_index(packets, FlTracePacket, row).source];
        workload->next_row[row] = *first;
        *first = row;
    }
    return workload;
}

void
fl_workload_free(FlWorkload *workload)
{
    if (!workload)
        return;
    g_clear_pointer(&workload->trace, g_array_unref);
    g_free(workload->destinations);
    g_free(workload->first_row);
    g_free(workload->next_row);
    g_free(workload);
}

static void
seek_row(const FlWorkload *workload, FlCursor *cursor, uint32_t row)
{
    if (row == NO_ROW) {
        cursor->created = FL_NEVER;
        return;
    }
    const FlTracePacket *packet = &g_array_index(workload->trace, FlTracePacket, row);
    cursor->created = packet->created;
    cursor->destination = packet->destination;
    cursor->order = row;
}

/* One draw gives the geometric gap that a coin tossed in every cycle would. */
static void
draw_packet(const FlWorkload *workload, FlCursor *cursor)
{
    const double gap = log(1 - fl_random_uniform(&cursor->random)) * workload->gap_scale;
    /* At rate 0 the gap is infinite or NaN. */
    cursor->created = gap < 0x1p53 ? cursor->created + 1 + (int64_t)gap : FL_NEVER;
    cursor->destination = workload->destinations
                              ? workload->destinations[cursor->order]
                              : (uint16_t)fl_random_below(&cursor->random, workload->nodes);
}

FlCursor
fl_workload_first(const FlWorkload *workload, size_t node, uint64_t seed)
{
    FlCursor cursor = {.created = -1,
                       .random = {fl_seed_derive(seed, "source", node)},
                       .order = (uint32_t)node,
                       .flits = workload->packet_flits};
    if (workload->trace)
        seek_row(workload, &cursor, workload->first_row[node]);
    else
        draw_packet(workload, &cursor);
    return cursor;
}

void
fl_workload_advance(const FlWorkload *workload, FlCursor *cursor)
{
    if (workload->trace)
        seek_row(workload, cursor, workload->next_row[cursor->order]);
    else
        draw_packet(workload, cursor);
}
