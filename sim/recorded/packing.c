/* A row is a bit for each value that changed, and a token for each of those. Tokens are varints. */
#include "sim/recorded/packing.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    TOKEN_MISSING,
    TOKEN_VERBATIM, /* the eight bytes of a double follow */
    TOKEN_FIRST_STEP,
};

enum {
    MOST_TOKEN_BYTES = 10,
    MASK_BITS = 8,
};

static inline uint64_t
bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* 0 where a double no longer holds every integer, and for NaN. */
static inline int64_t
whole_part(double value)
{
    return fabs(value) < 0x1p53 ? (int64_t)value : 0;
}

static inline uint64_t
zigzag(int64_t value)
{
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static inline int64_t
unzigzag(uint64_t code)
{
    return (int64_t)(code >> 1) ^ -(int64_t)(code & 1);
}

static inline uint8_t *
put_varint(uint8_t *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

static inline uint64_t
take_varint(const uint8_t **cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = *(*cursor)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* Grows by a quarter, as the spare room of a whole fleet adds up. */
static uint8_t *
reserve(FlPacked *packed, size_t size)
{
    if (packed->size + size > packed->capacity) {
        packed->capacity = packed->size + size + packed->size / 4;
        packed->bytes = g_realloc(packed->bytes, packed->capacity);
    }
    return packed->bytes + packed->size;
}

void
fl_pack_integer(FlPacked *packed, int64_t value)
{
    const uint8_t *end = put_varint(reserve(packed, MOST_TOKEN_BYTES), zigzag(value));
    packed->size = (size_t)(end - packed->bytes);
}

static inline uint8_t *
put_value(uint8_t *out, double previous, double value)
{
    const int64_t whole = whole_part(value);
    if (bits_of((double)whole) == bits_of(value))
        return put_varint(out, TOKEN_FIRST_STEP + zigzag(whole - whole_part(previous)));
    if (isnan(value))
        return put_varint(out, TOKEN_MISSING);
    out = put_varint(out, TOKEN_VERBATIM);
    memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

void
fl_pack_row(FlPacked *packed, double *previous, const double *row, size_t width)
{
    uint8_t *out = reserve(packed, 1 + width * MOST_TOKEN_BYTES);
    for (size_t first = 0; first < width; first += MASK_BITS) {
        unsigned mask = 0;
        for (size_t i = MIN(first + MASK_BITS, width); i-- > first;)
            mask = 2 * mask + (bits_of(row[i]) != bits_of(previous[i]));
        *out++ = (uint8_t)mask;
        for (; mask; mask &= mask - 1) {
            const size_t i = first + (size_t)__builtin_ctz(mask);
            out = put_value(out, previous[i], row[i]);
            previous[i] = row[i];
        }
    }
    packed->size = (size_t)(out - packed->bytes);
}

void
fl_packed_trim(FlPacked *packed)
{
    packed->capacity = packed->size;
    packed->bytes = g_realloc(packed->bytes, packed->size);
}

int64_t
fl_unpack_integer(const uint8_t **cursor)
{
    return unzigzag(take_varint(cursor));
}

static inline double
take_value(const uint8_t **cursor, double previous)
{
    const uint64_t token = take_varint(cursor);
    if (token >= TOKEN_FIRST_STEP)
        return (double)(whole_part(previous) + unzigzag(token - TOKEN_FIRST_STEP));
    double value = (double)NAN;
    if (token == TOKEN_VERBATIM) {
        memcpy(&value, *cursor, sizeof value);
        *cursor += sizeof value;
    }
    return value;
}

void
fl_unpack_row(const uint8_t **cursor, double *row, size_t width)
{
    const uint8_t *in = *cursor;
    for (size_t first = 0; first < width; first += MASK_BITS) {
        for (unsigned mask = *in++; mask; mask &= mask - 1) {
            double *value = &row[first + (size_t)__builtin_ctz(mask)];
            *value = take_value(&in, *value);
        }
    }
    *cursor = in;
}

void
fl_fill_missing(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (double)NAN;
}
