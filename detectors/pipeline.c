#include "detectors/pipeline.h"

#include <math.h>
#include <string.h>

#include "detectors/registry.h"
#include "detectors/training.h"

enum {
    OUTPUT_PER_OWNER,
    OUTPUT_PER_REGION,
};

enum {
    ROWS_PER_BLOCK = 32 /* few enough for a region's rows to stay in the cache */
};

const FlOption fl_pipeline_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_partition_options},
    {"outputs", FL_OPTION_CHOICE, "owner",
     "whether a region has a score for each owner of sites (a router), or one for all",
     .choices =
         (const char *const[]){
             [OUTPUT_PER_OWNER] = "owner|router", [OUTPUT_PER_REGION] = "region", NULL}},
    {"window", FL_OPTION_INT, "1", "how much the learner sees at once", "rows", .min = 1,
     .max = 1024},
    {.type = FL_OPTION_INCLUDE, .table = fl_training_options},
    {0},
};

typedef struct {
    FlPartition *partition;
    FlUnits units;
    size_t history; /* earlier rows that a score needs */
} Pipeline;

typedef struct {
    size_t n_kept;
    double kept[]; /* the latest rows, as many as the history at most */
} Stream;

static gboolean
add_units(Pipeline *pipeline, const FlRecipe *recipe, GError **error)
{
    const FlPartition *partition = pipeline->partition;
    FlUnits *units = &pipeline->units;
    const bool one_output = fl_options_choice(units->options, "outputs") == OUTPUT_PER_REGION;
    const size_t window = (size_t)fl_options_int(units->options, "window");
    units->count = partition->n_regions;
    units->items = g_new0(FlUnit, units->count);
    for (size_t i = 0; i < units->count; i++) {
        FlUnit *unit = &units->items[i];
        unit->view = fl_view_new(partition->schema, partition->regions[i], one_output);
        unit->chain =
            fl_chain_new(recipe, unit->view->schema, window, unit->view->n_outputs, error);
        if (!unit->chain)
            return FALSE;
        pipeline->history = fl_chain_history(unit->chain);
    }
    return fl_units_check(units, error);
}

void *
fl_pipeline_new(const FlRecipe *recipe, const FlOptions *options, const FlSchema *schema,
                uint64_t seed, GError **error)
{
    Pipeline *pipeline = g_new(Pipeline, 1);
    *pipeline = (Pipeline){.partition = fl_partition_new(options, schema, error),
                           .units = {.options = options, .seed = seed}};
    if (pipeline->partition && add_units(pipeline, recipe, error))
        return pipeline;
    fl_pipeline_destroy(pipeline);
    return NULL;
}

void
fl_pipeline_destroy(void *model)
{
    Pipeline *pipeline = model;
    for (size_t i = 0; i < pipeline->units.count; i++) {
        fl_chain_free(pipeline->units.items[i].chain);
        fl_view_free(pipeline->units.items[i].view);
    }
    g_free(pipeline->units.items);
    g_free(pipeline->partition);
    g_free(pipeline);
}

gboolean
fl_pipeline_fit(void *model, const FlTraining *training, GError **error)
{
    return fl_units_fit(&((Pipeline *)model)->units, training, error);
}

void *
fl_pipeline_open_stream(const void *model, G_GNUC_UNUSED uint64_t key)
{
    const Pipeline *pipeline = model;
    const size_t n_values = pipeline->history * pipeline->partition->schema->n_channels;
    return g_malloc0(sizeof(Stream) + n_values * sizeof(double));
}

static void
keep_latest(const Pipeline *pipeline, Stream *stream, const double *rows, size_t n_rows)
{
    const size_t width = pipeline->partition->schema->n_channels;
    const size_t n_new = MIN(n_rows, pipeline->history);
    const size_t n_old = MIN(stream->n_kept, pipeline->history - n_new);
    memmove(stream->kept, stream->kept + (stream->n_kept - n_old) * width,
            n_old * width * sizeof *rows);
    memcpy(stream->kept + n_old * width, rows + (n_rows - n_new) * width,
           n_new * width * sizeof *rows);
    stream->n_kept = n_old + n_new;
}

