#include "detectors/round_one.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "detectors/scorer.h"

enum {
    MOST_JUDGES = 10000 /* healthy windows that set a cut */
};

/* A window's index, with an age or a score. */
typedef struct {
    double key;
    size_t index;
} Keyed;

static int
compare_keys(const void *first, const void *second)
{
    const Keyed *a = first;
    const Keyed *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static double
age_of(const FlRoundOne *round, size_t index)
{
    return round->ages ? round->ages[round->windows.items[index].group] : 0;
}

/* Where the `count` of the `sorted` that lie nearest to `age` start. */
static size_t
nearest(const Keyed *sorted, size_t n_sorted, size_t count, double age)
{
    size_t low = 0;
    size_t high = n_sorted - count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (age - sorted[middle].key > sorted[middle + count].key - age)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Each failed window adds 1 to the weight of the healthy ones nearest in age. They may serve
 * several, so the two classes have the same ages even where few healthy drives are as old. */
static void
match_ages(const FlRoundOne *round, Keyed *healthy, size_t n_healthy, size_t n_matches,
           float *weights)
{
    qsort(healthy, n_healthy, sizeof *healthy, compare_keys);
    for (size_t failed = round->n_healthy; failed < round->windows.count; failed++) {
        const size_t first = nearest(healthy, n_healthy, n_matches, age_of(round, failed));
        for (size_t i = first; i < first + n_matches; i++)
            weights[healthy[i].index] += weights[failed];
    }
}

/* The weight of each window in training. */
static float *
weigh(const FlRoundOne *round, size_t unseen_fold, size_t judging_fold)
{
    float *weights = g_new0(float, round->windows.count);
    g_autofree Keyed *healthy = g_new(Keyed, round->n_healthy);
    size_t n_healthy = 0;
    size_t n_failed = 0;
    for (size_t i = 0; i < round->windows.count; i++) {
        if (i < round->n_healthy && i % FL_N_FOLDS != judging_fold) {
            healthy[n_healthy++] = (Keyed){age_of(round, i), i};
        } else if (i >= round->n_healthy && i % FL_N_FOLDS != unseen_fold) {
            weights[i] = 1;
            n_failed++;
        }
    }
    g_assert(n_healthy > 0 && n_failed > 0);
    if (round->ages) {
        match_ages(round, healthy, n_healthy, CLAMP(n_healthy / n_failed, 1, round->most_matches),
                   weights);
    } else {
        for (size_t i = 0; i < MIN(n_healthy, n_failed * round->most_matches); i++)
            weights[healthy[i].index] = 1;
    }
    return weights;
}

/* A chain overwrites its samples, so it gets copies of those that have a weight. They lie in one
 * block with the items, which is to be freed with g_free. */
static FlWindows
copy_windows(const FlWindows *all, const float *weights, const FlChain *chain)
{
    FlWindows copy = {.n_groups = all->n_groups};
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        count += weights[i] > 0;
    g_assert(count > 0);
    const size_t size = fl_chain_sample_size(chain);
    copy.items = g_malloc_n(count, sizeof(FlWindow) + size * sizeof(float));
    float *inputs = (void *)(copy.items + count);
    for (size_t i = 0; i < all->count; i++) {
        const FlWindow *window = &all->items[i];
        if (weights[i] == 0)
            continue;
        memcpy(inputs, window->inputs, size * sizeof *inputs);
        copy.items[copy.count++] = (FlWindow){inputs, window->targets, weights[i], window->group};
        inputs += size;
    }
    return copy;
}

/* A rank among healthy drives that the learner has never seen means the same for any kind of score,
 * and however well it has memorised the others. */
static double
choose_cut(const FlChain *chain, const FlRoundOne *round, size_t judging_fold)
{
    g_autofree float *chosen = g_new0(float, round->windows.count);
    const size_t end = MIN(round->n_healthy, (size_t)MOST_JUDGES * FL_N_FOLDS);
    for (size_t i = judging_fold; i < end; i += FL_N_FOLDS)
        chosen[i] = 1;
    FlWindows judges = copy_windows(&round->windows, chosen, chain);
    g_autofree float *scores = g_new(float, judges.count);
    fl_chain_score_samples(chain, &judges, scores);
    g_free(judges.items);

    g_autofree Keyed *ranked = g_new(Keyed, judges.count);
    for (size_t i = 0; i < judges.count; i++)
        ranked[i] = (Keyed){(double)scores[i], i};
    qsort(ranked, judges.count, sizeof *ranked, compare_keys);
    return ranked[judges.count - 1 - (size_t)(round->flagged_share * (double)judges.count)].key;
}

gboolean
fl_flagger_fit(FlFlagger *flagger, const FlRoundOne *round, size_t unseen_fold, FlJournal *journal,
               GError **error)
{
    FlChain *chain = flagger->units->items[0].chain;
    const size_t judging_fold = unseen_fold % FL_N_FOLDS;
    g_autofree float *weights = weigh(round, unseen_fold, judging_fold);
    FlWindows windows = copy_windows(&round->windows, weights, chain);
    windows.journal = journal;
    const gboolean fitted = fl_chain_fit(
        chain, &windows, fl_seed_derive(flagger->units->seed, "fold", unseen_fold), error);
    g_free(windows.items);
    if (fitted)
        flagger->cut = choose_cut(chain, round, judging_fold);
    return fitted;
}

FlRows
fl_flagger_last_run(const FlFlagger *flagger, const FlSeries *series, size_t end)
{
    g_autofree double *scores = g_new(double, end);
    g_autoptr(FlScorer) scorer = fl_scorer_new(flagger->units);
    fl_scorer_score(scorer, series->values, end, scores);
    FlRows run = {end, end};
    for (size_t row = end; row-- > series->n_context_rows;) {
        if (scores[row] > flagger->cut)
            run.first = row;
        else if (scores[row] > -HUGE_VAL)
            break;
    }
    return run;
}
