#include "learn/grid.h"

#include <math.h>

#include "learn/holdout.h"

const FlOption fl_tree_grid_options[] = {
    {"depth", FL_OPTION_INT, "[]", "depths to try", .min = 1, .max = 30, .list = true},
    {"leaf_weight", FL_OPTION_REAL, "[]", "leaf weights to try", .max = 1e9, .list = true},
    {"min_gain", FL_OPTION_REAL, "[]", "least gains to try", .max = 1e9, .list = true},
    {"folds", FL_OPTION_INT, "3", "parts of the training data that judge each combination",
     .min = 1, .max = 20},
    {0},
};

const FlOption fl_forest_grid_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_tree_grid_options},
    {"trees", FL_OPTION_INT, "[]", "numbers of trees to try", .min = 1, .max = 10000, .list = true},
    {0},
};

const FlOption fl_boosting_grid_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_forest_grid_options},
    {"learning_rate", FL_OPTION_REAL, "[]", "learning rates to try", .min = 1e-4, .max = 1,
     .list = true},
    {0},
};

typedef enum {
    AXIS_DEPTH,
    AXIS_LEAF_WEIGHT,
    AXIS_MIN_GAIN,
    AXIS_TREES,
    AXIS_RATE,
} Axis;

static const char *const keys[FL_BOOSTING_AXES] = {"depth", "leaf_weight", "min_gain", "trees",
                                                   "learning_rate"};

enum {
    MOST_POINTS = 1000
};

/* Of the windows, in all folds together. */
static const double held_share = 0.5;

typedef struct {
    FlGrowth growth;
    GString *name; /* "depth=4 trees=50" */
    double squares;
} Point;

typedef struct {
    size_t n_points;
    Point *points;
    double weight; /* of the targets that have judged each point */
} Search;

