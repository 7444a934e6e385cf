#include "eval/results.h"

#include <math.h>

#include "eval/alarms.h"
#include "eval/choices.h"
#include "eval/classes.h"
#include "eval/curve.h"

#define DELAY_COLUMNS "threshold,false_alarm_rate,recall,delay_mean,delay_median,delay_p95"

static const struct {
    const char *file_name;
    const char *columns;         /* of a curve */
    const char *warning_columns; /* if they differ for drives and hosts */
} layouts[FL_N_FLEET_RESULTS] = {
    [FL_RESULT_ROC] = {"roc.csv",
                       "threshold,false_positive_rate,true_positive_rate,false_alarm_rate"},
    [FL_RESULT_PR] = {"pr.csv", "threshold,recall,precision"},
    [FL_RESULT_DELAY] = {"delay.csv", DELAY_COLUMNS, DELAY_COLUMNS ",lead_median"},
    [FL_RESULT_EVENTS] = {"events.csv"},
    [FL_RESULT_THRESHOLDS] = {"thresholds.csv",
                              "threshold,budget,false_alarm_rate,flagged_per_1000_per_month,"
                              "failures,caught,recall,precision,lead_median"},
};

typedef enum {
    CELL_WHOLE,
    CELL_REAL,
    CELL_TIME,
    CELL_SITE,
    CELL_MODE
} CellKind;

/* A column of events.csv, after id and the stratum's. Lists of them end with {0}. */
typedef struct {
    const char *name;
    FlFact fact;
    CellKind kind;
} Column;

static const Column link_columns[] = {
    {"site", FL_FACT_SITE, CELL_SITE},
    {"mode", .kind = CELL_MODE},
    {"onset", FL_FACT_ONSET},
    {"exercised", FL_FACT_EXERCISED},
    {"score", FL_FACT_SCORE, CELL_REAL},
    {"caught", FL_FACT_CAUGHT},
    {"located", FL_FACT_LOCATED},
    {"alarm_time", FL_FACT_ALARM_TIME},
    {"alarm_site", FL_FACT_ALARM_SITE, CELL_SITE},
    {"delay", FL_FACT_DELAY},
    {"delay_wait", FL_FACT_WAIT},
    {"delay_transport", FL_FACT_TRANSPORT},
    {"delay_compute", FL_FACT_COMPUTE},
    {0},
};

static const Column drive_columns[] = {
    {"mode", .kind = CELL_MODE},
    {"onset", FL_FACT_ONSET, CELL_TIME},
    {"failure_time", FL_FACT_FAILURE_TIME, CELL_TIME},
    {"score", FL_FACT_SCORE, CELL_REAL},
    {"caught", FL_FACT_CAUGHT},
    {"early", FL_FACT_EARLY},
    {"alarm_time", FL_FACT_ALARM_TIME, CELL_TIME},
    {"lead", FL_FACT_LEAD},
    {"delay", FL_FACT_DELAY},
    {"inferred_onset", FL_FACT_INFERRED_ONSET, CELL_TIME},
    {0},
};

static const Column host_columns[] = {
    {"mode", .kind = CELL_MODE},
    {"onset", FL_FACT_ONSET},
    {"failure_time", FL_FACT_FAILURE_TIME},
    {"score", FL_FACT_SCORE, CELL_REAL},
    {"caught", FL_FACT_CAUGHT},
    {"early", FL_FACT_EARLY},
    {"alarm_time", FL_FACT_ALARM_TIME},
    {"lead", FL_FACT_LEAD},
    {"delay", FL_FACT_DELAY},
    {0},
};

static const Column *
event_columns(const FlProtocol *protocol)
{
    static const Column *const columns[] = {[FL_TASK_DETECT] = link_columns,
                                            [FL_TASK_PREDICT] = drive_columns,
                                            [FL_TASK_FORECAST] = host_columns};
    return columns[protocol->task.kind];
}

const char *
fl_result_file_name(FlResult result)
{
    return layouts[result].file_name;
}

void
fl_result_write_columns(FlResult result, FlCsvWriter *writer, const FlProtocol *protocol,
                        FlCells leading, FlCells stratum_columns)
{
    fl_csv_put_cells(writer, leading);
    if (result == FL_RESULT_EVENTS) {
        fl_csv_put_text(writer, "id");
        fl_csv_put_cells(writer, stratum_columns);
        for (const Column *column = event_columns(protocol); column->name; column++)
            fl_csv_put_text(writer, column->name);
    } else {
        const char *own = fl_protocol_warns(protocol) ? layouts[result].warning_columns : NULL;
        g_auto(GStrv) columns = g_strsplit(own ? own : layouts[result].columns, ",", -1);
        fl_csv_put_cells(writer, (FlCells)columns);
    }
    fl_csv_end_row(writer);
}

static void
put_curve_row(FlCsvWriter *writer, FlCells leading, double threshold, const double *figures,
              size_t n_figures)
{
    fl_csv_put_cells(writer, leading);
    fl_csv_put_real(writer, threshold);
    for (size_t i = 0; i < n_figures; i++)
        fl_csv_put_figure(writer, figures[i]);
    fl_csv_end_row(writer);
}

/* A lower threshold can bring alarms forward and change nothing else. That takes a second row, or a
 * detector that leaves a wide gap between faults and health would look slow. */
