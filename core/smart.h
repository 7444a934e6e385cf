/* What the rows of a drive look like, in any world that has drives. */
#ifndef FL_CORE_SMART_H
#define FL_CORE_SMART_H

#include "core/metric.h"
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

/* Whether a drive that fails with this raw value above zero has given a warning. */
bool
fl_smart_counts_errors(unsigned id);

/* Appends a drive's FlRatio. It was watched for `days`, and stands for `weight` drives. `errors` is
 * the sum of its last counts of errors, or NaN if it reports none. */
void
fl_smart_add_statistics(GArray *statistics, bool failed, double days, double weight, double errors);

/* For an FlWorldType. */
extern const char *const fl_smart_default_detectors[];
extern const char *const fl_smart_baselines[];

#endif
