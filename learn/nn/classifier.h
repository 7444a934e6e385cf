/* The recurrent networks as learners. */
#ifndef FL_LEARN_NN_CLASSIFIER_H
#define FL_LEARN_NN_CLASSIFIER_H

#include "learn/learner.h"

extern const FlLearnerType fl_gru_learner, fl_lstm_learner;
extern const FlOption fl_recurrent_options[];

#endif
