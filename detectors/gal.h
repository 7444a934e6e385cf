/* The published method for drive failures, GRU auto-encoder and LSTM, as a preset of the pipeline.
 */
#ifndef FL_DETECTORS_GAL_H
#define FL_DETECTORS_GAL_H

#include "detectors/detector.h"

extern const FlDetectorType fl_gal_detector;

#endif
