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
    size_t room;                   /* for windows, in each unit */
    size_t negatives_per_positive; /* at most; as the options say, unless it is changed */
    /* For each label, in the groups that were counted so far. */
    size_t n_groups[FL_N_LABELS], n_windows[FL_N_LABELS];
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

/* Counts the windows of each label that a group gave. Groups must be counted in their order;
 * `progress` is the share of them that has been. */
void
fl_sample_count_group(FlSample *sample, const size_t *n_windows, double progress);

/* Refuses a sample that has too little of either label, and says what to change. */
gboolean
fl_sample_check_enough(const FlSample *sample, const FlTraining *training, GError **error);

/* Ends the sampling, and fits the units side by side. */
gboolean
fl_sample_fit(FlSample *sample, const FlTraining *training, GError **error);

#endif
