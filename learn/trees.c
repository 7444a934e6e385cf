/* A decision tree, a random forest and gradient boosting: three ways to grow an ensemble. */
#include <math.h>

#include "core/random.h"
#include "learn/booster.h"
#include "learn/classic.h"
#include "learn/grid.h"

static const FlOption split_options[] = {
    {"depth", FL_OPTION_INT, "6", "most splits from the root to a leaf", .min = 1, .max = 30},
    {"leaf_weight", FL_OPTION_REAL, "10",
     "the least in a leaf, where a window counts 1, or p(1 - p) in boosting on two classes",
     .min = 0, .max = 1e9},
    {"min_gain", FL_OPTION_REAL, "0", "the least that a split must lower the loss by", .min = 0,
     .max = 1e9},
    {0},
};

static const FlOption tree_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = split_options},
    {"grid", FL_OPTION_GROUP, NULL, FL_GRID_HELP, .table = fl_tree_grid_options},
    {0},
};

static const FlOption ensemble_options[] = {
    {"trees", FL_OPTION_INT, "100", "trees for each output", .min = 1, .max = 10000},
    {.type = FL_OPTION_INCLUDE, .table = split_options},
    {"row_share", FL_OPTION_REAL, "0.632", "share of the windows that a tree learns from",
     .min = 0.01, .max = 1},
    {"input_share", FL_OPTION_REAL, NULL,
     "share of the n inputs that a split chooses from; if unset, 1 / sqrt(n)", .min = 0.001,
     .max = 1},
    {0},
};

static const FlOption forest_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = ensemble_options},
    {"depth", FL_OPTION_DEFAULT, "8"},
    {"grid", FL_OPTION_GROUP, NULL, FL_GRID_HELP, .table = fl_forest_grid_options},
    {0},
};

/* Cautious: a failed drive gives many windows, and bolder steps learn to recognise the drive. */
const FlOption fl_boosting_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = ensemble_options},
    {"depth", FL_OPTION_DEFAULT, "3"},
    {"leaf_weight", FL_OPTION_DEFAULT, "1"},
    {"learning_rate", FL_OPTION_REAL, "0.05", "share of its correction that each tree makes",
     .min = 1e-4, .max = 1},
    {"grid", FL_OPTION_GROUP, NULL, FL_GRID_HELP, .table = fl_boosting_grid_options},
    {0},
};

typedef struct {
    FlShape shape;
    FlGrowth growth;
    FlGrid grid;
    double *gains;
    FlEnsemble *ensembles[]; /* one for each output, once fitted */
} Trees;

static Trees *
trees_new(const FlLearnerType *type, size_t n_axes, const FlOptions *options, FlShape shape)
{
    Trees *trees = g_malloc0(sizeof *trees + shape.outputs * sizeof(FlEnsemble *));
    trees->shape = shape;
    trees->grid = (FlGrid){type->module.name, fl_options_child(options, "grid"), n_axes};
    trees->gains = g_new0(double, fl_shape_inputs(shape));
    trees->growth = (FlGrowth){.loss = FL_LOSS_SQUARED,
                               .rounds = 1,
                               .trees_per_round = 1,
                               .depth = fl_options_int(options, "depth"),
                               .rate = 1,
                               .leaf_weight = fl_options_real(options, "leaf_weight"),
                               .min_gain = fl_options_real(options, "min_gain"),
                               .row_share = 1,
                               .input_share = 1};
    return trees;
}

static Trees *
sampling_trees_new(const FlLearnerType *type, size_t n_axes, const FlOptions *options,
                   FlShape shape)
{
    Trees *trees = trees_new(type, n_axes, options, shape);
    trees->growth.row_share = fl_options_real(options, "row_share");
    trees->growth.input_share = fl_options_count(options, "input_share") > 0
                                    ? fl_options_real(options, "input_share")
                                    : 1 / sqrt((double)fl_shape_inputs(shape));
    return trees;
}

static void
destroy(void *model)
{
    Trees *trees = model;
    for (size_t output = 0; output < trees->shape.outputs; output++)
        fl_ensemble_free(trees->ensembles[output]);
    g_free(trees->gains);
    g_free(trees);
}

static Trees *
checked(Trees *trees, GError **error)
{
    if (fl_grid_check(&trees->grid, error))
        return trees;
    destroy(trees);
    return NULL;
}

static void *
create_tree(const FlOptions *options, FlShape shape, GError **error)
{
    Trees *trees = trees_new(&fl_tree_learner, FL_TREE_AXES, options, shape);
    trees->growth.shrinkage = !shape.regression; /* pure leaves rank by size instead of tying */
    return checked(trees, error);
}

