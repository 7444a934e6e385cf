/* Matches alarms to faults, and times them. */
#ifndef FL_EVAL_ALARMS_H
#define FL_EVAL_ALARMS_H

#include "eval/tally_private.h"
#include "eval/verdict.h"

typedef struct {
    FlTime time; /* of the row */
    size_t site;
    bool located;
    FlTime wait, transport, compute;
    FlTime delay; /* the sum of those three */
} FlAlarm;

/* The first alarm in the fault's stretch at the verdict's threshold; false if it is missed. */
bool
fl_alarm_first(const FlVerdict *verdict, const FlFault *fault, FlAlarm *alarm);

typedef struct {
    size_t count;
    const double *sorted;     /* owned by the FlDelays, until it is asked again */
    double mean, median, p95; /* NaN if nothing is caught */
} FlDelaySummary;

/* The delays of the caught faults, at any threshold. */
typedef struct FlDelays FlDelays;

FlDelays *
fl_delays_new(const FlVerdict *verdict);

void
fl_delays_free(FlDelays *delays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlDelays, fl_delays_free)

FlDelaySummary
fl_delays_at(FlDelays *delays, double threshold);

#endif
