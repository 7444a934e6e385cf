/* A row is a bit for each value that changed, and a token for each of those. A token has seven bits
 * in each byte, like a varint, but its lowest bits tell its length, so that it needs no loop. */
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
    MOST_VARINT_BYTES = 10,
    MOST_VALUE_BYTES = 1 + sizeof(double),
    MASK_BITS = 64,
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
    return (uint64_t)value << 1 ^ -((uint64_t)value >> 63);
}

static inline int64_t
unzigzag(uint64_t code)
{
    return (int64_t)(code >> 1) ^ -(int64_t)(code & 1);
}

static inline void
store_word(uint8_t *out, uint64_t word)
{
    word = GUINT64_TO_LE(word);
    memcpy(out, &word, sizeof word);
}

static inline uint64_t
load_word(const uint8_t *in)
{
    uint64_t word;
    memcpy(&word, in, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* A step between whole parts is below 2^54 either way, so a token fits the 56 bits of a word. */
static inline uint8_t *
put_token(uint8_t *out, uint64_t token)
{
    const unsigned top_bit = 63 ^ (unsigned)__builtin_clzll(token | 1);
    const unsigned n_more = top_bit * 37 >> 8; /* a seventh */
    store_word(out, (2 * token + 1) << n_more);
    return out + n_more + 1;
}

static inline uint64_t
take_token(const uint8_t **cursor)
{
    const uint64_t word = load_word(*cursor);
    const unsigned n_bytes = (unsigned)__builtin_ctzll(word) + 1;
    *cursor += n_bytes;
    return (word & UINT64_MAX >> (64 - 8 * n_bytes)) >> n_bytes;
}

/* Grows by a quarter, as the spare room of a whole fleet adds up. */
static uint8_t *
reserve(FlPacked *packed, size_t size)
{
    size += FL_PACKED_SLACK_BYTES;
    if (packed->size + size > packed->capacity) {
        packed->capacity = packed->size + size + MAX(packed->size / 4, size / 2);
        packed->bytes = g_realloc(packed->bytes, packed->capacity);
    }
    return packed->bytes + packed->size;
}

void
fl_pack_integer(FlPacked *packed, int64_t value)
{
    uint8_t *out = reserve(packed, MOST_VARINT_BYTES);
    uint64_t code = zigzag(value);
    for (; code >= 0x80; code >>= 7)
        *out++ = (uint8_t)(code | 0x80);
    *out++ = (uint8_t)code;
    packed->size = (size_t)(out - packed->bytes);
}

static inline uint8_t *
put_value(uint8_t *out, double previous, double value)
{
    const int64_t whole = whole_part(value);
    if (bits_of((double)whole) == bits_of(value))
        return put_token(out, TOKEN_FIRST_STEP + zigzag(whole - whole_part(previous)));
    if (isnan(value))
        return put_token(out, TOKEN_MISSING);
    out = put_token(out, TOKEN_VERBATIM);
    memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

void
fl_pack_row(FlPacked *packed, double *previous, const double *row, size_t width)
{
    uint8_t *out = reserve(packed, (width + 7) / 8 + width * MOST_VALUE_BYTES);
    for (size_t first = 0; first < width; first += MASK_BITS) {
        const size_t count = MIN(MASK_BITS, width - first);
        uint64_t mask = 0;
#pragma GCC unroll 4
        for (size_t i = first + count; i-- > first;)
            mask = 2 * mask + (bits_of(row[i]) != bits_of(previous[i]));
        store_word(out, mask);
        out += (count + 7) / 8;
        for (; mask; mask &= mask - 1) {
            const size_t i = first + (size_t)__builtin_ctzll(mask);
            const double value = row[i];
            out = put_value(out, previous[i], value);
            previous[i] = value;
        }
    }
    packed->size = (size_t)(out - packed->bytes);
}

int64_t
fl_unpack_integer(const uint8_t **cursor)
{
    uint64_t code = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = *(*cursor)++;
        code |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return unzigzag(code);
    }
}

static inline double
take_value(const uint8_t **cursor, double previous)
{
    const uint64_t token = take_token(cursor);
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
        const size_t count = MIN(MASK_BITS, width - first);
        uint64_t mask = load_word(in) & UINT64_MAX >> (MASK_BITS - count);
        in += (count + 7) / 8;
        for (; mask; mask &= mask - 1) {
            double *value = &row[first + (size_t)__builtin_ctzll(mask)];
            *value = take_value(&in, *value);
        }
    }
    *cursor = in;
}

void
fl_fill_missing(double *values, size_t count)
{
    static const double four[] = {(double)NAN, (double)NAN, (double)NAN, (double)NAN};
    for (; count >= 4; count -= 4, values += 4)
        memcpy(values, four, sizeof four);
    for (size_t i = 0; i < count; i++)
        values[i] = (double)NAN;
}
