#include "learn/nn/trainer.h"

#include <math.h>
#include <string.h>

#include "learn/holdout.h"
#include "learn/nn/adam.h"
#include "learn/nn/kernels.h"

const FlOption fl_trainer_options[] = {
    {"epochs", FL_OPTION_INT, "40", "most passes over the training windows", .min = 1, .max = 1e6},
    {"batch", FL_OPTION_INT, "128", "windows for each step of Adam", .min = 1, .max = 65536},
    {"learning_rate", FL_OPTION_REAL, "0.01", "Adam's step size", .min = 1e-9, .max = 1e3},
    {"weight_decay", FL_OPTION_REAL, "1e-6", "strength of the penalty on squared weights",
     .max = 1},
    {"holdout", FL_OPTION_REAL, "0.125",
     "share of the training groups that judge each epoch; 0 turns early stopping off", .max = 0.5},
    {"patience", FL_OPTION_INT, "5", "epochs without a better held-out loss before training stops",
     .min = 1, .max = 1e6},
    {0},
};

enum {
    PREFETCH_WINDOWS = 8,
    FLOATS_PER_CACHE_LINE = 16,
};

/* A loss this many times that of the untrained network has diverged, finite or not. */
static const double divergence_factor = 10;

typedef struct {
    const FlObjective *objective;
    FlShape shape;
    size_t batch_size;
    double learning_rate;
    float *weights, *gradient;
    FlAdam *adam;
    FlMinibatch batch;
} Trainer;

size_t
fl_trainer_batch_size(const FlOptions *options)
{
    return (size_t)fl_options_int(options, "batch");
}

/* Shuffled windows lie all over memory, and waiting for them would take longer than learning.
 * Unless this is inlined, GCC finds that it has no effect and drops the calls. */
__attribute__((always_inline)) static inline void
prefetch(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i += FLOATS_PER_CACHE_LINE)
        __builtin_prefetch(values + i);
    __builtin_prefetch(values + count - 1);
}

/* Fills the batch from the first of `available` windows. */
static void
fill_batch(Trainer *trainer, const FlWindow *windows, size_t available, float weight_scale)
{
    FlMinibatch *batch = &trainer->batch;
    const size_t n_inputs = fl_shape_inputs(trainer->shape);
    const size_t n_outputs = trainer->shape.outputs;
    const size_t count = batch->count = MIN(available, trainer->batch_size);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_WINDOWS < available) {
            prefetch(windows[i + PREFETCH_WINDOWS].inputs, n_inputs);
            prefetch(windows[i + PREFETCH_WINDOWS].targets, n_outputs);
        }
        fl_copy_known(batch->inputs + i * n_inputs, windows[i].inputs, n_inputs);
        for (size_t output = 0; output < n_outputs; output++)
            batch->targets[output * count + i] = windows[i].targets[output];
        batch->weights[i] = windows[i].weight * weight_scale;
    }
}

/* Returns the weighted mean loss of the windows, and takes a step after each batch if `learn`. */
static double
pass_over(Trainer *trainer, const FlWindow *windows, size_t count, bool learn)
{
    double total_weight = 0;
    for (size_t i = 0; i < count; i++)
        total_weight += (double)windows[i].weight;
    /* With this scale, the weights of a batch add up to 1 on average. */
    const double n_batches = (double)count / (double)MIN(count, trainer->batch_size);
    const float weight_scale = (float)(n_batches / total_weight);

    const FlObjective *objective = trainer->objective;
    double loss = 0;
    for (size_t first = 0; first < count; first += trainer->batch_size) {
        fill_batch(trainer, windows + first, count - first, weight_scale);
        loss += objective->loss(objective->data, trainer->weights, &trainer->batch,
                                learn ? trainer->gradient : NULL);
        if (learn)
            fl_adam_step(trainer->adam, trainer->learning_rate, trainer->gradient,
                         trainer->weights);
    }
    return loss / n_batches;
}

static void
shuffle(FlWindow *windows, size_t count, FlRandom *random)
{
    for (size_t i = 1; i < count; i++) {
        const size_t other = fl_random_below(random, i + 1);
        const FlWindow window = windows[i];
        windows[i] = windows[other];
        windows[other] = window;
    }
}

static gboolean
run_epochs(Trainer *trainer, const FlOptions *options, const FlWindows *windows, FlRandom *random,
           GError **error)
{
    g_autofree FlWindow *dealt = g_new(FlWindow, windows->count);
    const size_t n_learnt =
        fl_holdout_deal(windows, fl_options_real(options, "holdout"), random, dealt);
    const size_t n_held = windows->count - n_learnt;
    const size_t weight_bytes = trainer->objective->n_weights * sizeof(float);
    g_autofree float *best_weights = g_malloc(weight_bytes);
    const double untrained_loss = pass_over(trainer, dealt, n_learnt, false);
    const int64_t epochs = fl_options_int(options, "epochs");
    const int64_t patience = fl_options_int(options, "patience");

    double best_loss = HUGE_VAL;
    for (int64_t epoch = 1, best = 0; epoch <= epochs && epoch <= best + patience; epoch++) {
        shuffle(dealt, n_learnt, random);
        const double loss = pass_over(trainer, dealt, n_learnt, true);
        const double held_loss = n_held ? pass_over(trainer, dealt + n_learnt, n_held, false) : 0;
        if (!isfinite(loss + held_loss) || loss > divergence_factor * untrained_loss)
            return fl_options_reject(
                options, "learning_rate", error,
                "training diverged: the loss went from %.3g to %.3g in epoch %d; lower "
                "learning_rate, or scale the inputs",
                untrained_loss, isfinite(held_loss) ? loss : held_loss, (int)epoch);
        if (held_loss <= best_loss) {
            best_loss = held_loss;
            best = epoch;
            memcpy(best_weights, trainer->weights, weight_bytes);
        }
    }
    memcpy(trainer->weights, best_weights, weight_bytes);
    return TRUE;
}

gboolean
fl_trainer_run(const FlOptions *options, const FlObjective *objective, const FlWindows *windows,
               FlRandom *random, float *weights, GError **error)
{
    const size_t batch_size = MIN(fl_trainer_batch_size(options), windows->count);
    g_autofree float *inputs = g_new(float, fl_shape_inputs(windows->shape) * batch_size);
    g_autofree float *targets = g_new(float, windows->shape.outputs *batch_size);
    g_autofree float *window_weights = g_new(float, batch_size);
    g_autofree float *gradient = g_new(float, objective->n_weights);
    g_autoptr(FlAdam) adam =
        fl_adam_new(objective->n_weights, fl_options_real(options, "weight_decay"));
    Trainer trainer = {.objective = objective,
                       .shape = windows->shape,
                       .batch_size = batch_size,
                       .learning_rate = fl_options_real(options, "learning_rate"),
                       .gradient = gradient,
                       .adam = adam,
                       .batch = {0, inputs, targets, window_weights}};
    trainer.weights = weights;
    return run_epochs(&trainer, options, windows, random, error);
}
