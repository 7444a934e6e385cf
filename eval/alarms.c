#include "eval/alarms.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* A record is its fault's first alarm at thresholds above `beaten`, up to `score`. */
typedef struct {
    double beaten, score;
    double delay;
} Candidate;

struct FlDelays {
    GArray *candidates; /* by delay */
    double *sorted;
};

static const FlRecord *
record_of(const FlVerdict *verdict, const FlFault *fault, size_t index)
{
    return &g_array_index(verdict->test->records, FlRecord, fault->first_record + index);
}

static FlAlarm
alarm_of(const FlVerdict *verdict, const FlFault *fault, const FlRecord *record)
{
    const FlSite *sites = verdict->test->schema->sites;
    FlAlarm alarm = {
        .time = record->time,
        .site = record->site,
        .located = sites[record->site].owner == sites[fault->site].owner,
        .wait = record->time - fault->truth.onset,
        .transport = (FlTime)verdict->hops[record->site],
        .compute = fl_hardware_compute_cycles(&verdict->test->protocol.hardware, &verdict->cost),
    };
    alarm.delay = alarm.wait + alarm.transport + alarm.compute;
    return alarm;
}

bool
fl_alarm_first(const FlVerdict *verdict, const FlFault *fault, FlAlarm *alarm)
{
    for (size_t i = 0; i < fault->n_records; i++) {
        const FlRecord *record = record_of(verdict, fault, i);
        if (record->score >= verdict->threshold) {
            *alarm = alarm_of(verdict, fault, record);
            return true;
        }
    }
    return false;
}

static int
compare_delays(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    return (a->delay > b->delay) - (a->delay < b->delay);
}

FlDelays *
fl_delays_new(const FlVerdict *verdict)
{
    const GArray *faults = verdict->test->faults;
    FlDelays *delays = g_new(FlDelays, 1);
    delays->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    /* One spare, as fl_delays_at writes before it counts. */
    delays->sorted = g_new(double, faults->len + 1);
    for (guint i = 0; i < faults->len; i++) {
        const FlFault *fault = &g_array_index(faults, FlFault, i);
        double beaten = -HUGE_VAL;
        for (size_t j = 0; j < fault->n_records; j++) {
            const FlRecord *record = record_of(verdict, fault, j);
            const Candidate candidate = {beaten, record->score,
                                         (double)alarm_of(verdict, fault, record).delay};
            g_array_append_val(delays->candidates, candidate);
            beaten = record->score;
        }
    }
    g_array_sort(delays->candidates, compare_delays);
    return delays;
}

void
fl_delays_free(FlDelays *delays)
{
    if (!delays)
        return;
    g_array_unref(delays->candidates);
    g_free(delays->sorted);
    g_free(delays);
}

FlDelaySummary
fl_delays_at(FlDelays *delays, double threshold)
{
    size_t count = 0;
    for (guint i = 0; i < delays->candidates->len; i++) {
        /* Without a branch, which could not be predicted. */
        const Candidate *candidate = &g_array_index(delays->candidates, Candidate, i);
        delays->sorted[count] = candidate->delay;
        count += (size_t)((candidate->beaten < threshold) & (threshold <= candidate->score));
    }
    const double *sorted = delays->sorted;
    if (count == 0)
        return (FlDelaySummary){0, sorted, NAN, NAN, NAN};
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sorted[i];
    return (FlDelaySummary){count, sorted, sum / (double)count,
                            gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.5),
                            gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.95)};
}
