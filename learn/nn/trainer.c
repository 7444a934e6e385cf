#include "learn/nn/trainer.h"

#include <math.h>
#include <string.h>

#include "learn/holdout.h"
#include "learn/nn/adam.h"

const FlOption fl_trainer_options[] = {
    {"epochs", FL_OPTION_INT, "40", "most epochs, each a pass over the training windows", .min = 1,
     .max = 1e6},
    {"epoch_windows", FL_OPTION_INT, "1000000",
     "most windows in an epoch; the next one goes on with the rest", .min = 1, .max = 1e9},
    {"batch", FL_OPTION_INT, "128", "windows for each step of Adam", .min = 1, .max = 65536},
    {"learning_rate", FL_OPTION_REAL, "0.01", "Adam's step size", .min = 1e-9, .max = 1e3},
    {"weight_decay", FL_OPTION_REAL, "1e-6", "strength of the penalty on squared weights",
     .max = 1},
    {"holdout", FL_OPTION_REAL, "0.125",
     "share of the training data that judge each epoch; 0 turns early stopping off", .max = 0.5},
    {"patience", FL_OPTION_INT, "5", "epochs without a better held-out loss before training stops",
     .min = 1, .max = 1e6},
    {0},
};

enum {
    COPIES_OF_WEIGHTS = 5, /* the current, the best, the gradient and Adam's two */
    MOST_GIBIBYTES = 4,
    PROBE_WINDOWS = 8192, /* enough to tell whether the loss has grown severalfold */
};

typedef struct {
    const FlOptions *options;
    const FlObjective *objective;
    FlRandom *random;
    float *weights, *gradient;
    FlAdam *adam;
    FlMinibatch batch;
    FlWindow *windows; /* those to learn from, then those held out */
    size_t n_learnt, n_held;
    size_t n_unseen; /* at the end of those to learn from, since they were shuffled */
} Trainer;

size_t
fl_trainer_tiles(const FlOptions *options)
{
    return fl_tiles_for((size_t)fl_options_int(options, "batch"));
}

gboolean
fl_trainer_check_room(const FlOptions *options, FlShape shape, size_t n_weights,
                      const FlArena *measured, GError **error)
{
    FlArena arena = *measured;
    fl_minibatch_take(shape, fl_trainer_tiles(options), &arena);
    const double gibibytes =
        (double)(arena.n_taken + COPIES_OF_WEIGHTS * n_weights) * sizeof(float) / 0x1p30;
    return gibibytes <= MOST_GIBIBYTES ||
           fl_options_reject(options, NULL, error,
                             "training this network would take %.1f GiB, and the limit is %d; "
                             "choose a smaller batch, fewer or smaller layers, or a shorter window",
                             gibibytes, MOST_GIBIBYTES);
}

