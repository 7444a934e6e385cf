#include "learn/classic.h"
#include "learn/learner.h"
#include "learn/nn/classifier.h"

const FlModule *const fl_learner_modules[] = {
    &fl_mlp_learner.module,  &fl_logistic_learner.module, &fl_svm_learner.module,
    &fl_tree_learner.module, &fl_forest_learner.module,   &fl_boosting_learner.module,
    &fl_gru_learner.module,  &fl_lstm_learner.module,     NULL,
};
