/* The pipeline, for its presets. A preset includes the option tables of its parts, passes its own
 * options to each of them in a recipe, and takes every other entry from FL_PIPELINE_ENTRIES. */
#ifndef FL_DETECTORS_PIPELINE_H
#define FL_DETECTORS_PIPELINE_H

#include "detectors/detector.h"
#include "detectors/persistence.h"
#include "detectors/units.h"

/* Every key of `pipeline` but its stages and its learner. */
extern const FlOption fl_pipeline_options[];

/* Every key of `pipeline`, and the recipe that they spell. Free it with g_free. */
extern const FlOption fl_recipe_options[];

FlRecipe *
fl_recipe_new(const FlOptions *options);

/* A model that has this as its first member can use the entries below. */
typedef struct {
    FlUnits *units;
    FlPersistence persistence;
} FlPipeline;

/* Even if it fails, the pipeline has to be destroyed. */
gboolean
fl_pipeline_init(FlPipeline *pipeline, const FlRecipe *recipe, const FlOptions *options,
                 const FlSchema *schema, uint64_t seed, GError **error);

void *
fl_pipeline_new(const FlRecipe *recipe, const FlOptions *options, const FlSchema *schema,
                uint64_t seed, GError **error);

void
fl_pipeline_destroy(void *model);
gboolean
fl_pipeline_fit(void *model, const FlTraining *training, GError **error);
void *
fl_pipeline_open_stream(const void *model, uint64_t key);
void
fl_pipeline_close_stream(void *stream);
void
fl_pipeline_score_block(const void *model, void *stream, const double *rows, size_t n_rows,
                        double *scores);
void
fl_pipeline_save(const void *model, FlStore *store);
gboolean
fl_pipeline_load(void *model, const FlStore *store, GError **error);
FlCost
fl_pipeline_cost(const void *model);
size_t
fl_pipeline_hops(const void *model, size_t site);

#define FL_PIPELINE_ENTRIES                                                                        \
    .abi = FL_DETECTOR_ABI, .destroy = fl_pipeline_destroy, .fit = fl_pipeline_fit,                \
    .open_stream = fl_pipeline_open_stream, .close_stream = fl_pipeline_close_stream,              \
    .score_block = fl_pipeline_score_block, .save = fl_pipeline_save, .load = fl_pipeline_load,    \
    .cost = fl_pipeline_cost, .hops = fl_pipeline_hops

#endif
