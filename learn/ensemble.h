/* A sum of decision trees, in flat arrays. Walking them here costs far less than a call into
 * XGBoost for each small block of rows, and needs no lock. */
#ifndef FL_LEARN_ENSEMBLE_H
#define FL_LEARN_ENSEMBLE_H

#include "learn/learner.h"

typedef struct {
    float value;    /* a leaf's share of the score, or the least input that goes right */
    uint32_t probe; /* 2 * input, plus 1 if a missing value goes right */
    uint32_t left;  /* the right child follows it. 0 for a leaf */
} FlNode;

typedef struct FlEnsemble FlEnsemble;

/* Each tree's root is followed by its other nodes, children after their parents, and `left` counts
 * from the first tree's root. Fails if the nodes are no such trees. */
FlEnsemble *
fl_ensemble_new(const FlNode *nodes, size_t n_nodes, size_t n_inputs, float base, GError **error);

void
fl_ensemble_free(FlEnsemble *ensemble);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlEnsemble, fl_ensemble_free)

/* Like a learner's `predict`, with one ensemble for each output. An infinite input is missing. */
void
fl_ensembles_predict(FlEnsemble *const *ensembles, FlShape shape, const float *inputs,
                     size_t stride, size_t count, float *scores);

void
fl_ensemble_save(const FlEnsemble *ensemble, FlStore *store);

FlEnsemble *
fl_ensemble_load(const FlStore *store, size_t n_inputs, GError **error);

/* A comparison counts as a multiply-add, and each level of the deepest tree as a layer. */
FlCost
fl_ensemble_cost(const FlEnsemble *ensemble);

#endif
