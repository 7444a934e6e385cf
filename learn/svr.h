/* Recursive feature elimination by linear support vector regression (SVM-RFE). */
#ifndef FL_LEARN_SVR_H
#define FL_LEARN_SVR_H

#include "learn/learner.h"

/* An error of up to this many standard deviations of the target costs nothing. The rest of it is
 * squared. */
#define FL_SVR_MARGIN 0.1

/* Ranks the features from 1, for the one that is dropped last. Only a window's last step and its
 * highest target count, and all windows count alike. `c` weighs the loss against the weights. */
double *
fl_svr_ranks(const FlWindows *windows, double c);

#endif
