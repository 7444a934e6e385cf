/* The published neural network for link faults, as a preset of the pipeline. */
#include "detectors/pipeline.h"
#include "detectors/registry.h"

static const FlOption ann_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_pipeline_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_sentinel_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_mlp_options},
    {"partition", FL_OPTION_DEFAULT, .fallback = "4x5"},
    {"hidden", FL_OPTION_DEFAULT, .fallback = "19"},
    {0},
};

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const FlStageChoice stages[] = {{&fl_sentinel_stage, options}, {&fl_minmax_stage, options}};
    const FlRecipe recipe = {G_N_ELEMENTS(stages), stages, &fl_mlp_learner, options};
    return fl_pipeline_new(&recipe, options, schema, seed, error);
}

const FlDetectorType fl_ann_detector = {
    .module = {"ann", "a small neural network for each region of a mesh, fed with port counts",
               ann_options},
    .create = create,
    FL_PIPELINE_ENTRIES,
};
