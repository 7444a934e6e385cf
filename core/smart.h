/* What the rows of a drive look like, in any world that has drives. */
#ifndef FL_CORE_SMART_H
#define FL_CORE_SMART_H

#include "core/schema.h"

/* The quantities of a drive's channels, which are named "smart_5_raw" and "smart_5_normalized". */
#define FL_SMART_RAW "raw"
#define FL_SMART_NORMALIZED "normalized"

enum {
    /* At the end of the records, by a drive that is not taken to have left. */
    FL_SMART_MOST_MISSED_DAYS = 3
};

/* One site and one row a day. Each of the attribute `ids` gets its normalised and its raw channel,
 * in that order. */
FlSchema *
fl_smart_schema(const unsigned *ids, size_t n_ids);

char *
fl_smart_channel_name(unsigned id, const char *quantity);

#endif
