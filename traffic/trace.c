#include "traffic/trace.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/table.h"

#define LAST_CYCLE (INT64_C(1) << 53)

enum {
    MAX_PACKETS = 100000000
};

typedef struct {
    FlTable *table;
    size_t created, source, destination; /* columns */
    size_t width, height;
} Reader;

static gboolean
read_cycle(const Reader *reader, int64_t *cycle, GError **error)
{
    if (!fl_table_int(reader->table, reader->created, cycle, error))
        return FALSE;
    return (*cycle >= 0 && *cycle <= LAST_CYCLE) ||
           fl_table_reject(reader->table, reader->created, error,
                           "cycle %" PRId64 " is not from 0 to 2^53; count cycles from the start "
                           "of the trace",
                           *cycle);
}

static gboolean
read_router(const Reader *reader, size_t column, uint16_t *router, GError **error)
{
    int64_t id = 0;
    if (!fl_table_int(reader->table, column, &id, error))
        return FALSE;
    const int64_t n_routers = (int64_t)(reader->width * reader->height);
    if (id < 0 || id >= n_routers)
        return fl_table_reject(reader->table, column, error,
                               "there is no router %" PRId64 " in the %zux%zu mesh; use ids from 0 "
                               "to %" PRId64 ", or set world.width and world.height to the mesh "
                               "that the trace was made for",
                               id, reader->width, reader->height, n_routers - 1);
    *router = (uint16_t)id;
    return TRUE;
}

static gboolean
read_packet(const Reader *reader, GArray *packets, GError **error)
{
    if (packets->len == MAX_PACKETS)
        return fl_table_reject(reader->table, FL_NO_COLUMN, error,
                               "a trace can hold %d packets at most; split it", MAX_PACKETS);
    FlTracePacket packet = {0};
    if (!read_cycle(reader, &packet.created, error) ||
        !read_router(reader, reader->source, &packet.source, error) ||
        !read_router(reader, reader->destination, &packet.destination, error))
        return FALSE;
    g_array_append_val(packets, packet);
    return TRUE;
}

static int
compare_creation(const void *a, const void *b)
{
    const int64_t first = ((const FlTracePacket *)a)->created;
    const int64_t second = ((const FlTracePacket *)b)->created;
    return (first > second) - (first < second);
}

GArray *
fl_trace_read(const char *path, size_t width, size_t height, GError **error)
{
    static const char *const COLUMNS[] = {"created", "src", "dst", NULL};
    g_assert(width * height <= UINT16_MAX + 1);
    g_autoptr(FlTable) table = fl_table_open(path, COLUMNS, error);
    if (!table)
        return NULL;
    const Reader reader = {table,
                           fl_table_column(table, "created"),
                           fl_table_column(table, "src"),
                           fl_table_column(table, "dst"),
                           width,
                           height};
    g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(FlTracePacket));
    const size_t header_line = fl_table_line(table);
    GError *failure = NULL;
    while (fl_table_next(table, &failure) && read_packet(&reader, packets, &failure))
        continue;
    if (!failure && packets->len == 0)
        fl_fail(&failure, FL_ERROR_INPUT,
                "%s:%zu: the trace has no packets; add a row for each below the header", path,
                header_line);
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    g_array_sort(packets, compare_creation); /* a stable sort */
    return g_steal_pointer(&packets);
}
