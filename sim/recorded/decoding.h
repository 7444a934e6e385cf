/* What the raw values of attributes mean. */
#ifndef FL_SIM_RECORDED_DECODING_H
#define FL_SIM_RECORDED_DECODING_H

#include "sim/recorded/reading.h"
#include "sim/recorded/tally.h"

/* The bits of a raw value that hold its plain value. */
typedef struct {
    unsigned shift, n_bits;
    FlTallyKind kind;
} FlRawField;

/* NULL if the channel's values are plain. */
const FlRawField *
fl_raw_field(FlKey key, bool is_seagate_disk);

/* NaN if the value is lost. */
double
fl_raw_decode(const FlRawField *field, double raw, FlTally *tally);

/* Whether a channel only ever grows, whoever made the drive. `name` is that of a named key. */
bool
fl_is_counter(FlKey key, const char *name);

#endif
