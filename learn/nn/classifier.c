/* The perceptron and the recurrent networks as learners. */
#include "learn/nn/classifier.h"

#include <math.h>

#include "learn/labels.h"
#include "learn/nn/network.h"
#include "learn/nn/trainer.h"

const FlOption fl_mlp_options[] = {
    {"hidden", FL_OPTION_INT, "32", "tanh units in each hidden layer", .min = 1, .max = 4096,
     .list = true},
    {.type = FL_OPTION_INCLUDE, .table = fl_trainer_options},
    {0},
};

const FlOption fl_recurrent_options[] = {
    {"hidden", FL_OPTION_INT, "100, 100", "cells in each recurrent layer", .min = 1, .max = 1024,
     .list = true},
    {"dropout", FL_OPTION_REAL, "0.2", "share of each layer's outputs that training hides",
     .max = 0.9},
    {.type = FL_OPTION_INCLUDE, .table = fl_trainer_options},
    {"learning_rate", FL_OPTION_DEFAULT, .fallback = "0.001"},
    {"epochs", FL_OPTION_DEFAULT, .fallback = "30"},
    {"epoch_windows", FL_OPTION_DEFAULT, .fallback = "65536"},
    {0},
};

/* A loss this many times that of the untrained network has diverged, finite or not. */
static const double divergence_factor = 10;

typedef struct {
    const char *name;
    const FlOptions *options;
    FlNetwork *network;
    float *weights;
} Classifier;

static void
destroy(void *model)
{
    Classifier *classifier = model;
    fl_network_free(classifier->network);
    g_free(classifier->weights);
    g_free(classifier);
}

/* Its arena is measured, and not yet open. */
static FlLesson
plan_lesson(const FlNetwork *network, const FlOptions *options)
{
    FlLesson lesson = {.network = network};
    if (network->n_recurrent > 0)
        lesson.dropout = (float)fl_options_real(options, "dropout");
    fl_lesson_measure(&lesson, fl_trainer_tiles(options));
    return lesson;
}

static void *
create(const char *name, const FlCell *cell, const FlOptions *options, FlShape shape,
       GError **error)
{
    const size_t n_hidden = fl_options_count(options, "hidden");
    g_autofree size_t *hidden = g_new(size_t, n_hidden);
    for (size_t i = 0; i < n_hidden; i++)
        hidden[i] = (size_t)fl_options_int_at(options, "hidden", i);
    g_autoptr(FlNetwork) network = fl_network_new(cell, shape, hidden, n_hidden);
    const FlLesson lesson = plan_lesson(network, options);
    if (!fl_trainer_check_room(options, shape, network->n_weights, &lesson.arena, error))
        return NULL;
    Classifier *classifier = g_new(Classifier, 1);
    *classifier = (Classifier){name, options, NULL, g_new0(float, network->n_weights)};
    classifier->network = g_steal_pointer(&network);
    return classifier;
}

static void *
create_mlp(const FlOptions *options, FlShape shape, GError **error)
{
    return create(fl_mlp_learner.module.name, NULL, options, shape, error);
}

static void *
create_gru(const FlOptions *options, FlShape shape, GError **error)
{
    return create(fl_gru_learner.module.name, &fl_gru_cell, options, shape, error);
}

static void *
create_lstm(const FlOptions *options, FlShape shape, GError **error)
{
    return create(fl_lstm_learner.module.name, &fl_lstm_cell, options, shape, error);
}

/* The odds of a target of 1. One more of each kind keeps them finite. */
static double
base_odds(const FlWindows *windows, bool weighted)
{
    const size_t n_outputs = windows->shape.outputs;
    double positive = 1;
    double all = 2;
    for (size_t i = 0; i < windows->count; i++) {
        const FlWindow *window = &windows->items[i];
        const double weight = weighted ? (double)window->weight : 1;
        float ones = 0;
#pragma omp simd reduction(+ : ones)
        for (size_t output = 0; output < n_outputs; output++)
            ones += window->targets[output];
        positive += weight * (double)ones;
        all += weight * (double)n_outputs;
    }
    return positive / (all - positive);
}

static void
multiply_odds(Classifier *classifier, double factor)
{
    const FlNetwork *network = classifier->network;
    float *biases = classifier->weights + network->dense[network->n_dense - 1].biases;
    for (size_t output = 0; output < network->shape.outputs; output++)
        biases[output] += (float)log(factor);
}

