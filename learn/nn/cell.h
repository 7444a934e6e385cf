/* What a recurrent layer does between its products, for one tile at one step. */
#ifndef FL_LEARN_NN_CELL_H
#define FL_LEARN_NN_CELL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count; /* values in the state, and in each gate */
    /* The gates' sums. Forward leaves their activations, and backward the derivatives by the sums.
     */
    float *gates;
    float *memory;       /* the cell's own */
    const float *before; /* what the step before hands on; 0 at the first step */
    float *state;
} FlCellStep;

typedef struct {
    size_t n_gates;
    /* If set, U h + c is kept apart in `memory`, gate by gate, where backward leaves the derivative
     * by it; and `before` is a state. If not, U h joins the gates' sums, `memory` has the size of
     * a state, and `before` is a memory. */
    bool apart;
    size_t idle_gate; /* the one that only scales `before`, or n_gates if there is none */
    void (*forward)(const FlCellStep *step);
    /* `deltas` is the derivative by the state. `carried` comes with the derivative by what this
     * step hands on directly, and leaves with that by `before`. */
    void (*backward)(const FlCellStep *step, const float *deltas, float *carried);
} FlCell;

extern const FlCell fl_gru_cell, fl_lstm_cell;

#endif
