/* Trains any network whose weights are one flat vector: shuffled batches, Adam, weight decay and
 * early stopping. */
#ifndef FL_LEARN_NN_TRAINER_H
#define FL_LEARN_NN_TRAINER_H

#include "core/random.h"
#include "learn/nn/batch.h"

typedef struct {
    const char *name; /* its part in the journal */
    FlShape shape;    /* in which it reads the start of each window */
    size_t n_weights;
    double divergence_factor; /* the most that the loss may grow from the untrained network's */
    /* Returns the batch's weighted sum of losses and, unless it is NULL, fills `gradient`. */
    double (*loss)(void *data, const float *weights, const FlMinibatch *batch, float *gradient);
    void *data;
    /* If more than there are, an epoch repeats the windows to reach about this many. */
    double wanted_windows;
} FlObjective;

/* For a learner's table to include. */
extern const FlOption fl_trainer_options[];

/* The most tiles that a batch will hold. */
size_t
fl_trainer_tiles(const FlOptions *options);

/* Refuses a network too large to train. `measured` is what its loss needs for a batch. */
gboolean
fl_trainer_check_room(const FlOptions *options, FlShape shape, size_t n_weights,
                      const FlArena *measured, GError **error);

/* Moves `weights` from their starting values to those of the best epoch, and journals the losses
 * of each. Fails if it diverges. */
gboolean
fl_trainer_run(const FlOptions *options, const FlObjective *objective, const FlWindows *windows,
               FlRandom *random, float *weights, GError **error);

#endif
