#include "detectors/chain.h"

#include "core/random.h"

enum {
    SAMPLES_PER_BLOCK = 32
};

typedef struct {
    const FlStageType *type;
    void *model;
    FlSchema *output;
    size_t history;
} Stage;

struct FlChain {
    const FlSchema *input;
    const FlLearnerType *learner;
    void *learner_model;
    FlShape shape; /* the learner's */
    size_t n_stages;
    size_t n_fixed; /* leading stages that learn nothing */
    Stage stages[];
};

/* What one score needs at the input of a stage; at n_stages, of the learner. */
static FlShape
shape_before(const FlChain *chain, size_t stage)
{
    FlShape shape = chain->shape;
    shape.features = (stage ? chain->stages[stage - 1].output : chain->input)->n_channels;
    for (size_t i = stage; i < chain->n_stages; i++)
        shape.steps += chain->stages[i].history;
    return shape;
}

static gboolean
add_stage(FlChain *chain, const FlStageChoice *choice, GError **error)
{
    const size_t index = chain->n_stages;
    const FlSchema *input = index ? chain->stages[index - 1].output : chain->input;
    g_autoptr(FlSchema) output = fl_schema_new_like(input);
    const FlStageType *type = choice->type;
    void *model = type->create(choice->options, input, output, error);
    if (!model)
        return FALSE;
    chain->stages[chain->n_stages++] =
        (Stage){type, model, g_steal_pointer(&output), type->history ? type->history(model) : 0};
    if (chain->n_fixed == index && !type->fit)
        chain->n_fixed++;
    return TRUE;
}

FlChain *
fl_chain_new(const FlRecipe *recipe, const FlSchema *input, size_t window, size_t n_outputs,
             GError **error)
{
    g_autoptr(FlChain) chain = g_malloc0(sizeof *chain + recipe->n_stages * sizeof(Stage));
    chain->input = input;
    for (size_t i = 0; i < recipe->n_stages; i++) {
        if (!add_stage(chain, &recipe->stages[i], error))
            return NULL;
    }
    chain->shape = (FlShape){window, shape_before(chain, chain->n_stages).features, n_outputs};
    chain->learner = recipe->learner;
    chain->learner_model = chain->learner->create(recipe->learner_options, chain->shape, error);
    return chain->learner_model ? g_steal_pointer(&chain) : NULL;
}

void
fl_chain_free(FlChain *chain)
{
    if (!chain)
        return;
    if (chain->learner_model)
        chain->learner->destroy(chain->learner_model);
    for (size_t i = chain->n_stages; i-- > 0;) {
        chain->stages[i].type->destroy(chain->stages[i].model);
        fl_schema_free(chain->stages[i].output);
    }
    g_free(chain);
}

size_t
fl_chain_history(const FlChain *chain)
{
    return shape_before(chain, 0).steps - 1;
}

size_t
fl_chain_sample_size(const FlChain *chain)
{
    size_t most = 0;
    for (size_t i = chain->n_fixed; i <= chain->n_stages; i++)
        most = MAX(most, fl_shape_inputs(shape_before(chain, i)));
    return most;
}

static void
narrow(float *to, const double *from, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        to[i] = (float)from[i];
}

/* Takes the rows behind `n_scores` scores through the stages before `end`. */
static void
apply_stages(const FlChain *chain, size_t end, const double *rows, size_t n_scores, float *result)
{
    g_autofree double *latest = NULL;
    size_t n_rows = n_scores + fl_chain_history(chain);
    for (size_t i = 0; i < end; i++) {
        const Stage *stage = &chain->stages[i];
        n_rows -= stage->history;
        double *output = g_malloc_n(n_rows, stage->output->n_channels * sizeof *output);
        stage->type->apply(stage->model, rows, n_rows, output);
        g_free(latest);
        rows = latest = output;
    }
    narrow(result, rows, n_rows * shape_before(chain, end).features);
}

void
fl_chain_sample(const FlChain *chain, const double *rows, float *sample)
{
    apply_stages(chain, chain->n_fixed, rows, 1, sample);
}

/* Lays samples end to end, so that the stage works on blocks, and drops the output rows that
 * straddle two of them. */
static void
transform_samples(const Stage *stage, FlWindows *samples, FlShape after)
{
    const size_t steps = samples->shape.steps;
    const size_t n_inputs = fl_shape_inputs(samples->shape);
    g_autofree double *input = g_new(double, (n_inputs * SAMPLES_PER_BLOCK));
    g_autofree double *output = g_new(double, (steps * after.features * SAMPLES_PER_BLOCK));
    for (size_t first = 0; first < samples->count; first += SAMPLES_PER_BLOCK) {
        const FlWindow *block = samples->items + first;
        const size_t count = MIN(samples->count - first, SAMPLES_PER_BLOCK);
        for (size_t i = 0; i < count; i++) {
#pragma omp simd
            for (size_t value = 0; value < n_inputs; value++)
                input[i * n_inputs + value] = (double)block[i].inputs[value];
        }
        stage->type->apply(stage->model, input, count * steps - stage->history, output);
        for (size_t i = 0; i < count; i++)
            narrow(block[i].inputs, output + i * steps * after.features, fl_shape_inputs(after));
    }
    samples->shape = after;
}

gboolean
fl_chain_fit(FlChain *chain, FlWindows *samples, uint64_t seed, GError **error)
{
    samples->shape = shape_before(chain, chain->n_fixed);
    for (size_t i = chain->n_fixed; i < chain->n_stages; i++) {
        const Stage *stage = &chain->stages[i];
        if (stage->type->fit &&
            !stage->type->fit(stage->model, samples, fl_seed_derive(seed, "stage", i), error))
            return FALSE;
        transform_samples(stage, samples, shape_before(chain, i + 1));
    }
    return chain->learner->fit(chain->learner_model, samples, fl_seed_derive(seed, "learner", 0),
                               error);
}

void
fl_chain_score(const FlChain *chain, const double *rows, size_t n_rows, float *scores)
{
    const FlShape shape = chain->shape;
    g_autofree float *features = g_new(float, (n_rows + shape.steps - 1) * shape.features);
    apply_stages(chain, chain->n_stages, rows, n_rows, features);
    chain->learner->predict(chain->learner_model, features, shape.features, n_rows, scores);
}

void
fl_chain_save(const FlChain *chain, FlStore *store)
{
    for (size_t i = 0; i < chain->n_stages; i++) {
        const Stage *stage = &chain->stages[i];
        if (!stage->type->save)
            continue;
        g_autoptr(FlStore) child = fl_store_new();
        stage->type->save(stage->model, child);
        fl_store_put_child(store, "stage", i, child);
    }
    chain->learner->save(chain->learner_model, store);
}

gboolean
fl_chain_load(FlChain *chain, const FlStore *store, GError **error)
{
    for (size_t i = 0; i < chain->n_stages; i++) {
        const Stage *stage = &chain->stages[i];
        if (!stage->type->load)
            continue;
        g_autoptr(FlStore) child = fl_store_get_child(store, "stage", i, error);
        if (!child || !stage->type->load(stage->model, child, error))
            return FALSE;
    }
    return chain->learner->load(chain->learner_model, store, error);
}

FlCost
fl_chain_cost(const FlChain *chain)
{
    return chain->learner->cost(chain->learner_model);
}
