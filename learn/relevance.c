#include "learn/relevance.h"

#include "core/random.h"
#include "learn/classic.h"
#include "learn/labels.h"
#include "learn/moments.h"

enum {
    N_RANKINGS = 3
};

static FlWindow *
last_steps(const FlWindows *windows)
{
    static const float targets[] = {0, 1};
    const FlShape shape = windows->shape;
    FlWindow *items = g_new(FlWindow, windows->count);
    for (size_t i = 0; i < windows->count; i++) {
        items[i] = windows->items[i];
        bool positive = false;
        for (size_t output = 0; output < shape.outputs; output++)
            positive |= items[i].targets[output] > 0;
        items[i].inputs += (shape.steps - 1) * shape.features;
        if (!shape.regression)
            items[i].targets = &targets[positive];
    }
    return items;
}

static void
add_ranking(const double *merits, size_t count, double *ranks)
{
    for (size_t i = 0; i < count; i++) {
        double rank = 0.5;
        for (size_t other = 0; other < count; other++)
            rank += (merits[other] > merits[i]) + 0.5 * (merits[other] == merits[i]);
        ranks[i] += rank;
    }
}

/* The sum of a standardised feature times the target is in proportion to their correlation. */
static void
rank_by_correlation(const FlWindows *rows, double *ranks)
{
    const size_t width = rows->shape.features;
    g_autofree float *means = fl_moments_means(rows);
    g_autofree double *merits = fl_moments_scales(rows, means);
    g_autofree double *sums = g_new0(double, width);
    for (const FlWindow *row = rows->items; row < rows->items + rows->count; row++) {
        for (size_t i = 0; row->targets[0] != 0 && i < width; i++)
            sums[i] += (double)row->weight * (double)row->targets[0] *
                       fl_deviation(row->inputs[i], means[i]);
    }
    for (size_t i = 0; i < width; i++)
        merits[i] *= fabs(sums[i]);
    add_ranking(merits, width, ranks);
}

static gboolean
rank_by_gain(const FlLearnerType *learner, const FlWindows *rows, uint64_t seed, double *ranks,
             GError **error)
{
    g_autoptr(FlOptions) options = fl_options_parse(learner->module.options, "trees = 50;", NULL);
    void *model = learner->create(options, rows->shape, NULL);
    const gboolean fitted =
        learner->fit(model, rows, fl_seed_derive(seed, learner->module.name, 0), error);
    add_ranking(fl_trees_gains(model), rows->shape.features, ranks);
    learner->destroy(model);
    return fitted;
}

double *
fl_relevance_ranks(const FlWindows *windows, uint64_t seed, GError **error)
{
    const size_t width = windows->shape.features;
    g_autofree FlWindow *items = last_steps(windows);
    const FlWindows rows = {
        {1, width, 1, windows->shape.regression}, windows->count, windows->n_groups, items};
    g_auto(FlLabels) labels = fl_labels_of(&rows, 0);
    for (size_t i = 0; i < rows.count; i++)
        items[i].weight = labels.weights[i];

    g_autofree double *ranks = g_new0(double, width);
    rank_by_correlation(&rows, ranks);
    if (!rank_by_gain(&fl_forest_learner, &rows, seed, ranks, error) ||
        !rank_by_gain(&fl_boosting_learner, &rows, seed, ranks, error))
        return NULL;
    for (size_t i = 0; i < width; i++)
        ranks[i] /= N_RANKINGS;
    return g_steal_pointer(&ranks);
}
