/* A bounded random sample of the labelled windows of a training split, for each unit. */
#ifndef FL_DETECTORS_SAMPLE_H
#define FL_DETECTORS_SAMPLE_H

#include "detectors/detector.h"
#include "detectors/reservoir.h"
#include "detectors/units.h"

/* The limits on sampling, for a detector's table to include. */
extern const FlOption fl_sample_options[];

typedef struct {
    const FlUnits *units;
    int n_groups[FL_N_LABELS]; /* that gave windows of each label; atomic */
    FlReservoir *reservoirs[]; /* one for each unit */
} FlSample;

/* Refuses limits that leave a region too few windows. */
gboolean
fl_sample_check_room(const FlUnits *units, GError **error);

FlSample *
fl_sample_new(const FlUnits *units);

void
fl_sample_free(FlSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSample, fl_sample_free)

/* Refuses a sample that has too little of either label, and says what to change. */
gboolean
fl_sample_check_enough(const FlSample *sample, const FlTraining *training, GError **error);

/* Ends the sampling, and fits the units side by side. */
gboolean
fl_sample_fit(FlSample *sample, const FlTraining *training, GError **error);

#endif
