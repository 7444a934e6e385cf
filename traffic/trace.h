/* Packet traces: tables with the columns created, src and dst. */
#ifndef FL_TRAFFIC_TRACE_H
#define FL_TRAFFIC_TRACE_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    int64_t created;              /* a cycle from 0 to 2^53 */
    uint16_t source, destination; /* routers, numbered x + width * y */
} FlTracePacket;

/* Returns one FlTracePacket or more, ordered by `created` and then as in the file. */
GArray *
fl_trace_read(const char *path, size_t width, size_t height, GError **error);

#endif
