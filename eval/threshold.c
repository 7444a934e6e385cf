#include "eval/threshold.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "eval/tally_private.h"

/* A threshold that rests on ten alarms fixes their rate to within about a third. */
enum {
    FEWEST_ALARMS = 10
};
/* A budget that lets more of the healthy stretches alarm earns a note. */
#define LOOSE_SHARE 0.1

static double
healthy_time(const FlTally *tally)
{
    return (double)tally->healthy->len * (double)tally->protocol.task.deadline;
}

static size_t
allowed_by(const FlTally *tally, double budget)
{
    const double share = budget / fl_protocol_false_alarm_rate(&tally->protocol, 1);
    /* The margin keeps a whole number from being rounded to just below itself. */
    return (size_t)(share * tally->healthy->len + 1e-9);
}

static size_t
allowed_alarms(const FlTally *tally)
{
    return allowed_by(tally, tally->protocol.false_alarms);
}

double
fl_threshold_for(const FlTally *validation, double budget)
{
    const size_t allowed = allowed_by(validation, budget);
    return fl_threshold_above(allowed < validation->healthy->len
                                  ? fl_scored_select(validation->healthy, allowed)
                                  : -HUGE_VAL);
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
    const size_t count = validation->healthy->len;
    if (count == 0 && fl_protocol_is_fleet(&validation->protocol))
        return fl_fail(error, FL_ERROR_INPUT,
                       "no validation drive has a day that is known to be healthy, so no threshold "
                       "can be set. A drive that stops reporting before the others may have been "
                       "about to fail, so its last %" G_GINT64_FORMAT " days do not count; %s, or "
                       "shorten evaluation.horizon",
                       validation->protocol.task.horizon, remedy);
    if (count == 0 && validation->protocol.task.kind == FL_TASK_FORECAST) {
        g_autofree char *horizon = fl_protocol_spell_seconds(validation->protocol.task.horizon);
        return fl_fail(error, FL_ERROR_INPUT,
                       "no validation host stays healthy for the horizon of %s, so no threshold "
                       "can be set; %s, or shorten evaluation.horizon",
                       horizon, remedy);
    }
    if (count == 0)
        return fl_fail(error, FL_ERROR_INPUT,
                       "no healthy validation run lasts as long as the deadline of %" PRId64
                       " %s, so no threshold can be set; %s, or shorten evaluation.deadline",
                       validation->protocol.task.deadline, validation->schema->time_unit, remedy);
    *threshold = fl_threshold_for(validation, validation->protocol.false_alarms);
    return TRUE;
}

static char *
note_on_fleet(const FlTally *validation, const char *remedy)
{
    const double budget = validation->protocol.false_alarms;
    const guint drives = validation->healthy->len;
    const size_t allowed = allowed_alarms(validation);
    if (allowed >= drives)
        return g_strdup_printf("a budget of %g%% lets every healthy drive be flagged, so recall "
                               "means nothing; set evaluation.false_alarms well below 100",
                               budget);
    if (allowed >= FEWEST_ALARMS)
        return NULL;
    GString *note = g_string_new(NULL);
    g_string_printf(note,
                    "too few healthy drives to resolve a budget of %g%% ever flagged: it allows "
                    "%zu of the %u in validation, and a steady threshold needs %d; ",
                    budget, allowed, drives, FEWEST_ALARMS);
    if (budget > 0)
        g_string_append_printf(note, "%s until validation has %.0f", remedy,
                               ceil(FEWEST_ALARMS * 100 / budget));
    else
        g_string_append(note, remedy);
    if (drives > FEWEST_ALARMS)
        g_string_append_printf(note, ", or raise evaluation.false_alarms to %g",
                               ceil(FEWEST_ALARMS * 1e4 / drives) / 100);
    return g_string_free(note, FALSE);
}

/* Random scores catch the same share of failures as they raise alarms in healthy stretches. */
static char *
note_on_hosts(const FlTally *validation, const char *remedy)
{
    const double budget = validation->protocol.false_alarms;
    const double most = fl_protocol_false_alarm_rate(&validation->protocol, 1);
    const size_t allowed = allowed_alarms(validation);
    g_autofree char *horizon = fl_protocol_spell_seconds(validation->protocol.task.horizon);
    if (budget >= most)
        return g_strdup_printf("a budget of %g false alarms per host-month lets every stretch of "
                               "%s alarm, so recall means nothing; set evaluation.false_alarms "
                               "well below %.3g",
                               budget, horizon, most);
    const bool is_loose = budget / most > LOOSE_SHARE;
    const bool is_unsteady = allowed < FEWEST_ALARMS;
    GString *note = g_string_new(NULL);
    if (is_loose)
        g_string_printf(note,
                        "a budget of %g false alarms per host-month lets %.0f%% of the healthy "
                        "stretches of %s alarm, so random scores reach that recall too; lower "
                        "evaluation.false_alarms%s",
                        budget, 100 * budget / most, horizon,
                        is_unsteady ? "; there is also " : "");
    if (is_unsteady)
        g_string_append_printf(note,
                               "too little healthy data to resolve a budget of %g false alarms per "
                               "host-month at %s: it allows %zu in the %.3g healthy host-months of "
                               "validation, and a steady threshold needs %d; %s",
                               budget, horizon, allowed, validation->healthy->len / most,
                               FEWEST_ALARMS, remedy);
    return g_string_free(note, note->len == 0);
}

char *
fl_threshold_note(const FlTally *validation, const char *remedy)
{
    const FlProtocol *protocol = &validation->protocol;
    const char *unit = validation->schema->time_unit;
    const size_t allowed = allowed_alarms(validation);
    if (validation->healthy->len == 0)
        return NULL;
    if (fl_protocol_is_fleet(protocol))
        return note_on_fleet(validation, remedy);
    if (protocol->task.kind == FL_TASK_FORECAST)
        return note_on_hosts(validation, remedy);
    if (allowed >= validation->healthy->len)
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
