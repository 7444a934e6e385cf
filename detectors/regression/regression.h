/* Forecasters that are a chain: stages, a window and a learner. */
#ifndef FL_DETECTORS_REGRESSION_REGRESSION_H
#define FL_DETECTORS_REGRESSION_REGRESSION_H

#include "detectors/detector.h"

extern const FlDetectorType fl_regression_detector;
/* The published chain, as a preset. */
extern const FlDetectorType fl_xgboost_detector;

#endif