static gboolean
train(Classifier *classifier, const FlWindows *windows, double emphasis, uint64_t seed,
      FlRandom *random, GError **error)
{
    const FlNetwork *network = classifier->network;
    FlLesson lesson = plan_lesson(network, classifier->options);
    lesson.emphasis = (float)emphasis;
    lesson.random.state = fl_seed_derive(seed, "dropout", 0);
    fl_arena_open(&lesson.arena);
    const FlObjective objective = {classifier->name,  network->shape, network->n_weights,
                                   divergence_factor, fl_lesson_loss, &lesson};
    const gboolean fitted = fl_trainer_run(classifier->options, &objective, windows, random,
                                           classifier->weights, error);
    fl_arena_clear(&lesson.arena);
    return fitted;
}

/* The network learns standardised targets, and its last layer is then scaled to give real ones. */
static gboolean
fit_numbers(Classifier *classifier, const FlWindows *windows, uint64_t seed, FlRandom *random,
            GError **error)
{
    g_assert(windows->shape.outputs == 1);
    g_auto(FlLabels) labels = fl_labels_of(windows, 0);
    g_autofree FlWindow *items = g_memdup2(windows->items, windows->count * sizeof *items);
    for (size_t i = 0; i < windows->count; i++) {
        labels.targets[i] = (float)fl_labels_standard(&labels, i);
        items[i].targets = &labels.targets[i];
    }
    FlWindows standard = *windows;
    standard.items = items;
    if (!train(classifier, &standard, 1, seed, random, error))
        return FALSE;
    const FlNetwork *network = classifier->network;
    const FlDense *last = &network->dense[network->n_dense - 1];
    for (size_t i = last->weights; i < network->n_weights; i++)
        classifier->weights[i] *= (float)labels.spread;
    classifier->weights[last->biases] += (float)labels.mean;
    return TRUE;
}

/* By weight, positives are so rare that they would barely move the network. It learns them at the
 * odds they have in the sample, which only multiplies the best scores' odds by a known factor.
 * Starting at those odds spares the hidden units from saturating just to supply a constant. */
static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    Classifier *classifier = model;
    FlRandom random = {seed};
    fl_network_initialise(classifier->network, &random, classifier->weights);
    if (windows->shape.regression)
        return fit_numbers(classifier, windows, seed, &random, error);
    const double odds = base_odds(windows, true);
    const double emphasis = MAX(1, base_odds(windows, false) / odds);
    multiply_odds(classifier, odds * emphasis);
    const gboolean fitted = train(classifier, windows, emphasis, seed, &random, error);
    multiply_odds(classifier, 1 / emphasis);
    return fitted;
}

static void
predict(const void *model, const float *inputs, size_t stride, size_t count, float *scores)
{
    const Classifier *classifier = model;
    fl_network_predict(classifier->network, classifier->weights, inputs, stride, count, scores);
}

static void
save(const void *model, FlStore *store)
{
    const Classifier *classifier = model;
    fl_store_put_array(store, "weights", FL_STORE_FLOAT, classifier->weights,
                       classifier->network->n_weights);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Classifier *classifier = model;
    return fl_store_get_array(store, "weights", FL_STORE_FLOAT, classifier->weights,
                              classifier->network->n_weights, error);
}

static FlCost
cost(const void *model)
{
    return fl_network_cost(((const Classifier *)model)->network);
}

#define SHARED_ENTRIES                                                                             \
    .destroy = destroy, .fit = fit, .predict = predict, .save = save, .load = load, .cost = cost

const FlLearnerType fl_mlp_learner = {
    .module = {"mlp", "a perceptron with tanh hidden layers, trained by back-propagation",
               fl_mlp_options},
    .create = create_mlp,
    SHARED_ENTRIES,
};

const FlLearnerType fl_gru_learner = {
    .module = {"gru", "stacked gated recurrent units that read the window row by row",
               fl_recurrent_options},
    .create = create_gru,
    SHARED_ENTRIES,
};

const FlLearnerType fl_lstm_learner = {
    .module = {"lstm", "stacked long short-term memory cells that read the window row by row",
               fl_recurrent_options},
    .create = create_lstm,
    SHARED_ENTRIES,
};
