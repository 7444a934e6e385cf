#include "detectors/chain.h"

#include <string.h>
#include <time.h>

#include "core/random.h"

enum {
    ROWS_PER_BLOCK = 256 /* of samples laid end to end */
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
    chain->shape = (FlShape){window, shape_before(chain, chain->n_stages).features, n_outputs,
                             recipe->regression};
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
fl_chain_widest_row(const FlChain *chain)
{
    size_t most = 0;
    for (size_t i = 0; i <= chain->n_stages; i++)
        most = MAX(most, shape_before(chain, i).features);
    return most;
}

FlShape
fl_chain_sample_shape(const FlChain *chain)
{
    return shape_before(chain, chain->n_fixed);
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
static const float *
apply_stages(const FlChain *chain, size_t end, const double *rows, size_t n_scores,
             FlWorkspace *workspace)
{
    size_t n_rows = n_scores + fl_chain_history(chain);
    for (size_t i = 0; i < end; i++) {
        const Stage *stage = &chain->stages[i];
        n_rows -= stage->history;
        double *output =
            fl_workspace_reserve(workspace, i % 2 ? FL_BUFFER_ODD_STAGES : FL_BUFFER_EVEN_STAGES,
                                 n_rows * stage->output->n_channels * sizeof *output);
        stage->type->apply(stage->model, rows, n_rows, output);
        rows = output;
    }
    const size_t count = n_rows * shape_before(chain, end).features;
    float *features = fl_workspace_reserve(workspace, FL_BUFFER_FEATURES, count * sizeof *features);
    narrow(features, rows, count);
    return features;
}

const float *
fl_chain_sample(const FlChain *chain, const double *rows, size_t n_samples, FlWorkspace *workspace)
{
    return apply_stages(chain, chain->n_fixed, rows, n_samples, workspace);
}

static double
thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Lays samples end to end, so that the stage works on blocks, and drops the output rows that
 * straddle two of them. Returns the rows that the stage gave per second. */
static double
transform_samples(const Stage *stage, FlWindows *samples, FlShape after)
{
    const size_t steps = samples->shape.steps;
    const size_t per_block = MAX(ROWS_PER_BLOCK / steps, 1);
    const size_t n_inputs = fl_shape_inputs(samples->shape);
    g_autofree double *input = g_new(double, (n_inputs * per_block));
    g_autofree double *output = g_new(double, (steps * after.features * per_block));
    size_t n_applied = 0;
    double seconds = 1e-9; /* a coarse clock may not move at all */
    for (size_t first = 0; first < samples->count; first += per_block) {
        const FlWindow *block = samples->items + first;
        const size_t count = MIN(samples->count - first, per_block);
        for (size_t i = 0; i < count; i++) {
#pragma omp simd
            for (size_t value = 0; value < n_inputs; value++)
                input[i * n_inputs + value] = (double)block[i].inputs[value];
        }
        const size_t n_rows = count * steps - stage->history;
        const double start = thread_seconds();
        stage->type->apply(stage->model, input, n_rows, output);
        seconds += thread_seconds() - start;
        n_applied += n_rows;
        for (size_t i = 0; i < count; i++)
            narrow(block[i].inputs, output + i * steps * after.features, fl_shape_inputs(after));
    }
    samples->shape = after;
    return (double)n_applied / seconds;
}

gboolean
fl_chain_fit(FlChain *chain, FlWindows *samples, uint64_t seed, GError **error)
{
    samples->shape = fl_chain_sample_shape(chain);
    for (size_t i = chain->n_fixed; i < chain->n_stages; i++) {
        const Stage *stage = &chain->stages[i];
        if (stage->type->fit &&
            !stage->type->fit(stage->model, samples, fl_seed_derive(seed, "stage", i), error))
            return FALSE;
        const double speed = transform_samples(stage, samples, shape_before(chain, i + 1));
        if (stage->type->fit)
            fl_journal_add(samples->journal, stage->type->module.name, FL_ROWS_PER_SECOND, "", 0,
                           speed);
    }
    return chain->learner->fit(chain->learner_model, samples, fl_seed_derive(seed, "learner", 0),
                               error);
}

const float *
fl_chain_score(const FlChain *chain, const double *rows, size_t n_rows, FlWorkspace *workspace)
{
    const float *features = apply_stages(chain, chain->n_stages, rows, n_rows, workspace);
    float *scores = fl_workspace_reserve(workspace, FL_BUFFER_RESULTS,
                                         n_rows * chain->shape.outputs * sizeof *scores);
    chain->learner->predict(chain->learner_model, features, chain->shape.features, n_rows, scores);
    return scores;
}

void
fl_chain_score_samples(const FlChain *chain, FlWindows *samples, float *scores)
{
    samples->shape = fl_chain_sample_shape(chain);
    for (size_t i = chain->n_fixed; i < chain->n_stages; i++)
        transform_samples(&chain->stages[i], samples, shape_before(chain, i + 1));
    const size_t n_inputs = fl_shape_inputs(chain->shape);
    g_autofree float *inputs = g_malloc_n(samples->count, n_inputs * sizeof *inputs);
    for (size_t i = 0; i < samples->count; i++)
        memcpy(inputs + i * n_inputs, samples->items[i].inputs, n_inputs * sizeof *inputs);
    chain->learner->predict(chain->learner_model, inputs, n_inputs, samples->count, scores);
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
    FlCost total = chain->learner->cost(chain->learner_model);
    for (const Stage *stage = chain->stages; stage < chain->stages + chain->n_stages; stage++) {
        const FlCost cost = stage->type->cost ? stage->type->cost(stage->model) : (FlCost){0};
        total.weights += cost.weights;
        total.multiply_adds += cost.multiply_adds;
        total.neurons += cost.neurons;
        total.layers += cost.layers;
    }
    return total;
}
