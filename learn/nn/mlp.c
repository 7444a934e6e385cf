/* The multi-layer perceptron as a learner. */
#include <math.h>

#include "learn/nn/dense.h"
#include "learn/nn/kernels.h"

const FlOption fl_mlp_options[] = {
    {"hidden", FL_OPTION_INT, "32", "tanh units in each hidden layer", .min = 1, .max = 4096,
     .list = true},
    {.type = FL_OPTION_INCLUDE, .table = fl_trainer_options},
    {0},
};

/* BLAS picks its order of summing by the size of a product. Predicting in tiles of one size keeps
 * a score's bits independent of how many windows came with it. */
enum {
    TILE_WINDOWS = 16
};

typedef struct {
    const FlOptions *options;
    FlShape shape;
    FlDense *dense;
    float *weights;
} Mlp;

typedef struct {
    const FlDense *dense;
    float *scratch;
} Workspace;

static void *
create(const FlOptions *options, FlShape shape, G_GNUC_UNUSED GError **error)
{
    fl_blas_hold_to_one_thread();
    const size_t n_hidden = fl_options_count(options, "hidden");
    g_autofree size_t *widths = g_new(size_t, n_hidden + 2);
    widths[0] = fl_shape_inputs(shape);
    for (size_t i = 0; i < n_hidden; i++)
        widths[i + 1] = (size_t)fl_options_int_at(options, "hidden", i);
    widths[n_hidden + 1] = shape.outputs;

    Mlp *mlp = g_new(Mlp, 1);
    FlDense *dense = fl_dense_new(widths, n_hidden + 1);
    *mlp = (Mlp){options, shape, dense, g_new0(float, dense->n_weights)};
    return mlp;
}

static void
destroy(void *model)
{
    Mlp *mlp = model;
    g_free(mlp->dense);
    g_free(mlp->weights);
    g_free(mlp);
}

/* Positives are rare. Starting from their log-odds spares the hidden units from saturating just to
 * supply a constant. */
static void
start_at_base_rate(Mlp *mlp, const FlWindows *windows)
{
    const size_t n_outputs = mlp->shape.outputs;
    double positive = 1;
    double all = 2;
    for (size_t i = 0; i < windows->count; i++) {
        const FlWindow *window = &windows->items[i];
        for (size_t output = 0; output < n_outputs; output++)
            positive += (double)(window->weight * window->targets[output]);
        all += (double)window->weight * (double)n_outputs;
    }
    float *biases = mlp->weights + mlp->dense->n_weights - n_outputs;
    for (size_t output = 0; output < n_outputs; output++)
        biases[output] = (float)log(positive / (all - positive));
}

static double
loss(void *data, const float *weights, const FlMinibatch *batch, float *gradient)
{
    const Workspace *workspace = data;
    return fl_dense_loss(workspace->dense, weights, batch, workspace->scratch, gradient);
}

static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    Mlp *mlp = model;
    FlRandom random = {seed};
    fl_dense_initialise(mlp->dense, &random, mlp->weights);
    start_at_base_rate(mlp, windows);
    g_autofree float *scratch =
        g_new(float, 2 * mlp->dense->n_units * fl_trainer_batch_size(mlp->options));
    Workspace workspace = {mlp->dense, scratch};
    const FlObjective objective = {mlp->dense->n_weights, loss, &workspace};
    return fl_trainer_run(mlp->options, &objective, windows, &random, mlp->weights, error);
}

static void
predict(const void *model, const float *inputs, size_t stride, size_t count, float *scores)
{
    const Mlp *mlp = model;
    const size_t n_inputs = fl_shape_inputs(mlp->shape);
    g_autofree float *tile = g_new0(float, (n_inputs + mlp->dense->n_units) * TILE_WINDOWS);
    for (size_t first = 0; first < count; first += TILE_WINDOWS) {
        const size_t filled = MIN(count - first, TILE_WINDOWS);
        for (size_t i = 0; i < filled; i++)
            fl_copy_known(tile + i * n_inputs, inputs + (first + i) * stride, n_inputs);
        const float *logits = fl_dense_forward(mlp->dense, mlp->weights, tile, TILE_WINDOWS,
                                               tile + n_inputs * TILE_WINDOWS);
        for (size_t i = 0; i < filled; i++) {
            for (size_t output = 0; output < mlp->shape.outputs; output++)
                *scores++ = logits[output * TILE_WINDOWS + i];
        }
    }
}

static void
save(const void *model, FlStore *store)
{
    const Mlp *mlp = model;
    fl_store_put_array(store, "weights", FL_STORE_FLOAT, mlp->weights, mlp->dense->n_weights);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Mlp *mlp = model;
    return fl_store_get_array(store, "weights", FL_STORE_FLOAT, mlp->weights, mlp->dense->n_weights,
                              error);
}

static FlCost
cost(const void *model)
{
    const FlDense *dense = ((const Mlp *)model)->dense;
    return (FlCost){.weights = dense->n_weights,
                    .multiply_adds = dense->n_weights - dense->n_units,
                    .neurons = dense->n_units,
                    .layers = dense->n_layers};
}

const FlLearnerType fl_mlp_learner = {
    .module = {"mlp", "a perceptron with tanh hidden layers, trained by back-propagation",
               fl_mlp_options},
    .create = create,
    .destroy = destroy,
    .fit = fit,
    .predict = predict,
    .save = save,
    .load = load,
    .cost = cost,
};
