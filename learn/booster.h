/* Grows trees with XGBoost's histogram method, on the calling thread alone. */
#ifndef FL_LEARN_BOOSTER_H
#define FL_LEARN_BOOSTER_H

#include "learn/ensemble.h"
#include "learn/labels.h"

typedef enum {
    FL_LOSS_SQUARED,  /* scores estimate the target */
    FL_LOSS_LOGISTIC, /* scores are its log-odds */
} FlLoss;

typedef struct {
    FlLoss loss;
    int64_t rounds, trees_per_round, depth;
    double rate;
    double leaf_weight; /* the least sum of second derivatives in a leaf */
    double shrinkage;   /* added to that sum */
    double min_gain;
    double row_share;   /* of the windows, for each tree */
    double input_share; /* of the inputs, for each split */
} FlGrowth;

/* Under these names they are XGBoost's DMatrixHandle and BoosterHandle. */
typedef struct FlBoosterInputs FlBoosterInputs;
typedef struct FlBooster FlBooster;

FlBoosterInputs *
fl_booster_inputs_new(const FlWindows *windows, GError **error);

void
fl_booster_inputs_free(FlBoosterInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlBoosterInputs, fl_booster_inputs_free)

/* XGBoost's parameters: a name and its value in turn. It ignores a name that it does not know. */
GPtrArray *
fl_booster_parameters(const FlGrowth *growth, double mean_target, uint64_t seed);

FlBooster *
fl_booster_grow(FlBoosterInputs *inputs, const FlLabels *labels, const FlGrowth *growth,
                uint64_t seed, GError **error);

void
fl_booster_free(FlBooster *booster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlBooster, fl_booster_free)

/* An estimate of each window's target, which the booster owns until it is next used. For trees that
 * are used once, this is quicker than to copy them. */
const float *
fl_booster_estimate(FlBooster *booster, FlBoosterInputs *inputs, GError **error);

/* Copies the trees, to be summed from `base`. Adds the gain of each split to that of its input. */
FlEnsemble *
fl_booster_flatten(FlBooster *booster, size_t n_inputs, float base, double *gains, GError **error);

#endif
