/* ISO C mode stops GCC from fusing a multiplication with an addition, as Clang does anyway. */
#ifndef __clang__
#pragma GCC optimize("fp-contract=fast")
#endif

#include "learn/nn/cell.h"

#include "learn/nn/activation.h"
#include "learn/nn/kernels.h"

/* Derivatives fade as they go back through a long window. */
static const float least_delta = 1e-20f;

/* Gates r, z, n, with m = U h + c:  r = sigmoid(. + m_r);  z = sigmoid(. + m_z);
 * n = tanh(. + r m_n);  h = (1 - z) n + z h_before */
FL_VECTORISED static void
gru_forward(const FlCellStep *step)
{
    const size_t count = step->count;
    float *reset = step->gates, *update = reset + count, *fresh = update + count;
    const float *memory = step->memory, *before = step->before;
    float *state = step->state;
#pragma omp simd
    for (size_t i = 0; i < 2 * count; i++)
        reset[i] = fl_sigmoid(reset[i] + memory[i]);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float n = fl_tanh(fresh[i] + reset[i] * memory[2 * count + i]);
        state[i] = n + update[i] * (before[i] - n);
        fresh[i] = n;
    }
}

FL_VECTORISED static void
gru_backward(const FlCellStep *step, const float *deltas, float *carried)
{
    const size_t count = step->count;
    float *reset = step->gates, *update = reset + count, *fresh = update + count;
    float *memory = step->memory;
    const float *before = step->before;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float r = reset[i], z = update[i], n = fresh[i];
        const float by_state = fl_flush_below(deltas[i] + carried[i], least_delta);
        const float by_fresh = by_state * (1 - z) * (1 - n * n);
        const float by_update = by_state * (before[i] - n) * z * (1 - z);
        const float by_reset = by_fresh * memory[2 * count + i] * r * (1 - r);
        reset[i] = memory[i] = by_reset;
        update[i] = memory[count + i] = by_update;
        fresh[i] = by_fresh;
        memory[2 * count + i] = by_fresh * r;
        carried[i] = by_state * z;
    }
}

/* Gates i, f, g, o, of which g takes tanh and the others the sigmoid:
 * c = f c_before + i g;  h = o tanh(c) */
FL_VECTORISED static void
lstm_forward(const FlCellStep *step)
{
    const size_t count = step->count;
    float *input = step->gates, *forget = input + count;
    float *fresh = forget + count, *output = fresh + count;
    float *memory = step->memory, *state = step->state;
    const float *before = step->before;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float in = fl_sigmoid(input[i]), f = fl_sigmoid(forget[i]), g = fl_tanh(fresh[i]);
        memory[i] = f * before[i] + in * g;
        input[i] = in;
        forget[i] = f;
        fresh[i] = g;
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float o = fl_sigmoid(output[i]);
        state[i] = o * fl_tanh(memory[i]);
        output[i] = o;
    }
}

FL_VECTORISED static void
lstm_backward(const FlCellStep *step, const float *deltas, float *carried)
{
    const size_t count = step->count;
    float *input = step->gates, *forget = input + count;
    float *fresh = forget + count, *output = fresh + count;
    const float *memory = step->memory, *before = step->before;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float in = input[i], f = forget[i], g = fresh[i], o = output[i];
        const float squashed = fl_tanh(memory[i]);
        const float by_state = fl_flush_below(deltas[i], least_delta);
        const float by_memory =
            fl_flush_below(carried[i] + by_state * o * (1 - squashed * squashed), least_delta);
        input[i] = by_memory * g * in * (1 - in);
        forget[i] = by_memory * before[i] * f * (1 - f);
        fresh[i] = by_memory * in * (1 - g * g);
        output[i] = by_state * squashed * o * (1 - o);
        carried[i] = by_memory * f;
    }
}

const FlCell fl_gru_cell = {3, true, 3, gru_forward, gru_backward};
const FlCell fl_lstm_cell = {4, false, 1, lstm_forward, lstm_backward};
