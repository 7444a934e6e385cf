/* The sparse auto-encoder: a GRU that encodes each step, a GRU that reads those codes, and a tanh
 * layer that gives the step's inputs back. */
#ifndef FL_LEARN_NN_AUTOENCODER_H
#define FL_LEARN_NN_AUTOENCODER_H

#include "learn/nn/batch.h"
#include "learn/nn/recurrent.h"

typedef struct {
    FlShape shape; /* without outputs */
    FlRecurrent encoder, decoder;
    FlDense output;
    size_t n_encoder_weights, n_weights; /* the encoder's come first */
} FlAutoencoder;

/* How a batch is to be judged. */
typedef struct {
    const FlAutoencoder *autoencoder;
    double sparsity;        /* the mean of (code + 1) / 2 that each unit should have */
    double sparsity_weight; /* of the divergence from it */
    FlArena arena;          /* starts empty; the owner clears it */
} FlReconstruction;

FlAutoencoder
fl_autoencoder_place(size_t steps, size_t n_features, size_t n_dimensions);

void
fl_autoencoder_initialise(const FlAutoencoder *autoencoder, FlRandom *random, float *weights);

/* Gives it room for batches of up to `n_tiles`, to be had by opening its arena. */
void
fl_reconstruction_measure(FlReconstruction *reconstruction, size_t n_tiles);

/* As FlObjective wants it, with an FlReconstruction: the squared error, summed over features and
 * averaged over steps, plus the penalty for sparsity. */
double
fl_reconstruction_loss(void *data, const float *weights, const FlMinibatch *batch, float *gradient);

/* Reads steps - 1 + n_rows rows, and gives the encoder's last state for each run of `steps`. */
void
fl_autoencoder_encode(const FlAutoencoder *autoencoder, const float *weights, const double *rows,
                      size_t n_rows, double *codes);

#endif
