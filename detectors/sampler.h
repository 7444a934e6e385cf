/* A pass over the training split, in which label policies offer rows to samples. */
#ifndef FL_DETECTORS_SAMPLER_H
#define FL_DETECTORS_SAMPLER_H

#include "core/random.h"
#include "detectors/sample.h"

/* One policy's visit of one group. Policies read the first five members. */
typedef struct {
    const FlTask *task;
    uint32_t group;
    FlRandom random;
    const FlExample *example;
    size_t first_window; /* the first row that has a whole history */

    FlSample *sample;
    FlWorkspace *workspace;
    size_t n_offered[FL_N_LABELS];
} FlSampler;

typedef struct {
    /* Offers the rows of `sampler->example` that are to be learnt from; runs on any thread. */
    void (*label)(FlSampler *sampler, void *data);
    void *data;
    FlSample *sample;
} FlLabelPolicy;

typedef struct {
    const char *activity;
    size_t n_policies;
    const FlLabelPolicy *policies;
    const GArray *groups; /* of uint32_t; NULL for all */
} FlPass;

gboolean
fl_pass_run(const FlPass *pass, const FlTraining *training, GError **error);

/* Whether a window ends at the row: it has its history, and is neither blank nor foreign. */
bool
fl_sampler_has_window(const FlSampler *sampler, size_t row);

size_t
fl_sampler_count_windows(const FlSampler *sampler, FlRows rows);

/* Offers the windows that end in `rows`, at which exactly the `faulty` sites are to be named. */
void
fl_sampler_offer(FlSampler *sampler, FlRows rows, const size_t *faulty, size_t n_faulty);

/* The policy for negatives, and with it the pipeline's: positives lie in each ticket's stretch. */
void
fl_label_healthy(FlSampler *sampler, void *data);
void
fl_label_by_task(FlSampler *sampler, void *data);

#endif
