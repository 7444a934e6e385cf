/* Summarises the statistics that a world measures about itself. */
#ifndef FL_EVAL_RATIOS_H
#define FL_EVAL_RATIOS_H

#include <glib.h>

#include "core/metric.h"

/* Each of `strata` is an array of FlRatio. Returns one FlMetric for each name, in order of first
 * appearance, with a t interval from the spread of the samples within their strata, or for
 * events the interval of a share. */
GArray *
fl_ratios_summarise(GArray *const *strata, size_t n_strata);

#endif
