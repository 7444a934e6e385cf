/* Steps from a track's raw readings to its means. */
#ifndef FL_SIM_METRICS_SAMPLES_H
#define FL_SIM_METRICS_SAMPLES_H

#include "core/series.h"
#include "sim/metrics/log.h"

void
fl_samples_sort(GArray *samples);

/* The rest take sorted samples. */

typedef struct {
    size_t n_merged;
    size_t n_clashes; /* times at which different files or series disagree */
} FlRepeats;

/* Leaves one sample for each time, with the mean of the known values. */
FlRepeats
fl_samples_merge_repeats(GArray *samples);

/* Drops a few samples at either end that lie far from all others, and returns their number. */
size_t
fl_samples_drop_strays(GArray *samples);

/* The median time from one sample to the next; 0 if there are fewer than three. */
FlTime
fl_samples_spacing(const GArray *samples);

/* The end of the period that holds `time`; a time on a boundary is its own end. */
FlTime
fl_period_end(FlTime time, FlTime period);

/* Writes the mean for each row of `grid`, or NaN, to every `stride`-th of `means`. */
void
fl_samples_bin(const GArray *samples, const FlSeries *grid, double *means, size_t stride);

#endif
