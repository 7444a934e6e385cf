/* Rows of numbers, each kept as its difference from the row before. Nothing is rounded. */
#ifndef FL_SIM_RECORDED_PACKING_H
#define FL_SIM_RECORDED_PACKING_H

#include <stddef.h>
#include <stdint.h>

enum {
    /* Unpacking loads whole words, so this many bytes must follow the last. FlPacked has them. */
    FL_PACKED_SLACK_BYTES = 7,
};

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} FlPacked;

void
fl_pack_integer(FlPacked *packed, int64_t value);

/* Appends `row`, and leaves a copy of it in `previous`. */
void
fl_pack_row(FlPacked *packed, double *previous, const double *row, size_t width);

/* These two advance `cursor`. */
int64_t
fl_unpack_integer(const uint8_t **cursor);

/* Turns the row before, in `row`, into the next. */
void
fl_unpack_row(const uint8_t **cursor, double *row, size_t width);

/* Sets values to NaN, which is what a column holds ahead of its first row. */
void
fl_fill_missing(double *values, size_t count);

#endif
