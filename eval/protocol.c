#include "eval/protocol.h"

#include <inttypes.h>

const FlOption fl_evaluation_options[] = {
    {"false_alarms", FL_OPTION_REAL, "100", "the budget that sets each detector's threshold",
     .unit = FL_FALSE_ALARM_UNIT, .min = 0, .max = 1e6},
    {"deadline", FL_OPTION_INT, "480", "how long after a fault an alarm still catches it",
     .unit = "cycles", .min = 1, .max = 1e9},
    {"resamples", FL_OPTION_INT, "500", "bootstrap resamples behind each interval", .min = 100,
     .max = 100000},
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

double
fl_protocol_false_alarm_rate(const FlProtocol *protocol, double share)
{
    return share * 1e6 / (double)protocol->task.deadline;
}
