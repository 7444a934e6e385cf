/* The forecasters that learn nothing: the floor that every other one must beat. */
#ifndef FL_DETECTORS_NAIVE_H
#define FL_DETECTORS_NAIVE_H

#include "detectors/detector.h"

extern const FlDetectorType fl_last_value_detector;
extern const FlDetectorType fl_seasonal_detector;
extern const FlDetectorType fl_weekly_detector;

#endif
