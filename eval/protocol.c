#include "eval/protocol.h"

#include <inttypes.h>

#include "core/duration.h"

#define FLEET_FALSE_ALARM_UNIT "percent of healthy drives ever flagged"
#define HOST_FALSE_ALARM_UNIT "per host-month"
#define BUDGET_HELP "the budget that sets each detector's threshold"
#define RESAMPLES_OPTION                                                                           \
    {                                                                                              \
        "resamples", FL_OPTION_INT, "500", "bootstrap resamples behind each interval",             \
            .min = 100, .max = 100000                                                              \
    }

const FlOption fl_evaluation_options[] = {
    {"false_alarms", FL_OPTION_REAL, "100", BUDGET_HELP, .unit = FL_FALSE_ALARM_UNIT, .min = 0,
     .max = 1e6},
    {"deadline", FL_OPTION_INT, "480", "how long after a fault an alarm still catches it",
     .unit = "cycles", .min = 1, .max = 1e9},
    RESAMPLES_OPTION,
    {"hardware", FL_OPTION_GROUP, .help = "the circuit that prices a detector's delay and energy",
     .table = fl_hardware_options},
    {0},
};

FlProtocol
fl_protocol_read(const FlOptions *options)
{
    return (FlProtocol){
        .task = {.deadline = fl_options_int(options, "deadline")},
        .false_alarms = fl_options_real(options, "false_alarms"),
        .resamples = (size_t)fl_options_int(options, "resamples"),
        .hardware = fl_hardware_read(fl_options_child(options, "hardware")),
    };
}

gboolean
fl_protocol_check(const FlOptions *options, const FlSchema *schema, GError **error)
{
    const FlTime deadline = fl_options_int(options, "deadline");
    if (deadline >= schema->period)
        return TRUE;
    return fl_options_reject(options, "deadline", error,
                             "%" PRId64 " %s can pass without a sample, as the sampling period is "
                             "%" PRId64 "; make the deadline at least that long",
                             deadline, schema->time_unit, schema->period);
}

enum {
    LABELS_HORIZON,
    LABELS_WHOLE_HISTORY
};

static const char *const labels[] = {
    [LABELS_HORIZON] = "horizon", [LABELS_WHOLE_HISTORY] = "whole_history", NULL};

const FlOption fl_fleet_evaluation_options[] = {
    {"false_alarms", FL_OPTION_REAL, "1", BUDGET_HELP, .unit = FLEET_FALSE_ALARM_UNIT, .min = 0,
     .max = 100},
    {"horizon", FL_OPTION_TEXT, "30d",
     "how long before a failure an alarm catches it: whole days, with a unit"},
    {"labels", FL_OPTION_CHOICE, "horizon",
     "which rows of a failed drive count as failing; whole_history is leaky", .choices = labels},
    RESAMPLES_OPTION,
    {0},
};

static gboolean
read_horizon(const FlOptions *options, const char *text, FlTime *seconds, GError **error)
{
    g_autoptr(GError) failure = NULL;
    return fl_duration_parse(text, seconds, &failure) ||
           fl_options_reject(options, "horizon", error, "%s", failure->message);
}

gboolean
fl_protocol_read_fleet(const FlOptions *options, FlProtocol *protocol, GError **error)
{
    const char *horizon = fl_options_text(options, "horizon");
    FlTime seconds = 0;
    if (!read_horizon(options, horizon, &seconds, error))
        return FALSE;
    const FlTime days = seconds / FL_SECONDS_PER_DAY;
    if (seconds % FL_SECONDS_PER_DAY != 0)
        return fl_options_reject(
            options, "horizon", error,
            "drives report once a day, and \"%s\" is no whole number of days; try \"%" PRId64 "d\"",
            horizon, days + 1);
    *protocol = (FlProtocol){
        .task = {.kind = FL_TASK_PREDICT,
                 .horizon = days,
                 .whole_history = fl_options_choice(options, "labels") == LABELS_WHOLE_HISTORY},
        .false_alarms = fl_options_real(options, "false_alarms"),
        .resamples = (size_t)fl_options_int(options, "resamples"),
    };
    return TRUE;
}

const FlOption fl_host_evaluation_options[] = {
    {"horizon", FL_OPTION_TEXT, "[\"1h\", \"1d\", \"7d\"]",
     "how far ahead to forecast and to warn, with a unit; each is judged by itself", .list = true},
    {"false_alarms", FL_OPTION_REAL, "1", BUDGET_HELP, .unit = HOST_FALSE_ALARM_UNIT, .min = 0,
     .max = 1e6},
    RESAMPLES_OPTION,
    {0},
};

gboolean
fl_protocol_read_host(const FlOptions *options, size_t horizon_index, FlProtocol *protocol,
                      GError **error)
{
    FlTime horizon = 0;
    if (!read_horizon(options, fl_options_text_at(options, "horizon", horizon_index), &horizon,
                      error))
        return FALSE;
    for (size_t i = 0; i < horizon_index; i++) {
        const char *text = fl_options_text_at(options, "horizon", i);
        FlTime earlier = 0;
        if (!read_horizon(options, text, &earlier, error))
            return FALSE;
        if (earlier == horizon)
            return fl_options_reject(options, "horizon", error,
                                     "\"%s\" is listed twice, the second time as \"%s\"; drop one",
                                     text, fl_options_text_at(options, "horizon", horizon_index));
    }
    *protocol = (FlProtocol){
        .task = {.kind = FL_TASK_FORECAST, .horizon = horizon},
        .false_alarms = fl_options_real(options, "false_alarms"),
        .resamples = (size_t)fl_options_int(options, "resamples"),
    };
    return TRUE;
}

gboolean
fl_protocol_check_host(const FlProtocol *protocol, const FlOptions *options, const FlSchema *schema,
                       GError **error)
{
    const FlTime horizon = protocol->task.horizon;
    if (horizon % schema->period == 0)
        return TRUE;
    g_autofree char *given = fl_protocol_spell_seconds(horizon);
    g_autofree char *period = fl_protocol_spell_seconds(schema->period);
    g_autofree char *next =
        fl_protocol_spell_seconds((horizon / schema->period + 1) * schema->period);
    return fl_options_reject(options, "horizon", error,
                             "%s is no whole number of rows, which are %s apart; try \"%s\", or "
                             "change world.period",
                             given, period, next);
}

char *
fl_protocol_spell_seconds(FlTime seconds)
{
    static const struct {
        FlTime seconds;
        const char *name;
    } units[] = {{FL_SECONDS_PER_DAY, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    size_t i = 0;
    while (seconds % units[i].seconds != 0)
        i++;
    return g_strdup_printf("%" PRId64 "%s", seconds / units[i].seconds, units[i].name);
}

const char *
fl_protocol_false_alarm_unit(const FlProtocol *protocol)
{
    static const char *const units[] = {[FL_TASK_DETECT] = FL_FALSE_ALARM_UNIT,
                                        [FL_TASK_PREDICT] = FLEET_FALSE_ALARM_UNIT,
                                        [FL_TASK_FORECAST] = HOST_FALSE_ALARM_UNIT};
    return units[protocol->task.kind];
}

double
fl_protocol_false_alarm_rate(const FlProtocol *protocol, double share)
{
    if (protocol->task.kind == FL_TASK_FORECAST)
        return share * FL_DAYS_PER_MONTH * FL_SECONDS_PER_DAY / (double)protocol->task.horizon;
    return fl_protocol_is_fleet(protocol) ? share * 100
                                          : share * 1e6 / (double)protocol->task.deadline;
}
