/* Matches alarms to faults, and times them. */
#ifndef FL_EVAL_ALARMS_H
#define FL_EVAL_ALARMS_H

#include "eval/tally_private.h"
#include "eval/verdict.h"

/* Answers are 1 or 0, and sites are their numbers. */
typedef enum {
    FL_FACT_SITE,
    FL_FACT_ONSET,
    FL_FACT_SCORE,
    FL_FACT_CAUGHT,
    FL_FACT_ALARM_TIME,
    FL_FACT_DELAY,
    /* Of a fault in a NoC. */
    FL_FACT_EXERCISED,
    FL_FACT_LOCATED,
    FL_FACT_CAUGHT_IF_EXERCISED,
    FL_FACT_LOCATED_IF_EXERCISED,
    FL_FACT_ALARM_SITE,
    FL_FACT_WAIT,
    FL_FACT_TRANSPORT,
    FL_FACT_COMPUTE,
    /* Of a failed drive or host. */
    FL_FACT_FAILURE_TIME,
    FL_FACT_EARLY,
    FL_FACT_LEAD,
    FL_FACT_CAUGHT_AHEAD, /* before the time of the failure itself */
    FL_FACT_INFERRED_ONSET,
    /* Of one with an onset, which the detector was asked for. */
    FL_FACT_ONSET_ERROR,
    FL_FACT_FIXED_ONSET_ERROR,
    FL_FACT_WARNING, /* from the onset to the failure */
    FL_N_FACTS
} FlFact;

/* What became of a fault at the verdict's threshold. NaN where a fact does not apply. */
typedef struct {
    double facts[FL_N_FACTS];
} FlOutcome;

FlOutcome
fl_outcome_of(const FlVerdict *verdict, const FlFault *fault);

typedef struct {
    size_t count;
    double mean, median, p95; /* NaN if nothing is caught */
} FlTimingSummary;

/* A time for each caught fault, at any threshold. */
typedef struct FlTimings FlTimings;

/* `fact` is FL_FACT_DELAY or FL_FACT_LEAD. */
FlTimings *
fl_timings_new(const FlVerdict *verdict, FlFact fact);

void
fl_timings_free(FlTimings *timings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlTimings, fl_timings_free)

FlTimingSummary
fl_timings_at(FlTimings *timings, double threshold);

#endif