static void
put_delay_rows(FlCsvWriter *writer, FlCells leading, const FlCurvePoint *point, double rate,
               FlTimings *delays, FlTimings *leads)
{
    const double thresholds[] = {point->threshold, point->lowest_threshold};
    FlTimingSummary earlier_delay = {0};
    FlTimingSummary earlier_lead = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(thresholds); i++) {
        const FlTimingSummary delay = fl_timings_at(delays, thresholds[i]);
        const FlTimingSummary lead = leads ? fl_timings_at(leads, thresholds[i]) : earlier_lead;
        const double figures[] = {rate,         point->recall, delay.mean,
                                  delay.median, delay.p95,     lead.median};
        if (i == 0 || (delay.count > 0 && delay.mean != earlier_delay.mean) ||
            (lead.count > 0 && lead.median != earlier_lead.median))
            put_curve_row(writer, leading, thresholds[i], figures, G_N_ELEMENTS(figures) - !leads);
        earlier_delay = delay;
        earlier_lead = lead;
    }
}

static void
write_curve(FlResult result, FlCsvWriter *writer, const FlVerdict *verdict, FlCells leading)
{
    const FlProtocol *protocol = &verdict->test->protocol;
    const bool timed = result == FL_RESULT_DELAY;
    g_autoptr(FlRanking) events = fl_ranking_of_events(verdict->test);
    g_autoptr(FlRanking) stretches =
        result == FL_RESULT_ROC ? fl_ranking_of_stretches(verdict->test) : NULL;
    g_autoptr(GArray) curve = fl_curve_trace(stretches ? stretches : events, verdict->threshold);
    g_autoptr(FlTimings) delays = timed ? fl_timings_new(verdict, FL_FACT_DELAY) : NULL;
    g_autoptr(FlTimings) leads =
        timed && fl_protocol_warns(protocol) ? fl_timings_new(verdict, FL_FACT_LEAD) : NULL;
    for (guint i = 0; i < curve->len; i++) {
        const FlCurvePoint *point = &g_array_index(curve, FlCurvePoint, i);
        const double rate = fl_protocol_false_alarm_rate(
            protocol, fl_ranking_shares(events, point->threshold).false_share);
        /* -INFINITY closes the ROC curve, but is no threshold that a detector can work at. */
        const bool usable = point->threshold > -HUGE_VAL;
        if (result == FL_RESULT_ROC) {
            const double figures[] = {point->false_share, point->recall, rate};
            put_curve_row(writer, leading, point->threshold, figures, G_N_ELEMENTS(figures));
        } else if (result == FL_RESULT_PR && usable && !isnan(point->precision)) {
            const double figures[] = {point->recall, point->precision};
            put_curve_row(writer, leading, point->threshold, figures, G_N_ELEMENTS(figures));
        } else if (timed && usable && point->threshold < HUGE_VAL) {
            put_delay_rows(writer, leading, point, rate, delays, leads);
        }
    }
}

static void
write_thresholds(FlCsvWriter *writer, const FlVerdict *verdict, FlCells leading)
{
    g_autoptr(GArray) choices = fl_choices_of(verdict);
    for (guint i = 0; i < choices->len; i++) {
        const FlChoice *choice = &g_array_index(choices, FlChoice, i);
        const double figures[] = {
            choice->budget,    choice->false_alarm_rate, choice->flagged_per_1000_per_month,
            choice->failures,  choice->caught,           choice->caught / choice->failures,
            choice->precision, choice->lead_median};
        put_curve_row(writer, leading, choice->threshold, figures, G_N_ELEMENTS(figures));
    }
}

static void
put_outcome(FlCsvWriter *writer, const FlVerdict *verdict, const FlFault *fault)
{
    const FlOutcome outcome = fl_outcome_of(verdict, fault);
    for (const Column *column = event_columns(&verdict->test->protocol); column->name; column++) {
        const double value = outcome.facts[column->fact];
        if (column->kind == CELL_MODE)
            fl_csv_put_text(writer, fault->truth.mode);
        else if (column->kind == CELL_REAL || isnan(value))
            fl_csv_put_real(writer, value);
        else if (column->kind == CELL_SITE)
            fl_csv_put_text(writer, verdict->test->schema->sites[(size_t)value].name);
        else if (column->kind == CELL_TIME && verdict->test->protocol.has_dates)
            fl_csv_put_date(writer, (int64_t)value);
        else
            fl_csv_put_int(writer, (int64_t)value);
    }
}

static void
write_events(FlCsvWriter *writer, const FlVerdict *verdict, FlCells leading, const FlCells *strata)
{
    const FlTally *test = verdict->test;
    for (guint i = 0; i < test->faults->len; i++) {
        const FlFault *fault = &g_array_index(test->faults, FlFault, i);
        fl_csv_put_cells(writer, leading);
        fl_csv_put_text(writer, fault->id);
        fl_csv_put_cells(writer, strata[g_array_index(test->strata, size_t, fault->group)]);
        put_outcome(writer, verdict, fault);
        fl_csv_end_row(writer);
    }
}

void
fl_result_write_rows(FlResult result, FlCsvWriter *writer, const FlVerdict *verdict,
                     FlCells leading, const FlCells *strata)
{
    if (result == FL_RESULT_EVENTS)
        write_events(writer, verdict, leading, strata);
    else if (result == FL_RESULT_THRESHOLDS)
        write_thresholds(writer, verdict, leading);
    else
        write_curve(result, writer, verdict, leading);
}
