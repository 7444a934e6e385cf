/* The learners that are not neural networks. */
#ifndef FL_LEARN_CLASSIC_H
#define FL_LEARN_CLASSIC_H

#include "learn/learner.h"

extern const FlLearnerType fl_tree_learner;
extern const FlLearnerType fl_forest_learner;
extern const FlLearnerType fl_boosting_learner;
extern const FlOption fl_boosting_options[];
extern const FlLearnerType fl_logistic_learner;
extern const FlLearnerType fl_svm_learner;

/* For a fitted model of one of the first three: how far the splits on each input lowered the loss,
 * in total. The model owns the array, which is not saved. */
const double *
fl_trees_gains(const void *model);

#endif
