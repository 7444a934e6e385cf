/* The loops that must keep their sums in registers, built for each width of vector. BLAS repacks
 * its operands on every call, which at these sizes costs as much as the product. */
#ifndef FL_LEARN_NN_PRODUCTS_H
#define FL_LEARN_NN_PRODUCTS_H

#include <stdbool.h>

#include "learn/nn/tile.h"

/* Element (i, j) is values[i * row_stride + j * column_stride]. */
typedef struct {
    const float *values;
    size_t rows, columns;
    size_t row_stride, column_stride;
} FlMatrix;

typedef struct {
    bool (*usable)(void);
    /* For one tile: result = matrix * tile, plus result if `add`, else plus any `biases`. */
    void (*multiply)(const FlMatrix *matrix, const float *tile, const float *biases, bool add,
                     float *result);
    /* sums[i * n_right + j] = the sum of left unit i * right unit j over all windows. */
    void (*correlate)(const float *left, size_t n_left, const float *right, size_t n_right,
                      size_t n_tiles, float *sums);
    /* Makes a tile of `n_units` values from `offset` in each window. A missing value reads 0. */
    void (*gather)(const float *const windows[FL_TILE], size_t offset, size_t n_units, float *tile);
} FlProducts;

extern const FlProducts fl_products_avx512, fl_products_avx2, fl_products_portable;

/* Fastest first, NULL-terminated. */
extern const FlProducts *const fl_product_builds[];

/* The fastest that this processor can run. */
const FlProducts *
fl_products(void);

#endif
