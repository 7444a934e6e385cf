/* Weighted moments of each feature, over all steps of all windows. A value that is not finite
 * counts as its feature's mean, and a feature that has no other has the mean 0. */
#ifndef FL_LEARN_MOMENTS_H
#define FL_LEARN_MOMENTS_H

#include <math.h>

#include "learn/learner.h"

/* They have the precision of the inputs, so that a constant feature deviates by exactly 0. */
float *
fl_moments_means(const FlWindows *windows);

/* One over each standard deviation; 0 for a constant feature. */
double *
fl_moments_scales(const FlWindows *windows, const float *means);

/* Features by features. */
double *
fl_moments_covariance(const FlWindows *windows, const float *means);

static inline double
fl_deviation(float value, float mean)
{
    return isfinite(value) ? (double)value - (double)mean : 0;
}

#endif
