/* One build of FlProducts. The file that includes this describes the vectors: LANES floats each,
 * with registers for 2 * BLOCK_ROWS sums. A block that overhangs a matrix repeats its last row. */
#include <math.h>
#include <stdint.h>

#include "learn/nn/products.h"

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(float))));

#ifdef __clang__
#define PICK(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define PICK(a, b, lanes) __builtin_shuffle(a, b, (Mask){lanes})
#endif

/* An array stays in registers only if every loop over it is unrolled. */
#define UNROLL _Pragma("GCC unroll 16")
#define INLINE TARGET __attribute__((always_inline)) static inline

enum {
    VECTORS_PER_UNIT = FL_TILE / LANES,
    LEFT_UNITS = 4,
    RIGHT_UNITS = LANES / LEFT_UNITS,
};

INLINE Vector
spread(float value)
{
    return value - (Vector){0};
}

/* Two vectors of windows, for the rows from `first`. */
INLINE void
multiply_block(const FlMatrix *matrix, size_t first, const Vector *tile, const float *biases,
               bool add, Vector *result)
{
    const size_t n_rows = matrix->rows;
    const float *rows[BLOCK_ROWS];
    Vector low[BLOCK_ROWS], high[BLOCK_ROWS];
    UNROLL
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        const size_t row = MIN(first + i, n_rows - 1);
        rows[i] = matrix->values + row * matrix->row_stride;
        low[i] = add ? result[row * VECTORS_PER_UNIT] : spread(biases ? biases[row] : 0);
        high[i] = add ? result[row * VECTORS_PER_UNIT + 1] : low[i];
    }
    const size_t stride = matrix->column_stride;
    const size_t end = matrix->columns * stride;
    for (size_t column = 0; column < end; column += stride, tile += VECTORS_PER_UNIT) {
        UNROLL
        for (size_t i = 0; i < BLOCK_ROWS; i++) {
            const Vector weight = spread(rows[i][column]);
            low[i] = MULTIPLY_ADD(weight, tile[0], low[i]);
            high[i] = MULTIPLY_ADD(weight, tile[1], high[i]);
        }
    }
    UNROLL
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        if (first + i < n_rows) {
            result[(first + i) * VECTORS_PER_UNIT] = low[i];
            result[(first + i) * VECTORS_PER_UNIT + 1] = high[i];
        }
    }
}

TARGET static void
multiply(const FlMatrix *matrix, const float *tile, const float *biases, bool add, float *result)
{
    const FlMatrix own = *matrix; /* which no store to `result` can change */
    for (size_t first = 0; first < own.rows; first += BLOCK_ROWS) {
        for (size_t part = 0; part < VECTORS_PER_UNIT; part += 2)
            multiply_block(&own, first, (const Vector *)tile + part, biases, add,
                           (Vector *)result + part);
    }
}

/* Lane i of the result is the sum of the lanes of vectors[i]. */
INLINE Vector
sum_each(Vector vectors[LANES])
{
    UNROLL
    for (size_t i = 0; i < LANES - 1; i++) {
        const Vector a = vectors[2 * i % LANES], b = vectors[(2 * i + 1) % LANES];
        vectors[i] = PICK(a, b, EVEN_LANES) + PICK(a, b, ODD_LANES);
    }
    return vectors[LANES - 2];
}

/* The sums of products of LEFT_UNITS by RIGHT_UNITS units, in one vector. */
INLINE Vector
correlate_block(const Vector *const left[LEFT_UNITS], size_t n_left,
                const Vector *const right[RIGHT_UNITS], size_t n_right, size_t n_tiles)
{
    Vector sums[LANES];
    UNROLL
    for (size_t i = 0; i < LANES; i++)
        sums[i] = spread(0);
    for (size_t tile = 0; tile < n_tiles; tile++) {
        UNROLL
        for (size_t part = 0; part < VECTORS_PER_UNIT; part++) {
            UNROLL
            for (size_t i = 0; i < LANES; i++)
                sums[i] = MULTIPLY_ADD(
                    left[i / RIGHT_UNITS][tile * n_left * VECTORS_PER_UNIT + part],
                    right[i % RIGHT_UNITS][tile * n_right * VECTORS_PER_UNIT + part], sums[i]);
        }
    }
    return sum_each(sums);
}

INLINE void
point_at_units(const float *tile, size_t n_units, size_t first, size_t count, const Vector **units)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        units[i] = (const Vector *)tile + MIN(first + i, n_units - 1) * VECTORS_PER_UNIT;
}

TARGET static void
correlate(const float *left, size_t n_left, const float *right, size_t n_right, size_t n_tiles,
          float *sums)
{
    const Vector *lefts[LEFT_UNITS], *rights[RIGHT_UNITS];
    for (size_t row = 0; row < n_left; row += LEFT_UNITS) {
        point_at_units(left, n_left, row, LEFT_UNITS, lefts);
        for (size_t column = 0; column < n_right; column += RIGHT_UNITS) {
            point_at_units(right, n_right, column, RIGHT_UNITS, rights);
            const Vector block = correlate_block(lefts, n_left, rights, n_right, n_tiles);
            UNROLL
            for (size_t i = 0; i < LANES; i++) {
                if (row + i / RIGHT_UNITS < n_left && column + i % RIGHT_UNITS < n_right)
                    sums[(row + i / RIGHT_UNITS) * n_right + column + i % RIGHT_UNITS] = block[i];
            }
        }
    }
}

/* Transposes LANES values of LANES windows, by unzipping them once for each bit of an index. */
INLINE void
gather_block(const float *const *windows, size_t offset, Vector *units)
{
    Vector square[LANES], unzipped[LANES];
    UNROLL
    for (size_t i = 0; i < LANES; i++) {
        const Vector values = *(const Vector *)(windows[i] + offset);
        square[i] = (Vector)((Mask)values & (values >= spread(-INFINITY)));
    }
    UNROLL
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        UNROLL
        for (size_t i = 0; i < LANES / 2; i++) {
            unzipped[i] = PICK(square[2 * i], square[2 * i + 1], EVEN_LANES);
            unzipped[LANES / 2 + i] = PICK(square[2 * i], square[2 * i + 1], ODD_LANES);
        }
        UNROLL
        for (size_t i = 0; i < LANES; i++)
            square[i] = unzipped[i];
    }
    UNROLL
    for (size_t i = 0; i < LANES; i++)
        units[i * VECTORS_PER_UNIT] = square[i];
}

TARGET static void
gather(const float *const windows[FL_TILE], size_t offset, size_t n_units, float *tile)
{
    if (n_units < LANES) {
        for (size_t i = 0; i < FL_TILE; i++) {
            const float *values = windows[i] + offset;
            for (size_t unit = 0; unit < n_units; unit++)
                tile[unit * FL_TILE + i] = isnan(values[unit]) ? 0 : values[unit];
        }
        return;
    }
    for (size_t next = 0; next < n_units; next += LANES) {
        const size_t unit = MIN(next, n_units - LANES);
        for (size_t i = 0; i < FL_TILE; i += LANES)
            gather_block(windows + i, offset + unit, (Vector *)(tile + unit * FL_TILE + i));
    }
}

static bool
usable(void)
{
    return USABLE;
}

const FlProducts PRODUCTS = {usable, multiply, correlate, gather};
