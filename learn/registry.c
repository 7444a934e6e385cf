#include "learn/learner.h"

const FlModule *const fl_learner_modules[] = {&fl_mlp_learner.module, NULL};