static void *
create_forest(const FlOptions *options, FlShape shape, GError **error)
{
    Trees *trees = sampling_trees_new(&fl_forest_learner, FL_FOREST_AXES, options, shape);
    trees->growth.trees_per_round = fl_options_int(options, "trees");
    return checked(trees, error);
}

static void *
create_boosting(const FlOptions *options, FlShape shape, GError **error)
{
    Trees *trees = sampling_trees_new(&fl_boosting_learner, FL_BOOSTING_AXES, options, shape);
    trees->growth.loss = shape.regression ? FL_LOSS_SQUARED : FL_LOSS_LOGISTIC;
    trees->growth.rounds = fl_options_int(options, "trees");
    trees->growth.rate = fl_options_real(options, "learning_rate");
    trees->growth.shrinkage = 1;
    return checked(trees, error);
}

static FlEnsemble *
grow(Trees *trees, FlBoosterInputs *inputs, const FlLabels *labels, uint64_t seed, GError **error)
{
    g_autoptr(FlBooster) booster = fl_booster_grow(inputs, labels, &trees->growth, seed, error);
    if (!booster)
        return NULL;
    const double base = trees->growth.loss == FL_LOSS_LOGISTIC
                            ? log(labels->mean / (1 - labels->mean)) + labels->shift
                            : labels->mean;
    return fl_booster_flatten(booster, fl_shape_inputs(trees->shape), (float)base, trees->gains,
                              error);
}

static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    Trees *trees = model;
    if (!fl_grid_search(&trees->grid, windows, seed, &trees->growth, error))
        return FALSE;
    g_autoptr(FlBoosterInputs) inputs = fl_booster_inputs_new(windows, error);
    if (!inputs)
        return FALSE;
    for (size_t output = 0; output < trees->shape.outputs; output++) {
        g_auto(FlLabels) labels = fl_labels_of(windows, output);
        fl_ensemble_free(trees->ensembles[output]);
        trees->ensembles[output] =
            grow(trees, inputs, &labels, fl_seed_derive(seed, "output", output), error);
        if (!trees->ensembles[output])
            return FALSE;
    }
    return TRUE;
}

const double *
fl_trees_gains(const void *model)
{
    return ((const Trees *)model)->gains;
}

static void
predict(const void *model, const float *inputs, size_t stride, size_t count, float *scores)
{
    const Trees *trees = model;
    fl_ensembles_predict(trees->ensembles, trees->shape, inputs, stride, count, scores);
}

static void
save(const void *model, FlStore *store)
{
    const Trees *trees = model;
    for (size_t output = 0; output < trees->shape.outputs; output++) {
        g_autoptr(FlStore) child = fl_store_new();
        fl_ensemble_save(trees->ensembles[output], child);
        fl_store_put_child(store, "output", output, child);
    }
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Trees *trees = model;
    for (size_t output = 0; output < trees->shape.outputs; output++) {
        g_autoptr(FlStore) child = fl_store_get_child(store, "output", output, error);
        fl_ensemble_free(trees->ensembles[output]);
        trees->ensembles[output] =
            child ? fl_ensemble_load(child, fl_shape_inputs(trees->shape), error) : NULL;
        if (!trees->ensembles[output])
            return FALSE;
    }
    return TRUE;
}

/* Nothing before the trees are grown. */
static FlCost
cost(const void *model)
{
    const Trees *trees = model;
    FlCost total = {0};
    for (size_t output = 0; output < trees->shape.outputs && trees->ensembles[output]; output++) {
        const FlCost part = fl_ensemble_cost(trees->ensembles[output]);
        total.weights += part.weights;
        total.multiply_adds += part.multiply_adds;
        total.layers = MAX(total.layers, part.layers);
    }
    return total;
}

#define TREES_ENTRIES                                                                              \
    .destroy = destroy, .fit = fit, .predict = predict, .save = save, .load = load, .cost = cost

const FlLearnerType fl_tree_learner = {
    .module = {"tree", "one decision tree", tree_options},
    .create = create_tree,
    TREES_ENTRIES,
};

const FlLearnerType fl_forest_learner = {
    .module = {"forest", "a random forest: the mean of trees grown on random windows and inputs",
               forest_options},
    .create = create_forest,
    TREES_ENTRIES,
};

const FlLearnerType fl_boosting_learner = {
    .module = {"boosting", "gradient boosting: each tree corrects those before it",
               fl_boosting_options},
    .create = create_boosting,
    TREES_ENTRIES,
};
