/* Linear reductions of rows to a few dimensions, fitted without their targets. */
#ifndef FL_LEARN_DECOMPOSITION_H
#define FL_LEARN_DECOMPOSITION_H

#include "learn/affine.h"
#include "learn/learner.h"

typedef enum {
    FL_DECOMPOSITION_PCA,
    FL_DECOMPOSITION_SVD, /* of the rows as they are, not centred */
    FL_DECOMPOSITION_FA,  /* maximum-likelihood factor analysis */
} FlDecomposition;

/* Fits `map`, which is fresh and has no more outputs than features, to every step of the windows.
 * It uses the fewest outputs that explain `variance_share`, from 0 to 1; the others stay 0. The
 * weight of largest magnitude in each output is positive. */
gboolean
fl_decompose(FlDecomposition method, const FlWindows *windows, double variance_share, FlAffine *map,
             GError **error);

#endif
