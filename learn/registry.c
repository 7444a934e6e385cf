#include "learn/classic.h"
#include "learn/learner.h"

const FlModule *const fl_learner_modules[] = {
    &fl_mlp_learner.module,
    &fl_logistic_learner.module,
    &fl_svm_learner.module,
    &fl_tree_learner.module,
    &fl_forest_learner.module,
    &fl_boosting_learner.module,
    NULL,
};
