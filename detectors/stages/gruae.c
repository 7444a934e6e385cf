#include "detectors/stages/gruae.h"

#include "learn/nn/autoencoder.h"
#include "learn/nn/trainer.h"

const FlOption fl_gruae_options[] = {
    {"dimensions", FL_OPTION_INT, "10", "numbers in the code", .min = 1, .max = 1024},
    {"steps", FL_OPTION_INT, "3", "how much the encoder reads for one code", "rows", .min = 1,
     .max = 1024},
    {"sparsity", FL_OPTION_REAL, "0.05",
     "the mean activation, from 0 to 1, that each number of the code should have", .min = 0.001,
     .max = 0.999},
    {"sparsity_weight", FL_OPTION_REAL, "3", "strength of the penalty for missing that mean",
     .max = 1e3},
    {.type = FL_OPTION_INCLUDE, .table = fl_trainer_options},
    {"epochs", FL_OPTION_DEFAULT, .fallback = "2"},
    {"epoch_windows", FL_OPTION_DEFAULT, .fallback = "4000000"},
    {"learning_rate", FL_OPTION_DEFAULT, .fallback = "0.001"},
    {"weight_decay", FL_OPTION_DEFAULT, .fallback = "1e-4"},
    {"holdout", FL_OPTION_DEFAULT, .fallback = "0"},
    {0},
};

/* Bounded outputs bound the loss, so even a ruined network's is only a few times the first. */
static const double divergence_factor = 1.5;

typedef struct {
    const FlOptions *options;
    FlAutoencoder autoencoder;
    float weights[];
} Gruae;

/* Its arena is measured, and not yet open. */
static FlReconstruction
plan_reconstruction(const FlAutoencoder *autoencoder, const FlOptions *options)
{
    FlReconstruction reconstruction = {autoencoder, fl_options_real(options, "sparsity"),
                                       fl_options_real(options, "sparsity_weight")};
    fl_reconstruction_measure(&reconstruction, fl_trainer_tiles(options));
    return reconstruction;
}

static void *
create(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    const size_t n_dimensions = (size_t)fl_options_int(options, "dimensions");
    const FlAutoencoder autoencoder = fl_autoencoder_place((size_t)fl_options_int(options, "steps"),
                                                           input->n_channels, n_dimensions);
    const FlReconstruction reconstruction = plan_reconstruction(&autoencoder, options);
    if (!fl_trainer_check_room(options, autoencoder.shape, autoencoder.n_weights,
                               &reconstruction.arena, error))
        return NULL;
    for (size_t i = 0; i < n_dimensions; i++) {
        g_autofree char *name = g_strdup_printf("code_%zu", i + 1);
        fl_schema_add_channel(output, name, name, FL_NO_SITE);
    }
    Gruae *gruae = g_malloc0(sizeof *gruae + autoencoder.n_weights * sizeof(float));
    *gruae = (Gruae){options, autoencoder};
    return gruae;
}

static size_t
history(const void *model)
{
    return ((const Gruae *)model)->autoencoder.shape.steps - 1;
}

/* Learns from the last rows of each stretch. Every stretch counts once: by weight, the rows before
 * a failure would be too rare to earn a place in the code. An epoch is still as long as the
 * data that the stretches were sampled from, since two passes over a sample teach little more than
 * each channel's mean. */
static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    Gruae *gruae = model;
    const FlAutoencoder *autoencoder = &gruae->autoencoder;
    const size_t skipped = fl_shape_inputs(windows->shape) - fl_shape_inputs(autoencoder->shape);
    g_autofree FlWindow *items = g_new(FlWindow, windows->count);
    double n_represented = 0;
    for (size_t i = 0; i < windows->count; i++) {
        const FlWindow *window = &windows->items[i];
        items[i] = (FlWindow){window->inputs + skipped, window->targets, 1, window->group};
        n_represented += (double)window->weight;
    }
    FlWindows ends = *windows;
    ends.shape.steps = autoencoder->shape.steps;
    ends.items = items;

    FlRandom random = {seed};
    fl_autoencoder_initialise(autoencoder, &random, gruae->weights);
    FlReconstruction reconstruction = plan_reconstruction(autoencoder, gruae->options);
    fl_arena_open(&reconstruction.arena);
    const FlObjective objective = {
        fl_gruae_stage.module.name, autoencoder->shape, autoencoder->n_weights, divergence_factor,
        fl_reconstruction_loss,     &reconstruction,    n_represented};
    const gboolean fitted =
        fl_trainer_run(gruae->options, &objective, &ends, &random, gruae->weights, error);
    fl_arena_clear(&reconstruction.arena);
    return fitted;
}

static void
apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const Gruae *gruae = model;
    fl_autoencoder_encode(&gruae->autoencoder, gruae->weights, input, n_rows, output);
}

static void
save(const void *model, FlStore *store)
{
    const Gruae *gruae = model;
    fl_store_put_array(store, "encoder", FL_STORE_FLOAT, gruae->weights,
                       gruae->autoencoder.n_encoder_weights);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Gruae *gruae = model;
    return fl_store_get_array(store, "encoder", FL_STORE_FLOAT, gruae->weights,
                              gruae->autoencoder.n_encoder_weights, error);
}

static FlCost
cost(const void *model)
{
    const FlAutoencoder *autoencoder = &((const Gruae *)model)->autoencoder;
    FlCost total = {.weights = autoencoder->n_encoder_weights};
    fl_recurrent_add_cost(&autoencoder->encoder, autoencoder->shape.steps, &total);
    return total;
}

const FlStageType fl_gruae_stage = {
    .module = {"gruae", "a short code for the latest rows, learnt by a GRU sparse auto-encoder",
               fl_gruae_options},
    .create = create,
    .destroy = g_free,
    .history = history,
    .fit = fit,
    .apply = apply,
    .save = save,
    .load = load,
    .cost = cost,
};
