#include "eval/threshold.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>
#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "eval/tally_private.h"

/* A threshold that rests on ten alarms fixes their rate to within about a third. */
enum {
    FEWEST_ALARMS = 10
};

static double
healthy_time(const FlTally *tally)
{
    return (double)tally->stretches->len * (double)tally->protocol.task.deadline;
}

static size_t
allowed_alarms(const FlTally *tally)
{
    /* The margin keeps a whole number from being rounded to just below itself. */
    return (size_t)(tally->protocol.false_alarms * healthy_time(tally) / 1e6 + 1e-9);
}

double
fl_threshold_above(double score)
{
    /* The neighbour of 0 is subnormal, which many programs refuse to read back. */
    return score == 0 ? DBL_MIN : nextafter(score, HUGE_VAL);
}

gboolean
fl_threshold_choose(const FlTally *validation, const char *remedy, double *threshold,
                    GError **error)
{
    const size_t count = validation->stretches->len;
    if (count == 0)
        return fl_fail(error, FL_ERROR_INPUT,
                       "no healthy validation run lasts as long as the deadline of %" PRId64
                       " %s, so no threshold can be set; %s, or shorten evaluation.deadline",
                       validation->protocol.task.deadline, validation->schema->time_unit, remedy);
    const size_t allowed = allowed_alarms(validation);
    g_autofree double *scores = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        scores[i] = g_array_index(validation->stretches, FlScored, i).score;
    const double highest_silent =
        allowed < count ? gsl_stats_select(scores, 1, count, count - 1 - allowed) : -HUGE_VAL;
    *threshold = fl_threshold_above(highest_silent);
    return TRUE;
}

char *
fl_threshold_note(const FlTally *validation, const char *remedy)
{
    const FlProtocol *protocol = &validation->protocol;
    const char *unit = validation->schema->time_unit;
    const size_t allowed = allowed_alarms(validation);
    if (validation->stretches->len == 0)
        return NULL;
    if (allowed >= validation->stretches->len)
        return g_strdup_printf(
            "a budget of %g false alarms " FL_FALSE_ALARM_UNIT " lets every stretch of %" PRId64
            " %s alarm, so recall means nothing; set evaluation.false_alarms well below %g",
            protocol->false_alarms, protocol->task.deadline, unit,
            fl_protocol_false_alarm_rate(protocol, 1));
    if (allowed >= FEWEST_ALARMS)
        return NULL;
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note,
                    "too little healthy data to resolve a budget of %g false alarms %s: "
                    "it allows %zu in the %.0f healthy %s of validation, "
                    "and a steady threshold needs %d; ",
                    protocol->false_alarms, FL_FALSE_ALARM_UNIT, allowed, healthy_time(validation),
                    unit, FEWEST_ALARMS);
    if (protocol->false_alarms > 0)
        g_string_append_printf(note, "%s until there are %.0f, or ", remedy,
                               ceil(FEWEST_ALARMS * 1e6 / protocol->false_alarms));
    g_string_append_printf(note, "raise evaluation.false_alarms to %.0f",
                           ceil(FEWEST_ALARMS * 1e6 / healthy_time(validation)));
    return g_string_free(g_steal_pointer(&note), FALSE);
}