/* Scores the last `n_scored` of the rows. */
static void
score_unit(const FlUnit *unit, const Stream *stream, const double *rows, size_t n_rows,
           size_t n_scored, double *scores)
{
    const FlView *view = unit->view;
    const size_t width = view->schema->n_channels;
    g_autofree double *gathered = g_new(double, (stream->n_kept + n_rows) * width);
    g_autofree float *outputs = g_new(float, (n_scored * view->n_outputs));
    fl_view_gather(view, stream->kept, stream->n_kept, gathered);
    fl_view_gather(view, rows, n_rows, gathered + stream->n_kept * width);
    fl_chain_score(unit->chain, gathered, n_scored, outputs);
    fl_view_scatter(view, outputs, n_scored, scores + (n_rows - n_scored) * view->whole->n_sites);
}

void
fl_pipeline_score_block(const void *model, void *stream, const double *rows, size_t n_rows,
                        double *scores)
{
    const Pipeline *pipeline = model;
    const FlSchema *schema = pipeline->partition->schema;
    for (size_t i = 0; i < n_rows * schema->n_sites; i++)
        scores[i] = -HUGE_VAL;
    for (size_t first = 0; first < n_rows; first += ROWS_PER_BLOCK) {
        const size_t count = MIN(n_rows - first, ROWS_PER_BLOCK);
        const double *block = rows + first * schema->n_channels;
        const size_t n_known = ((const Stream *)stream)->n_kept + count;
        for (size_t i = 0; n_known > pipeline->history && i < pipeline->units.count; i++)
            score_unit(&pipeline->units.items[i], stream, block, count, n_known - pipeline->history,
                       scores + first * schema->n_sites);
        keep_latest(pipeline, stream, block, count);
    }
}

void
fl_pipeline_save(const void *model, FlStore *store)
{
    const FlUnits *units = &((const Pipeline *)model)->units;
    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(FlStore) child = fl_store_new();
        fl_chain_save(units->items[i].chain, child);
        fl_store_put_child(store, "region", i, child);
    }
}

gboolean
fl_pipeline_load(void *model, const FlStore *store, GError **error)
{
    const FlUnits *units = &((Pipeline *)model)->units;
    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(FlStore) child = fl_store_get_child(store, "region", i, error);
        if (!child || !fl_chain_load(units->items[i].chain, child, error))
            return FALSE;
    }
    return TRUE;
}

FlCost
fl_pipeline_cost(const void *model)
{
    const Pipeline *pipeline = model;
    FlCost total = {.units = pipeline->units.count, .history_rows = pipeline->history + 1};
    for (size_t i = 0; i < total.units; i++) {
        const FlCost cost = fl_chain_cost(pipeline->units.items[i].chain);
        total.weights += cost.weights;
        total.multiply_adds += cost.multiply_adds;
        total.neurons += cost.neurons;
        total.layers = MAX(total.layers, cost.layers);
    }
    return total;
}

size_t
fl_pipeline_hops(const void *model, size_t site)
{
    return fl_partition_hops(((const Pipeline *)model)->partition, site);
}

static const FlOption detector_options[] = {
    {"stages", FL_OPTION_MODULE, "minmax", "transforms of the rows, in order", .list = true,
     .modules = fl_stage_modules},
    {"learner", FL_OPTION_MODULE, "mlp", "what learns from the windows",
     .modules = fl_learner_modules},
    {.type = FL_OPTION_INCLUDE, .table = fl_pipeline_options},
    {0},
};

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const size_t n_stages = fl_options_count(options, "stages");
    g_autofree FlStageChoice *stages = g_new(FlStageChoice, n_stages);
    for (size_t i = 0; i < n_stages; i++) {
        const FlOptions *stage = fl_options_child_at(options, "stages", i);
        stages[i] = (FlStageChoice){(const FlStageType *)fl_options_module(stage), stage};
    }
    const FlOptions *learner = fl_options_child(options, "learner");
    const FlRecipe recipe = {n_stages, stages, (const FlLearnerType *)fl_options_module(learner),
                             learner};
    return fl_pipeline_new(&recipe, options, schema, seed, error);
}

const FlDetectorType fl_pipeline_detector = {
    .module = {"pipeline", "any stages, a window and any learner, for each region",
               detector_options},
    .create = create,
    FL_PIPELINE_ENTRIES,
};
