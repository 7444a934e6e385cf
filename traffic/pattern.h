/* The synthetic patterns: who sends to whom on a mesh whose node ids are x + width * y. */
#ifndef FL_TRAFFIC_PATTERN_H
#define FL_TRAFFIC_PATTERN_H

#include <stddef.h>

typedef enum {
    FL_PATTERN_UNIFORM,
    FL_PATTERN_TRANSPOSE,
    FL_PATTERN_TORNADO,
    FL_PATTERN_NEIGHBOR,
    FL_PATTERN_BITCOMP,
    FL_PATTERN_BITREV,
    FL_PATTERN_SHUFFLE,
    FL_PATTERN_TRACE,
} FlPattern;

/* As an option's choices, in the order of FlPattern. */
extern const char *const fl_pattern_names[];

/* What the pattern needs that this mesh is not ("a square mesh"), or NULL if it fits. */
const char *
fl_pattern_unmet_need(FlPattern pattern, size_t width, size_t height);

/* The one destination of `source` under a pattern other than uniform and trace. */
size_t
fl_pattern_destination(FlPattern pattern, size_t width, size_t height, size_t source);

#endif
