/* The rules by which every detector of a study is judged. The steps are: reduce scores to tallies
 * (tally.h), set a threshold on the validation tally (threshold.h), judge the test tally at that
 * threshold (verdict.h), and report (metrics.h, results.h). */
#ifndef FL_EVAL_PROTOCOL_H
#define FL_EVAL_PROTOCOL_H

#include "core/series.h"
#include "eval/hardware.h"

#define FL_FALSE_ALARM_UNIT "per million healthy cycles"
#define FL_DAYS_PER_MONTH (365.25 / 12)

typedef struct {
    FlTask task;
    double false_alarms; /* the budget, in fl_protocol_false_alarm_unit */
    size_t resamples;
    double healthy_weight; /* what a healthy drive stands for if they were sampled; else 0 */
    bool has_dates;        /* a fleet's times are days since 1970-01-01 */
    FlHardware hardware;   /* for a NoC */
} FlProtocol;

/* The keys of a scenario's `evaluation` group, for a NoC. */
extern const FlOption fl_evaluation_options[];

FlProtocol
fl_protocol_read(const FlOptions *options);

/* Refuses a deadline so short that some faults would have no row of `schema` to be caught in. */
gboolean
fl_protocol_check(const FlOptions *options, const FlSchema *schema, GError **error);

/* The same for a fleet of drives, whose time is in days. */
extern const FlOption fl_fleet_evaluation_options[];

gboolean
fl_protocol_read_fleet(const FlOptions *options, FlProtocol *protocol, GError **error);

/* The same for hosts, whose time is in seconds. Each value of `horizon` has its own protocol. */
extern const FlOption fl_host_evaluation_options[];

gboolean
fl_protocol_read_host(const FlOptions *options, size_t horizon_index, FlProtocol *protocol,
                      GError **error);

/* Refuses a horizon that leads from one row of `schema` to no other. */
gboolean
fl_protocol_check_host(const FlProtocol *protocol, const FlOptions *options, const FlSchema *schema,
                       GError **error);

/* In the largest unit that divides them: "90min". */
char *
fl_protocol_spell_seconds(FlTime seconds);

/* A fleet's false alarms are healthy drives that were ever flagged, not healthy stretches. */
static inline bool
fl_protocol_is_fleet(const FlProtocol *protocol)
{
    return protocol->task.kind == FL_TASK_PREDICT;
}

/* Drives and hosts: an alarm counts before a failure, and has a lead time. */
static inline bool
fl_protocol_warns(const FlProtocol *protocol)
{
    return protocol->task.kind != FL_TASK_DETECT;
}

static inline double
fl_protocol_healthy_weight(const FlProtocol *protocol)
{
    return protocol->healthy_weight > 0 ? protocol->healthy_weight : 1;
}

const char *
fl_protocol_false_alarm_unit(const FlProtocol *protocol);

/* The rate, in that unit, at which `share` of the healthy stretches or drives alarm. */
double
fl_protocol_false_alarm_rate(const FlProtocol *protocol, double share);

#endif
