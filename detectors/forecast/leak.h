/* Recognises a leak by its shape. A young one must be followed long before any forecast of a day
 * or a week has had the time to prove wrong. */
#ifndef FL_DETECTORS_FORECAST_LEAK_H
#define FL_DETECTORS_FORECAST_LEAK_H

#include "detectors/forecast/past.h"

/* Where steady growth takes the host by row `target`. NaN if there is none, or if it stays within
 * what the last day has seen. */
float
fl_leak_forecast(const FlPast *past, int64_t target);

#endif
