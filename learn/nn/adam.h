/* The Adam optimiser (Kingma and Ba), with its usual constants. */
#ifndef FL_LEARN_NN_ADAM_H
#define FL_LEARN_NN_ADAM_H

#include <glib.h>

typedef struct FlAdam FlAdam;

/* `weight_decay` adds weight_decay / 2 times the sum of squared weights to the loss. */
FlAdam *
fl_adam_new(size_t n_weights, double weight_decay);

void
fl_adam_free(FlAdam *adam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlAdam, fl_adam_free)

void
fl_adam_step(FlAdam *adam, double learning_rate, const float *gradient, float *weights);

#endif