/* Returns the weighted mean loss of the windows, and takes a step after each batch if `learn`. */
static double
pass_over(Trainer *trainer, const FlWindow *windows, size_t count, bool learn)
{
    const size_t batch_size = (size_t)fl_options_int(trainer->options, "batch");
    const double learning_rate = fl_options_real(trainer->options, "learning_rate");
    double total_weight = 0;
    for (size_t i = 0; i < count; i++)
        total_weight += (double)windows[i].weight;
    /* With this scale, the weights of a batch add up to 1 on average. */
    const double n_batches = (double)count / (double)MIN(count, batch_size);
    const float weight_scale = (float)(n_batches / total_weight);

    const FlObjective *objective = trainer->objective;
    double loss = 0;
    for (size_t first = 0; first < count; first += batch_size) {
        fl_minibatch_fill(&trainer->batch, windows + first, MIN(count - first, batch_size),
                          weight_scale);
        loss += objective->loss(objective->data, trainer->weights, &trainer->batch,
                                learn ? trainer->gradient : NULL);
        if (learn)
            fl_adam_step(trainer->adam, learning_rate, trainer->gradient, trainer->weights);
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

/* The windows of the next epoch. */
static const FlWindow *
draw(Trainer *trainer, size_t count)
{
    if (trainer->n_unseen < count) {
        shuffle(trainer->windows, trainer->n_learnt, trainer->random);
        trainer->n_unseen = trainer->n_learnt;
    }
    trainer->n_unseen -= count;
    return trainer->windows + trainer->n_unseen;
}

/* Returns the held-out loss, or 0 if nothing is held out. */
static double
judge_epoch(Trainer *trainer, size_t epoch, double loss, FlJournal *journal)
{
    const char *name = trainer->objective->name;
    fl_journal_add(journal, name, "loss", "", epoch, loss);
    if (trainer->n_held == 0)
        return 0;
    const double held_loss =
        pass_over(trainer, trainer->windows + trainer->n_learnt, trainer->n_held, false);
    fl_journal_add(journal, name, "held_out_loss", "", epoch, held_loss);
    return held_loss;
}

/* Units that have saturated keep a loss bounded while the weights run away, so what tells of
 * divergence is the loss with the penalty on the weights. */
static double
penalised(const Trainer *trainer, double loss)
{
    float squares = 0;
#pragma omp simd reduction(+ : squares)
    for (size_t i = 0; i < trainer->objective->n_weights; i++)
        squares += trainer->weights[i] * trainer->weights[i];
    return loss + fl_options_real(trainer->options, "weight_decay") / 2 * (double)squares;
}

static gboolean
check_loss(const Trainer *trainer, double untrained, double loss, size_t epoch, GError **error)
{
    loss = penalised(trainer, loss);
    return (isfinite(loss) && loss <= trainer->objective->divergence_factor * untrained) ||
           fl_options_reject(trainer->options, "learning_rate", error,
                             "training diverged: the loss went from %.3g to %.3g in epoch %zu; "
                             "lower learning_rate, or scale the inputs",
                             untrained, loss, epoch);
}

static gboolean
run_epochs(Trainer *trainer, FlJournal *journal, GError **error)
{
    const FlOptions *options = trainer->options;
    const size_t epochs = (size_t)fl_options_int(options, "epochs");
    const size_t patience = (size_t)fl_options_int(options, "patience");
    const size_t most_windows = (size_t)fl_options_int(options, "epoch_windows");
    const size_t n_parts = (trainer->n_learnt + most_windows - 1) / most_windows;
    const size_t count = trainer->n_learnt / n_parts;
    const size_t wanted = (size_t)MIN(trainer->objective->wanted_windows, (double)most_windows);
    const size_t n_passes = MAX(wanted / count, 1);
    const size_t weight_bytes = trainer->objective->n_weights * sizeof(float);
    g_autofree float *best_weights = g_malloc(weight_bytes);

    const FlWindow *windows = draw(trainer, count);
    const size_t n_probes = MIN(count, PROBE_WINDOWS);
    const double untrained = penalised(trainer, pass_over(trainer, windows, n_probes, false));
    double best_loss = HUGE_VAL;
    size_t best = 0;
    for (size_t epoch = 1; epoch <= epochs && epoch <= best + patience; epoch++) {
        double loss = 0;
        for (size_t pass = 0; pass < n_passes; pass++) {
            if (epoch > 1 || pass > 0)
                windows = draw(trainer, count);
            loss += pass_over(trainer, windows, count, true) / (double)n_passes;
        }
        const double held_loss = judge_epoch(trainer, epoch, loss, journal);
        if (!check_loss(trainer, untrained, isfinite(held_loss) ? loss : held_loss, epoch, error))
            return FALSE;
        if (held_loss <= best_loss) {
            best_loss = held_loss;
            best = epoch;
            memcpy(best_weights, trainer->weights, weight_bytes);
        }
    }
    memcpy(trainer->weights, best_weights, weight_bytes);
    /* An epoch's loss does not show what its last step did. */
    return check_loss(trainer, untrained, pass_over(trainer, windows, n_probes, false), best,
                      error);
}

gboolean
fl_trainer_run(const FlOptions *options, const FlObjective *objective, const FlWindows *windows,
               FlRandom *random, float *weights, GError **error)
{
    g_autofree FlWindow *dealt = g_new(FlWindow, windows->count);
    g_autofree float *gradient = g_new(float, objective->n_weights);
    g_autoptr(FlAdam) adam =
        fl_adam_new(objective->n_weights, fl_options_real(options, "weight_decay"));
    Trainer trainer = {.options = options,
                       .objective = objective,
                       .random = random,
                       .gradient = gradient,
                       .adam = adam,
                       .windows = dealt};
    trainer.weights = weights;
    const FlFold fold =
        fl_holdout_fold(windows, fl_options_real(options, "holdout"), random, dealt);
    trainer.n_learnt = fold.n_learnt;
    trainer.n_held = fold.n_held;

    g_auto(FlArena) arena = {0};
    fl_minibatch_take(objective->shape, fl_trainer_tiles(options), &arena);
    fl_arena_open(&arena);
    trainer.batch = fl_minibatch_take(objective->shape, fl_trainer_tiles(options), &arena);
    return run_epochs(&trainer, windows->journal, error);
}
