#include "traffic/pattern.h"

#include <glib.h>

const char *const fl_pattern_names[] = {
    "uniform|random", "transpose", "tornado", "neighbor|neighbour", "bitcomp", "bitrev",
    "shuffle",        "trace",     NULL};

const char *
fl_pattern_unmet_need(FlPattern pattern, size_t width, size_t height)
{
    const size_t nodes = width * height;
    if (pattern == FL_PATTERN_TRANSPOSE && width != height)
        return "a square mesh";
    if ((pattern == FL_PATTERN_BITREV || pattern == FL_PATTERN_SHUFFLE) && (nodes & (nodes - 1)))
        return "a width and a height that are powers of two";
    return NULL;
}

static size_t
shifted(size_t width, size_t height, size_t source, size_t across, size_t up)
{
    return (source % width + across) % width + width * ((source / width + up) % height);
}

static size_t
reversed(size_t source, size_t nodes)
{
    size_t mirror = 0;
    for (size_t bit = 1; bit < nodes; bit *= 2)
        mirror = 2 * mirror + ((source & bit) != 0);
    return mirror;
}

size_t
fl_pattern_destination(FlPattern pattern, size_t width, size_t height, size_t source)
{
    const size_t nodes = width * height;
    switch (pattern) {
    case FL_PATTERN_TRANSPOSE:
        return source / width + width * (source % width);
    case FL_PATTERN_TORNADO:
        return shifted(width, height, source, (width - 1) / 2, (height - 1) / 2);
    case FL_PATTERN_NEIGHBOR:
        return shifted(width, height, source, 1, 1);
    case FL_PATTERN_BITCOMP:
        return nodes - 1 - source;
    case FL_PATTERN_BITREV:
        return reversed(source, nodes);
    case FL_PATTERN_SHUFFLE:
        return 2 * source % nodes + 2 * source / nodes;
    case FL_PATTERN_UNIFORM:
    case FL_PATTERN_TRACE:
        break;
    }
    g_assert_not_reached();
}
