/* A trained detector as a file that needs nothing else to be used. */
#ifndef FL_DETECTORS_MODEL_H
#define FL_DETECTORS_MODEL_H

#include "detectors/detector.h"

typedef struct {
    char *name;
    double threshold;
    FlDetector *detector; /* fitted; fl_detector_setup() gives its type, options and seed */
    FlSchema *schema;
    FlOptions *settings; /* owns the detector's options */
} FlModel;

gboolean
fl_model_save(const char *path, const FlDetector *detector, const char *name, double threshold,
              GError **error);

FlModel *
fl_model_load(const char *path, GError **error);

void
fl_model_free(FlModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlModel, fl_model_free)

#endif
