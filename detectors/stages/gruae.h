/* The GRU sparse auto-encoder as a stage. */
#ifndef FL_DETECTORS_STAGES_GRUAE_H
#define FL_DETECTORS_STAGES_GRUAE_H

#include "detectors/stage.h"

extern const FlStageType fl_gruae_stage;
extern const FlOption fl_gruae_options[];

#endif
