#include "eval/alarms.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* A record gives its fault's time at thresholds above `beaten`, up to `score`. */
typedef struct {
    double beaten, score;
    double time;
} Candidate;

struct FlTimings {
    GArray *candidates; /* by time */
    double *sorted;
};

static const FlRecord *
record_of(const FlVerdict *verdict, FlRecords records, size_t index)
{
    return &g_array_index(verdict->test->records, FlRecord, records.first + index);
}

static const FlRecord *
first_alarm(const FlVerdict *verdict, FlRecords records)
{
    for (size_t i = 0; i < records.count; i++)
        if (record_of(verdict, records, i)->score >= verdict->threshold)
            return record_of(verdict, records, i);
    return NULL;
}

/* The delay of a drive or host can end before its stretch begins. */
static FlRecords
records_for(const FlVerdict *verdict, const FlFault *fault, FlFact fact)
{
    return fact == FL_FACT_DELAY && fl_protocol_warns(&verdict->test->protocol) ? fault->since_onset
                                                                                : fault->stretch;
}

static FlTime
compute_cycles(const FlVerdict *verdict)
{
    return fl_hardware_compute_cycles(&verdict->test->protocol.hardware, &verdict->cost);
}

/* The delay or the lead, if `alarm` is the first. */
static double
time_of(const FlVerdict *verdict, const FlFault *fault, FlFact fact, const FlRecord *alarm)
{
    if (fact == FL_FACT_LEAD)
        return (double)(fault->ticket.time - alarm->time);
    const FlTime wait = alarm->time - fault->truth.onset;
    if (fl_protocol_warns(&verdict->test->protocol))
        return (double)wait;
    return (double)(wait + (FlTime)verdict->hops[alarm->site] + compute_cycles(verdict));
}

static double
known(FlTime onset)
{
    return onset == FL_NO_ONSET ? (double)NAN : (double)onset;
}

static void
add_link_facts(double *facts, const FlVerdict *verdict, const FlFault *fault, const FlRecord *alarm)
{
    const FlSite *sites = verdict->test->schema->sites;
    facts[FL_FACT_EXERCISED] = fault->truth.exercised;
    facts[FL_FACT_LOCATED] = alarm && sites[alarm->site].owner == sites[fault->ticket.site].owner;
    if (fault->truth.exercised) {
        facts[FL_FACT_CAUGHT_IF_EXERCISED] = facts[FL_FACT_CAUGHT];
        facts[FL_FACT_LOCATED_IF_EXERCISED] = facts[FL_FACT_LOCATED];
    }
    if (!alarm)
        return;
    facts[FL_FACT_ALARM_SITE] = (double)alarm->site;
    facts[FL_FACT_WAIT] = (double)(alarm->time - fault->truth.onset);
    facts[FL_FACT_TRANSPORT] = (double)verdict->hops[alarm->site];
    facts[FL_FACT_COMPUTE] = (double)compute_cycles(verdict);
}

static void
add_warning_facts(double *facts, const FlVerdict *verdict, const FlFault *fault,
                  const FlRecord *alarm)
{
    const double failure = (double)fault->ticket.time;
    facts[FL_FACT_FAILURE_TIME] = failure;
    facts[FL_FACT_EARLY] = fault->early_score >= verdict->threshold;
    if (alarm)
        facts[FL_FACT_LEAD] = time_of(verdict, fault, FL_FACT_LEAD, alarm);
    facts[FL_FACT_CAUGHT_AHEAD] = facts[FL_FACT_LEAD] > 0;
    if (!fault->onset_was_asked)
        return;
    const double inferred = known(fault->inferred_onset);
    const double warning = failure - facts[FL_FACT_ONSET];
    facts[FL_FACT_INFERRED_ONSET] = inferred;
    facts[FL_FACT_ONSET_ERROR] =
        fabs((isnan(inferred) ? failure : inferred) - facts[FL_FACT_ONSET]);
    facts[FL_FACT_FIXED_ONSET_ERROR] = fabs(warning - (double)verdict->test->protocol.task.horizon);
    facts[FL_FACT_WARNING] = warning;
}

FlOutcome
fl_outcome_of(const FlVerdict *verdict, const FlFault *fault)
{
    FlOutcome outcome;
    double *facts = outcome.facts;
    for (size_t i = 0; i < FL_N_FACTS; i++)
        facts[i] = NAN;
    const FlRecord *alarm = first_alarm(verdict, fault->stretch);
    const FlRecord *end_of_delay = first_alarm(verdict, records_for(verdict, fault, FL_FACT_DELAY));
    facts[FL_FACT_SITE] = (double)fault->ticket.site;
    facts[FL_FACT_ONSET] = known(fault->truth.onset);
    facts[FL_FACT_SCORE] = fault->score;
    facts[FL_FACT_CAUGHT] = alarm != NULL;
    if (alarm)
        facts[FL_FACT_ALARM_TIME] = (double)alarm->time;
    if (alarm && end_of_delay)
        facts[FL_FACT_DELAY] = time_of(verdict, fault, FL_FACT_DELAY, end_of_delay);
    if (fl_protocol_warns(&verdict->test->protocol))
        add_warning_facts(facts, verdict, fault, alarm);
    else
        add_link_facts(facts, verdict, fault, alarm);
    return outcome;
}

static int
compare_times(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

FlTimings *
fl_timings_new(const FlVerdict *verdict, FlFact fact)
{
    const GArray *faults = verdict->test->faults;
    FlTimings *timings = g_new(FlTimings, 1);
    timings->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    /* One spare, as fl_timings_at writes before it counts. */
    timings->sorted = g_new(double, faults->len + 1);
    for (guint i = 0; i < faults->len; i++) {
        const FlFault *fault = &g_array_index(faults, FlFault, i);
        const FlRecords records = records_for(verdict, fault, fact);
        double beaten = -HUGE_VAL;
        /* Above the fault's own score it is missed, whatever alarmed earlier. */
        for (size_t j = 0; j < records.count && beaten < fault->score; j++) {
            const FlRecord *record = record_of(verdict, records, j);
            const Candidate candidate = {beaten, fmin(record->score, fault->score),
                                         time_of(verdict, fault, fact, record)};
            g_array_append_val(timings->candidates, candidate);
            beaten = record->score;
        }
    }
    g_array_sort(timings->candidates, compare_times);
    return timings;
}

void
fl_timings_free(FlTimings *timings)
{
    if (!timings)
        return;
    g_array_unref(timings->candidates);
    g_free(timings->sorted);
    g_free(timings);
}

FlTimingSummary
fl_timings_at(FlTimings *timings, double threshold)
{
    size_t count = 0;
    for (guint i = 0; i < timings->candidates->len; i++) {
        /* Without a branch, which could not be predicted. */
        const Candidate *candidate = &g_array_index(timings->candidates, Candidate, i);
        timings->sorted[count] = candidate->time;
        count += (size_t)((candidate->beaten < threshold) & (threshold <= candidate->score));
    }
    const double *sorted = timings->sorted;
    if (count == 0)
        return (FlTimingSummary){0, NAN, NAN, NAN};
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sorted[i];
    return (FlTimingSummary){count, sum / (double)count,
                             gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.5),
                             gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.95)};
}
