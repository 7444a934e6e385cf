/* The learner interface: from windows of numbers to scores. It knows nothing of what they mean. */
#ifndef FL_LEARN_LEARNER_H
#define FL_LEARN_LEARNER_H

#include "core/cost.h"
#include "core/journal.h"
#include "core/options.h"
#include "core/store.h"

typedef struct {
    size_t steps, features; /* of a window */
    size_t outputs;
    bool regression; /* whether targets are any numbers, which the scores then estimate */
} FlShape;

typedef struct {
    float *inputs;        /* step after step, oldest first. NaN is missing */
    const float *targets; /* for each output: 0 or 1, unless it is a regression */
    float weight;         /* how many windows it stands for */
    uint32_t group;       /* windows of one group may resemble each other */
} FlWindow;

typedef struct {
    FlShape shape;
    size_t count;
    size_t n_groups; /* more than any window's group */
    FlWindow *items;
    FlJournal *journal; /* for whatever is fitted on them; may be NULL */
    /* NULL, or the time of each window, in rising order. Its targets are known `lead` later. */
    const int64_t *times;
    int64_t lead;
} FlWindows;

typedef struct {
    FlModule module;

    /* Makes an unfitted model. `options` outlive it. */
    void *(*create)(const FlOptions *options, FlShape shape, GError **error);
    void (*destroy)(void *model);
    /* Works on the calling thread alone. Afterwards the model never changes. */
    gboolean (*fit)(void *model, const FlWindows *windows, uint64_t seed, GError **error);
    /* Window i starts at inputs[i * stride], so that the windows of a series can overlap. Gives
     * `count` by outputs scores, higher for a target of 1; safe on any thread. */
    void (*predict)(const void *model, const float *inputs, size_t stride, size_t count,
                    float *scores);

    void (*save)(const void *model, FlStore *store);
    gboolean (*load)(void *model, const FlStore *store, GError **error);
    /* Weights, multiply-adds, neurons and layers. */
    FlCost (*cost)(const void *model);
} FlLearnerType;

/* The built-in learners, NULL-terminated. */
extern const FlModule *const fl_learner_modules[];

extern const FlLearnerType fl_mlp_learner;
extern const FlOption fl_mlp_options[];

static inline size_t
fl_shape_inputs(FlShape shape)
{
    return shape.steps * shape.features;
}

#endif
