/* What happened to a drive lately, in words. It describes the data, not the model's reasons. */
#ifndef FL_STUDY_SCORE_CHANGES_H
#define FL_STUDY_SCORE_CHANGES_H

#include "core/series.h"

typedef enum {
    FL_SIGNAL_ERRORS,
    FL_SIGNAL_OTHER,
    FL_SIGNAL_ROUTINE, /* it moves on every drive: hours, traffic, temperature */
} FlSignal;

/* One for each channel. */
FlSignal *
fl_changes_classify(const FlSchema *schema);

/* "smart_5_raw 0 -> 24 in 7 days; smart_187_raw is 2", or "". */
char *
fl_changes_describe(const FlSchema *schema, const FlSignal *signals, const FlSeries *series);

#endif
