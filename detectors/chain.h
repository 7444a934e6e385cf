/* Stages, a window and a learner: what a pipeline runs for one region.
 *
 * Training data is costly to visit, so a chain is fitted from one sample of it. A sample holds the
 * rows behind one score, taken through the leading stages that learn nothing. The other stages are
 * then fitted on the samples and applied to them in turn, which leaves the learner's windows. */
#ifndef FL_DETECTORS_CHAIN_H
#define FL_DETECTORS_CHAIN_H

#include "detectors/stage.h"
#include "detectors/workspace.h"

typedef struct {
    const FlStageType *type;
    const FlOptions *options;
} FlStageChoice;

typedef struct {
    size_t n_stages;
    const FlStageChoice *stages;
    const FlLearnerType *learner;
    const FlOptions *learner_options;
    bool regression; /* as in FlShape */
} FlRecipe;

typedef struct FlChain FlChain;

/* The learner sees `window` rows. `input` and the recipe's options outlive the chain. */
FlChain *
fl_chain_new(const FlRecipe *recipe, const FlSchema *input, size_t window, size_t n_outputs,
             GError **error);

void
fl_chain_free(FlChain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlChain, fl_chain_free)

/* The number of earlier rows that a score needs. */
size_t
fl_chain_history(const FlChain *chain);

/* The most channels that a row has anywhere along the chain. */
size_t
fl_chain_widest_row(const FlChain *chain);

FlShape
fl_chain_sample_shape(const FlChain *chain);

/* The floats that a sample must have room for. */
size_t
fl_chain_sample_size(const FlChain *chain);

/* Reads history + n_samples rows. Returns, within the workspace, samples that overlap: each starts
 * one row of features after the one before. */
const float *
fl_chain_sample(const FlChain *chain, const double *rows, size_t n_samples, FlWorkspace *workspace);

/* Sets the shape of `samples`, and overwrites their inputs. */
gboolean
fl_chain_fit(FlChain *chain, FlWindows *samples, uint64_t seed, GError **error);

/* Reads history + n_rows rows. Returns, within the workspace, n_rows by n_outputs scores. */
const float *
fl_chain_score(const FlChain *chain, const double *rows, size_t n_rows, FlWorkspace *workspace);

/* Gives n_outputs scores for each of `samples`, and overwrites their shape and inputs. */
void
fl_chain_score_samples(const FlChain *chain, FlWindows *samples, float *scores);

void
fl_chain_save(const FlChain *chain, FlStore *store);

gboolean
fl_chain_load(FlChain *chain, const FlStore *store, GError **error);

FlCost
fl_chain_cost(const FlChain *chain);

#endif
