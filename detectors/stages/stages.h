/* The classic stages, and what they share. */
#ifndef FL_DETECTORS_STAGES_STAGES_H
#define FL_DETECTORS_STAGES_STAGES_H

#include "detectors/stage.h"

/* Has no options, and reads none of those that it is given. */
extern const FlStageType fl_log_stage;

extern const FlStageType fl_differences_stage;
extern const FlStageType fl_pca_stage;
extern const FlStageType fl_svd_stage;
extern const FlStageType fl_fa_stage;
extern const FlStageType fl_select_stage;
extern const FlStageType fl_svm_rfe_stage;
extern const FlOption fl_svm_rfe_options[];
extern const FlStageType fl_repair_stage;
extern const FlOption fl_repair_options[];
extern const FlStageType fl_merge_stage;

/* Gives `output` every channel of `input`. */
static inline void
fl_stage_keep_channels(const FlSchema *input, FlSchema *output)
{
    for (size_t i = 0; i < input->n_channels; i++) {
        const FlChannel *channel = &input->channels[i];
        fl_schema_add_channel(output, channel->name, channel->quantity, channel->site);
    }
}

/* Gives `output` the channels "QUANTITY_1" to "QUANTITY_count", which belong to no site. */
static inline void
fl_stage_number_channels(const char *quantity, size_t count, FlSchema *output)
{
    for (size_t i = 1; i <= count; i++) {
        g_autofree char *name = g_strdup_printf("%s_%zu", quantity, i);
        fl_schema_add_channel(output, name, quantity, FL_NO_SITE);
    }
}

/* A stage is fitted on samples in single precision. Reading its rows likewise keeps it from
 * scoring on digits that training never saw. */
static inline double
fl_stage_as_sampled(double value)
{
    return (double)(float)value;
}

#endif
