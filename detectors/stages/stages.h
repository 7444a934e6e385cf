/* The classic stages, and what they share. */
#ifndef FL_DETECTORS_STAGES_STAGES_H
#define FL_DETECTORS_STAGES_STAGES_H

#include "detectors/stage.h"

/* Has no options, and reads none of those that it is given. */
extern const FlStageType fl_log_stage;

extern const FlStageType fl_differences_stage;

/* Gives `output` every channel of `input`. */
static inline void
fl_stage_keep_channels(const FlSchema *input, FlSchema *output)
{
    for (size_t i = 0; i < input->n_channels; i++) {
        const FlChannel *channel = &input->channels[i];
        fl_schema_add_channel(output, channel->name, channel->quantity, channel->site);
    }
}

#endif
