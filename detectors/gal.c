#include "detectors/gal.h"

#include "detectors/pipeline.h"
#include "detectors/stages/gruae.h"
#include "detectors/stages/stages.h"
#include "learn/nn/classifier.h"

static const FlOption gal_options[] = {
    {"log", FL_OPTION_BOOL, "true",
     "take logarithms before scaling; false gives the plain min-max of the paper"},
    {"autoencoder", FL_OPTION_GROUP, NULL, "the stage that shortens each row to a code",
     .table = fl_gruae_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_recurrent_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_pipeline_options},
    {"window", FL_OPTION_DEFAULT, .fallback = "3"},
    {0},
};

static void *
create(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const FlStageChoice stages[] = {{&fl_log_stage, options},
                                    {&fl_minmax_stage, options},
                                    {&fl_gruae_stage, fl_options_child(options, "autoencoder")}};
    const size_t first = fl_options_bool(options, "log") ? 0 : 1;
    const FlRecipe recipe = {G_N_ELEMENTS(stages) - first, stages + first, &fl_lstm_learner,
                             options};
    return fl_pipeline_new(&recipe, options, schema, seed, error);
}

const FlDetectorType fl_gal_detector = {
    .module = {"gal", "a GRU sparse auto-encoder and an LSTM, fed with a drive's latest days",
               gal_options},
    .create = create,
    FL_PIPELINE_ENTRIES,
};
