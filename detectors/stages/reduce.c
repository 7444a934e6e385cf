/* The decompositions as stages. */
#include "detectors/stages/stages.h"
#include "learn/decomposition.h"

static const FlOption reduce_options[] = {
    {"dimensions", FL_OPTION_INT, "10", "channels to give, or as many as come in if that is fewer",
     .min = 1, .max = 1024},
    {"variance", FL_OPTION_REAL, "1",
     "share of the variance that is enough, such as 0.99; the dimensions left over are 0",
     .min = 0.01, .max = 1},
    {0},
};

enum {
    MOST_CHANNELS = 1024,   /* the time to fit grows with the cube */
    MOST_FA_CHANNELS = 384, /* and factor analysis takes hundreds of such steps */
};

typedef struct {
    FlAffine map;
    FlDecomposition method;
    double variance_share;
} Reduce;

static void *
create(FlDecomposition method, const FlOptions *options, const FlSchema *input, FlSchema *output,
       GError **error)
{
    const bool factors = method == FL_DECOMPOSITION_FA;
    const size_t most = factors ? MOST_FA_CHANNELS : MOST_CHANNELS;
    if (input->n_channels > most) {
        fl_options_reject(options, NULL, error,
                          "this stage takes up to %zu channels, not %zu; put \"select\" before it, "
                          "or set partition to smaller regions",
                          most, input->n_channels);
        return NULL;
    }
    const size_t count = MIN((size_t)fl_options_int(options, "dimensions"), input->n_channels);
    fl_stage_number_channels(factors ? "factor" : "component", count, output);
    Reduce *reduce = g_new(Reduce, 1);
    *reduce = (Reduce){fl_affine_make(input->n_channels, count), method,
                       fl_options_real(options, "variance")};
    return reduce;
}

static void *
create_pca(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    return create(FL_DECOMPOSITION_PCA, options, input, output, error);
}

static void *
create_svd(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    return create(FL_DECOMPOSITION_SVD, options, input, output, error);
}

static void *
create_fa(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    return create(FL_DECOMPOSITION_FA, options, input, output, error);
}

static void
destroy(void *model)
{
    fl_affine_clear(model);
    g_free(model);
}

static gboolean
fit(void *model, const FlWindows *windows, G_GNUC_UNUSED uint64_t seed, GError **error)
{
    Reduce *reduce = model;
    return fl_decompose(reduce->method, windows, reduce->variance_share, &reduce->map, error);
}

static void
apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const FlAffine *map = model;
    const size_t n_inputs = n_rows * map->n_inputs;
    const size_t n_outputs = n_rows * map->n_outputs;
    g_autofree float *rows = g_new(float, n_inputs);
    g_autofree float *reduced = g_new(float, n_outputs);
#pragma omp simd
    for (size_t i = 0; i < n_inputs; i++)
        rows[i] = (float)input[i];
    fl_affine_apply(map, rows, map->n_inputs, n_rows, reduced);
#pragma omp simd
    for (size_t i = 0; i < n_outputs; i++)
        output[i] = (double)reduced[i];
}

#define REDUCE_ENTRIES                                                                             \
    .destroy = destroy, .fit = fit, .apply = apply, .save = fl_affine_save,                        \
    .load = fl_affine_load, .cost = fl_affine_cost

const FlStageType fl_pca_stage = {
    .module = {"pca", "keeps the principal components", reduce_options},
    .create = create_pca,
    REDUCE_ENTRIES,
};

const FlStageType fl_svd_stage = {
    .module = {"svd", "keeps the leading singular directions, without centring", reduce_options},
    .create = create_svd,
    REDUCE_ENTRIES,
};

const FlStageType fl_fa_stage = {
    .module = {"fa", "keeps the factors of a maximum-likelihood factor analysis", reduce_options},
    .create = create_fa,
    REDUCE_ENTRIES,
};
