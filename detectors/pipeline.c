#include "detectors/pipeline.h"

#include "detectors/registry.h"
#include "detectors/sampler.h"
#include "detectors/scorer.h"

const FlOption fl_pipeline_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_units_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_persistence_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_sample_options},
    {0},
};

typedef struct {
    FlScorer *scorer;
    FlRecentScores *recent;
} Stream;

gboolean
fl_pipeline_init(FlPipeline *pipeline, const FlRecipe *recipe, const FlOptions *options,
                 const FlSchema *schema, uint64_t seed, GError **error)
{
    pipeline->units = fl_units_new(recipe, options, schema, seed, error);
    return pipeline->units && fl_sample_check_room(pipeline->units, error) &&
           fl_persistence_read(&pipeline->persistence, options, error);
}

void *
fl_pipeline_new(const FlRecipe *recipe, const FlOptions *options, const FlSchema *schema,
                uint64_t seed, GError **error)
{
    FlPipeline *pipeline = g_new(FlPipeline, 1);
    if (fl_pipeline_init(pipeline, recipe, options, schema, seed, error))
        return pipeline;
    fl_pipeline_destroy(pipeline);
    return NULL;
}

void
fl_pipeline_destroy(void *model)
{
    fl_units_free(((FlPipeline *)model)->units);
    g_free(model);
}

gboolean
fl_pipeline_fit(void *model, const FlTraining *training, GError **error)
{
    g_autoptr(FlSample) sample = fl_sample_new(((FlPipeline *)model)->units);
    const FlLabelPolicy policy = {fl_label_by_task, NULL, sample};
    return fl_pass_run(&(FlPass){"sampling training data", 1, &policy, NULL}, training, error) &&
           fl_sample_fit(sample, training, error);
}

void *
fl_pipeline_open_stream(const void *model, G_GNUC_UNUSED uint64_t key)
{
    const FlPipeline *pipeline = model;
    const size_t n_sites = pipeline->units->partition->schema->n_sites;
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){fl_scorer_new(pipeline->units),
                       fl_recent_scores_new(pipeline->persistence, n_sites)};
    return stream;
}

void
fl_pipeline_close_stream(void *stream)
{
    fl_scorer_free(((Stream *)stream)->scorer);
    g_free(((Stream *)stream)->recent);
    g_free(stream);
}

void
fl_pipeline_score_block(G_GNUC_UNUSED const void *model, void *stream, const double *rows,
                        size_t n_rows, double *scores)
{
    fl_scorer_score(((Stream *)stream)->scorer, rows, n_rows, scores);
    fl_recent_scores_filter(((Stream *)stream)->recent, scores, n_rows);
}

void
fl_pipeline_save(const void *model, FlStore *store)
{
    fl_units_save(((const FlPipeline *)model)->units, store);
}

gboolean
fl_pipeline_load(void *model, const FlStore *store, GError **error)
{
    return fl_units_load(((FlPipeline *)model)->units, store, error);
}

FlCost
fl_pipeline_cost(const void *model)
{
    const FlPipeline *pipeline = model;
    FlCost cost = fl_units_cost(pipeline->units);
    cost.history_rows += pipeline->persistence.within - 1;
    return cost;
}

size_t
fl_pipeline_hops(const void *model, size_t site)
{
    return fl_partition_hops(((const FlPipeline *)model)->units->partition, site);
}

const FlOption fl_recipe_options[] = {
    {"stages", FL_OPTION_MODULE, "minmax", "transforms of the rows, in order", .list = true,
     .modules = fl_stage_modules},
    {"learner", FL_OPTION_MODULE, "mlp", "what learns from the windows",
     .modules = fl_learner_modules},
    {.type = FL_OPTION_INCLUDE, .table = fl_pipeline_options},
    {0},
};

FlRecipe *
fl_recipe_new(const FlOptions *options)
{
    const size_t n_stages = fl_options_count(options, "stages");
    struct {
        FlRecipe recipe;
        FlStageChoice stages[];
    } *both = g_malloc(sizeof *both + n_stages * sizeof(FlStageChoice));
    for (size_t i = 0; i < n_stages; i++) {
        const FlOptions *stage = fl_options_child_at(options, "stages", i);
        both->stages[i] = (FlStageChoice){(const FlStageType *)fl_options_module(stage), stage};
    }
    const FlOptions *learner = fl_options_child(options, "learner");
    both->recipe = (FlRecipe){n_stages, both->stages,
                              (const FlLearnerType *)fl_options_module(learner), learner};
    return &both->recipe;
}

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    g_autofree FlRecipe *recipe = fl_recipe_new(options);
    return fl_pipeline_new(recipe, options, schema, seed, error);
}

const FlDetectorType fl_pipeline_detector = {
    .module = {"pipeline", "any stages, a window and any learner, for each region",
               fl_recipe_options},
    .create = create,
    FL_PIPELINE_ENTRIES,
};