static void
search_clear(Search *search)
{
    for (size_t i = 0; i < search->n_points; i++)
        g_string_free(search->points[i].name, TRUE);
    g_free(search->points);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Returns the value that it set. */
static double
move_along(const FlGrid *grid, Axis axis, size_t index, FlGrowth *growth)
{
    if (axis == AXIS_DEPTH || axis == AXIS_TREES) {
        int64_t *trees = grid->n_axes > AXIS_RATE ? &growth->rounds : &growth->trees_per_round;
        int64_t *whole = axis == AXIS_DEPTH ? &growth->depth : trees;
        *whole = fl_options_int_at(grid->options, keys[axis], index);
        return (double)*whole;
    }
    double *const reals[] = {[AXIS_LEAF_WEIGHT] = &growth->leaf_weight,
                             [AXIS_MIN_GAIN] = &growth->min_gain,
                             [AXIS_RATE] = &growth->rate};
    return *reals[axis] = fl_options_real_at(grid->options, keys[axis], index);
}

static Point
point_at(const FlGrid *grid, size_t index, const FlGrowth *growth)
{
    Point point = {*growth, g_string_new(NULL)};
    for (Axis axis = 0; axis < grid->n_axes; axis++) {
        const size_t count = fl_options_count(grid->options, keys[axis]);
        if (count == 0)
            continue;
        const double value = move_along(grid, axis, index % count, &point.growth);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(point.name, "%s%s=%s", point.name->len ? " " : "", keys[axis],
                               g_ascii_formatd(text, sizeof text, "%g", value));
        index /= count;
    }
    return point;
}

/* 0 if no axis has a value. Counting stops past the limit. */
static size_t
count_points(const FlGrid *grid)
{
    size_t n_points = 0;
    for (Axis axis = 0; axis < grid->n_axes && n_points <= MOST_POINTS; axis++) {
        const size_t count = fl_options_count(grid->options, keys[axis]);
        if (count > 0)
            n_points = MAX(n_points, 1) * count;
    }
    return n_points;
}

gboolean
fl_grid_check(const FlGrid *grid, GError **error)
{
    return count_points(grid) <= MOST_POINTS ||
           fl_options_reject(grid->options, NULL, error,
                             "the grid has more than %d combinations; give fewer values",
                             MOST_POINTS);
}

/* Grows the point's trees for one output, and adds their squared errors on `held`. */
static gboolean
judge(Point *point, FlBoosterInputs *inputs, const FlLabels *learnt, FlBoosterInputs *held,
      const FlLabels *truth, uint64_t seed, GError **error)
{
    g_autoptr(FlBooster) booster = fl_booster_grow(inputs, learnt, &point->growth, seed, error);
    const float *estimates = booster ? fl_booster_estimate(booster, held, error) : NULL;
    for (size_t i = 0; estimates && i < truth->count; i++)
        point->squares +=
            (double)truth->weights[i] * pow((double)(estimates[i] - truth->targets[i]), 2);
    return estimates != NULL;
}

static gboolean
judge_fold(Search *search, FlShape shape, FlWindow *dealt, FlFold fold, uint64_t seed,
           GError **error)
{
    const FlWindows learnt = {shape, fold.n_learnt, .items = dealt};
    const FlWindows held = {shape, fold.n_held, .items = dealt + fold.n_learnt};
    g_autoptr(FlBoosterInputs) inputs = fl_booster_inputs_new(&learnt, error);
    g_autoptr(FlBoosterInputs) held_inputs = inputs ? fl_booster_inputs_new(&held, error) : NULL;
    if (!held_inputs)
        return FALSE;
    for (size_t output = 0; output < shape.outputs; output++) {
        g_auto(FlLabels) labels = fl_labels_of(&learnt, output);
        g_auto(FlLabels) truth = fl_labels_of(&held, output);
        for (size_t i = 0; i < search->n_points; i++) {
            if (!judge(&search->points[i], inputs, &labels, held_inputs, &truth, seed, error))
                return FALSE;
        }
        search->weight += (double)held.count;
    }
    return TRUE;
}

static gboolean
judge_folds(Search *search, const FlGrid *grid, const FlWindows *windows, uint64_t seed,
            GError **error)
{
    const int64_t n_folds = fl_options_int(grid->options, "folds");
    const double share = held_share / (double)n_folds;
    g_autofree FlWindow *dealt = g_new(FlWindow, windows->count);
    FlRandom random = {fl_seed_derive(seed, "folds", 0)};
    for (int64_t later = 0; later < n_folds; later++) {
        const FlFold fold = windows->times
                                ? fl_holdout_forward(windows, 1 - share * (double)(later + 1),
                                                     1 - share * (double)later, dealt)
                                : fl_holdout_fold(windows, share, &random, dealt);
        if (fold.n_held > 0 && !judge_fold(search, windows->shape, dealt, fold, seed, error))
            return FALSE;
    }
    return search->weight > 0 ||
           fl_options_reject(grid->options, NULL, error,
                             "no training data can be spared to judge the grid, as %s; give more "
                             "data or more folds, or leave the grid out",
                             windows->times ? "the history is too short for the horizon"
                                            : "it has too few faults");
}

gboolean
fl_grid_search(const FlGrid *grid, const FlWindows *windows, uint64_t seed, FlGrowth *growth,
               GError **error)
{
    const size_t n_points = count_points(grid);
    if (n_points == 0)
        return TRUE;
    g_auto(Search) search = {n_points, g_new(Point, n_points)};
    for (size_t i = 0; i < n_points; i++)
        search.points[i] = point_at(grid, i, growth);
    if (!judge_folds(&search, grid, windows, seed, error))
        return FALSE;
    const Point *best = search.points;
    for (const Point *point = search.points; point < search.points + n_points; point++) {
        fl_journal_add(windows->journal, grid->name, "validation_error", point->name->str, 0,
                       sqrt(point->squares / search.weight));
        best = point->squares < best->squares ? point : best;
    }
    fl_journal_add(windows->journal, grid->name, "chosen", best->name->str, 0,
                   sqrt(best->squares / search.weight));
    *growth = best->growth;
    return TRUE;
}
