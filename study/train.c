/* Fits an experiment's detectors, showing them the training split without its truth. */
#include "core/random.h"
#include "study/experiment.h"

typedef struct {
    FlExperiment *experiment;
    GArray *groups;      /* size_t, in random order */
    GPtrArray *learners; /* FlContender */
    FlRunner runner;     /* for each of them */
} Lesson;

typedef struct {
    const FlSplits *splits;
    FlExampleFunc func;
    void *data;
} Pupil;

static gboolean
hide_truth(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    const Pupil *pupil = listener;
    g_auto(FlCut) cut = fl_splits_cut(pupil->splits, FL_SPLIT_TRAINING, episode);
    if (cut.is_used)
        pupil->func(&cut.episode.example, pupil->data);
    return TRUE;
}

static gboolean
visit_group(const void *source, size_t group, FlExampleFunc func, void *data, GError **error)
{
    const Lesson *lesson = source;
    const FlExperiment *experiment = lesson->experiment;
    Pupil pupil = {&experiment->splits, func, data};
    const FlWorldSink sink = {.episode = hide_truth, .listener = &pupil};
    return experiment->world_type->generate(
        experiment->world, g_array_index(lesson->groups, size_t, group), &sink, error);
}

static void *
train_one(void *data, size_t index, GError **error)
{
    const Lesson *lesson = data;
    FlContender *contender = lesson->learners->pdata[index];
    const FlTraining training = {.n_groups = lesson->groups->len,
                                 .visit = visit_group,
                                 .source = lesson,
                                 .task = lesson->experiment->protocol.task,
                                 .runner = &lesson->runner,
                                 .journal =
                                     lesson->experiment->splits.fold ? NULL : contender->journal,
                                 .more_faults = lesson->experiment->layout->more_faults};
    const gint64 began = g_get_monotonic_time();
    if (!fl_detector_fit(fl_experiment_trial(lesson->experiment, contender)->detector, &training,
                         error))
        g_prefix_error(error, "training %s: ", contender->name);
    contender->training_seconds += (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    return NULL;
}

static GArray *
training_groups(const FlExperiment *experiment)
{
    const FlWorldLayout *layout = experiment->layout;
    g_autofree size_t *order = g_new(size_t, layout->n_groups);
    FlRandom random = {fl_seed_derive(experiment->point->seed, "training order", 0)};
    fl_random_permutation(&random, order, layout->n_groups);
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < layout->n_groups; i++)
        if (fl_splits_include(&experiment->splits, FL_SPLIT_TRAINING, layout->groups[order[i]]))
            g_array_append_val(groups, order[i]);
    return groups;
}

gboolean
fl_experiment_train(FlExperiment *experiment, const FlRunner *runner, GError **error)
{
    g_autoptr(GPtrArray) learners = g_ptr_array_new();
    for (size_t i = 0; i < experiment->n_contenders; i++)
        if (fl_detector_learns(experiment->contenders[i].first.detector) ||
            experiment->contenders[i].errors)
            g_ptr_array_add(learners, &experiment->contenders[i]);
    if (learners->len == 0)
        return TRUE;
    g_autoptr(GArray) groups = training_groups(experiment);
    Lesson lesson = {experiment, groups, learners, *runner};
    /* A learner fits on one thread, so several train side by side and share the jobs. */
    FlRunner outer = {.jobs = 1};
    if (learners->len > 1) {
        outer = *runner;
        lesson.runner = (FlRunner){.jobs = MAX(1, runner->jobs / learners->len)};
    }
    const FlBatch batch = {"training detectors", learners->len, train_one, .data = &lesson};
    return fl_runner_run(&outer, &batch, error);
}
