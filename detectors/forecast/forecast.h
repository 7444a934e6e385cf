/* The recommended forecaster of a host's memory. docs/forecast.md describes its method. */
#ifndef FL_DETECTORS_FORECAST_FORECAST_H
#define FL_DETECTORS_FORECAST_FORECAST_H

#include "detectors/detector.h"

extern const FlDetectorType fl_forecast_detector;

#endif
