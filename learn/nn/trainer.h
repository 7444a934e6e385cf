/* Trains any network whose weights are one flat vector: shuffled batches, Adam, weight decay and
 * early stopping. */
#ifndef FL_LEARN_NN_TRAINER_H
#define FL_LEARN_NN_TRAINER_H

#include "core/random.h"
#include "learn/learner.h"

typedef struct {
    size_t count;
    float *inputs;  /* window after window; none is missing */
    float *targets; /* output after output */
    float *weights; /* one for each window */
} FlMinibatch;

typedef struct {
    size_t n_weights;
    /* Returns the batch's weighted sum of losses and, unless it is NULL, fills `gradient`. */
    double (*loss)(void *data, const float *weights, const FlMinibatch *batch, float *gradient);
    void *data;
} FlObjective;

/* For a learner's table to include. */
extern const FlOption fl_trainer_options[];

/* The most windows that a batch will hold. */
size_t
fl_trainer_batch_size(const FlOptions *options);

/* Moves `weights` from their starting values to those of the best epoch. Fails if it diverges. */
gboolean
fl_trainer_run(const FlOptions *options, const FlObjective *objective, const FlWindows *windows,
               FlRandom *random, float *weights, GError **error);

#endif
