#include "detectors/regression/pairs.h"

#include "core/error.h"
#include "core/random.h"
#include "detectors/regression/features.h"

enum {
    FEWEST_PAIRS = 16
};

/* How much of the sample stays each time that it overflows. */
static const double thinning = 0.9;

typedef struct {
    size_t row;
    FlTime time;
    float target;
} Origin;

typedef struct {
    FlFeatures features;
    GArray *origins;
} Episode;

typedef struct {
    FlTime time;
    double priority;
    uint32_t group;
    float target;
    float inputs[];
} Pair;

typedef struct {
    const FlChain *chain;
    const FlTraining *training;
    size_t most;
    FlRandom random;
    double share; /* pairs of a lower priority stay */
    GPtrArray *pairs;
} Sample;

typedef struct {
    const Sample *sample;
    GArray *episodes;
} Visit;

static void
episode_clear(void *data)
{
    Episode *episode = data;
    fl_features_clear(&episode->features);
    g_array_unref(episode->origins);
}

static bool
is_usable(const FlSeries *series, size_t row)
{
    return fl_target_is_known(series, row) && !fl_series_is_foreign(series, row);
}

static void
add_episode(const FlExample *example, void *data)
{
    const Visit *visit = data;
    const FlSeries *series = &example->series;
    const size_t ahead = (size_t)(visit->sample->training->task.horizon / series->period);
    const Episode episode = {fl_features_make(visit->sample->chain, series),
                             g_array_new(FALSE, FALSE, sizeof(Origin))};
    for (size_t row = series->n_context_rows; row + ahead < series->n_rows; row++) {
        const Origin origin = {row, fl_series_time(series, row),
                               (float)fl_series_row(series, row + ahead)[FL_HOST_TARGET]};
        if (is_usable(series, row) && is_usable(series, row + ahead))
            g_array_append_val(episode.origins, origin);
    }
    g_array_append_val(visit->episodes, episode);
}

static void *
visit_group(void *data, size_t group, GError **error)
{
    const Sample *sample = data;
    g_autoptr(GArray) episodes = g_array_new(FALSE, FALSE, sizeof(Episode));
    g_array_set_clear_func(episodes, episode_clear);
    const FlTraining *training = sample->training;
    if (!training->visit(training->source, group, add_episode, &(Visit){sample, episodes}, error))
        return NULL;
    return g_steal_pointer(&episodes);
}

static void
offer(Sample *sample, const FlFeatures *features, const Origin *origin, size_t group)
{
    const double priority = fl_random_uniform(&sample->random);
    if (priority >= sample->share)
        return;
    Pair *pair = g_malloc(sizeof *pair + fl_chain_sample_size(sample->chain) * sizeof(float));
    *pair = (Pair){origin->time, priority, (uint32_t)group, origin->target};
    fl_features_copy(features, origin->row, pair->inputs);
    g_ptr_array_add(sample->pairs, pair);
    while (sample->pairs->len > sample->most) {
        sample->share *= thinning;
        for (guint i = sample->pairs->len; i-- > 0;) {
            if (((const Pair *)sample->pairs->pdata[i])->priority >= sample->share)
                g_ptr_array_remove_index_fast(sample->pairs, i);
        }
    }
}

static gboolean
collect_group(void *data, size_t group, void *result, G_GNUC_UNUSED GError **error)
{
    const GArray *episodes = result;
    for (size_t i = 0; i < episodes->len; i++) {
        const Episode *episode = &g_array_index(episodes, Episode, i);
        for (size_t j = 0; j < episode->origins->len; j++)
            offer(data, &episode->features, &g_array_index(episode->origins, Origin, j), group);
    }
    return TRUE;
}

static int
compare_times(const void *left, const void *right)
{
    const FlTime first = (*(Pair *const *)left)->time, second = (*(Pair *const *)right)->time;
    return (first > second) - (first < second);
}

gboolean
fl_pairs_fit(FlChain *chain, const FlTraining *training, size_t most, uint64_t seed, GError **error)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    Sample sample = {chain, training, most, {fl_seed_derive(seed, "sample", 0)}, 1, pairs};
    const FlBatch batch = {"sampling training data",
                           training->n_groups,
                           visit_group,
                           collect_group,
                           (GDestroyNotify)g_array_unref,
                           &sample};
    if (!fl_runner_run(training->runner, &batch, error))
        return FALSE;
    if (pairs->len < FEWEST_PAIRS)
        return fl_fail(error, FL_ERROR_INPUT,
                       "the history is too short for a horizon of %g h: the training data has %u "
                       "pairs of known values that far apart, and %d are needed; give a longer "
                       "history, or shorten evaluation.horizon",
                       (double)training->task.horizon / 3600, pairs->len, FEWEST_PAIRS);
    g_ptr_array_sort(pairs, compare_times);
    g_autofree FlWindow *items = g_new(FlWindow, pairs->len);
    g_autofree FlTime *times = g_new(FlTime, pairs->len);
    for (size_t i = 0; i < pairs->len; i++) {
        Pair *pair = pairs->pdata[i];
        items[i] = (FlWindow){pair->inputs, &pair->target, 1, pair->group};
        times[i] = pair->time;
    }
    FlWindows windows = {.count = pairs->len,
                         .n_groups = training->n_groups,
                         .items = items,
                         .journal = training->journal,
                         .times = times,
                         .lead = training->task.horizon};
    return fl_chain_fit(chain, &windows, seed, error);
}
