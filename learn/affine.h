/* y = W (x - means) + biases, in which a value of x that is not finite counts as its mean: what a
 * linear learner or a decomposition leaves behind. */
#ifndef FL_LEARN_AFFINE_H
#define FL_LEARN_AFFINE_H

#include "core/cost.h"
#include "core/store.h"

typedef struct {
    size_t n_inputs, n_outputs;
    float *means;
    float *weights; /* output after output */
    float *biases;
} FlAffine;

/* All its numbers start as 0. */
FlAffine
fl_affine_make(size_t n_inputs, size_t n_outputs);

void
fl_affine_clear(FlAffine *affine);

/* The ith x starts at inputs[i * stride]. A result's bits do not depend on `count`. */
void
fl_affine_apply(const FlAffine *affine, const float *inputs, size_t stride, size_t count,
                float *outputs);

/* These three serve as the entries of any model whose first member is an FlAffine. */
void
fl_affine_save(const void *model, FlStore *store);

gboolean
fl_affine_load(void *model, const FlStore *store, GError **error);

FlCost
fl_affine_cost(const void *model);

#endif
