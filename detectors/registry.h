/* The built-in detectors. */
#ifndef FL_DETECTORS_REGISTRY_H
#define FL_DETECTORS_REGISTRY_H

#include "detectors/detector.h"

extern const FlDetectorType fl_ann_detector;
extern const FlDetectorType fl_pipeline_detector;
extern const FlDetectorType fl_threshold_detector;
extern const FlDetectorType fl_double_round_detector;
extern const FlDetectorType fl_random_detector;
extern const FlDetectorType fl_watchdog_detector;

#endif
