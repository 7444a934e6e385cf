/* The stage interface: a causal transform of rows. An output row depends on its input row and on a
 * fixed number before it, so a stage needs no state and can be applied to any stretch of rows. */
#ifndef FL_DETECTORS_STAGE_H
#define FL_DETECTORS_STAGE_H

#include "core/schema.h"
#include "learn/learner.h"

typedef struct {
    FlModule module;

    /* Adds its channels to `output`, which has the sites of `input`. The arguments outlive it. */
    void *(*create)(const FlOptions *options, const FlSchema *input, FlSchema *output,
                    GError **error);
    void (*destroy)(void *model);
    /* The number of earlier rows that it needs. NULL for none. */
    size_t (*history)(const void *model);
    /* Learns from labelled stretches of input rows, each longer than the history. NULL, like `save`
     * and `load`, for a fixed transform. */
    gboolean (*fit)(void *model, const FlWindows *windows, uint64_t seed, GError **error);
    /* Reads history + n_rows rows and writes n_rows; safe on any thread. NaN is missing. */
    void (*apply)(const void *model, const double *input, size_t n_rows, double *output);

    void (*save)(const void *model, FlStore *store);
    gboolean (*load)(void *model, const FlStore *store, GError **error);
    /* Weights, multiply-adds for a row, neurons and layers. NULL if they are negligible. */
    FlCost (*cost)(const void *model);
} FlStageType;

/* The built-in stages, NULL-terminated. */
extern const FlModule *const fl_stage_modules[];

extern const FlStageType fl_minmax_stage;
extern const FlStageType fl_sentinel_stage;
extern const FlOption fl_sentinel_options[];

#endif
