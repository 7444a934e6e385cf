#include "eval/results.h"

#include <math.h>

#include "eval/alarms.h"
#include "eval/curve.h"

enum {
    N_ALARM_COLUMNS = 6
};

static const struct {
    const char *file_name;
    const char *columns; /* in events.csv, those after id and the stratum's */
} layouts[FL_N_RESULTS] = {
    [FL_RESULT_ROC] = {"roc.csv",
                       "threshold,false_positive_rate,true_positive_rate,false_alarm_rate"},
    [FL_RESULT_PR] = {"pr.csv", "threshold,recall,precision"},
    [FL_RESULT_DELAY] = {"delay.csv",
                         "threshold,false_alarm_rate,recall,delay_mean,delay_median,delay_p95"},
    [FL_RESULT_EVENTS] = {"events.csv",
                          "site,mode,onset,exercised,score,caught,located,alarm_time,"
                          "alarm_site,delay,delay_wait,delay_transport,delay_compute"},
};

const char *
fl_result_file_name(FlResult result)
{
    return layouts[result].file_name;
}

static void
put_cells(FlCsvWriter *writer, FlCells cells)
{
    for (; *cells; cells++)
        fl_csv_put_text(writer, *cells);
}

void
fl_result_write_header(FlResult result, FlCsvWriter *writer, FlCells leading,
                       FlCells stratum_columns)
{
    fl_result_write_columns(result, writer, &(FlProtocol){0}, leading, stratum_columns);
}

void
fl_result_write_columns(FlResult result, FlCsvWriter *writer,
                        G_GNUC_UNUSED const FlProtocol *protocol, FlCells leading,
                        FlCells stratum_columns)
{
    put_cells(writer, leading);
    if (result == FL_RESULT_EVENTS) {
        fl_csv_put_text(writer, "id");
        put_cells(writer, stratum_columns);
    }
    g_auto(GStrv) columns = g_strsplit(layouts[result].columns, ",", -1);
    put_cells(writer, (FlCells)columns);
    fl_csv_end_row(writer);
}

static void
put_curve_row(FlCsvWriter *writer, FlCells leading, double threshold, const double *figures,
              size_t n_figures)
{
    put_cells(writer, leading);
    fl_csv_put_real(writer, threshold);
    for (size_t i = 0; i < n_figures; i++)
        fl_csv_put_figure(writer, figures[i]);
    fl_csv_end_row(writer);
}

/* A lower threshold can bring alarms forward and change nothing else. That takes a second row, or a
 * detector that leaves a wide gap between faults and health would look slow. */
static void
put_delay_rows(FlCsvWriter *writer, FlCells leading, const FlCurvePoint *point, double rate,
               FlDelays *delays)
{
    const double thresholds[] = {point->threshold, point->lowest_threshold};
    double earlier_mean = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(thresholds); i++) {
        const FlDelaySummary delay = fl_delays_at(delays, thresholds[i]);
        const double figures[] = {rate, point->recall, delay.mean, delay.median, delay.p95};
        if (i == 0 || (delay.count > 0 && delay.mean != earlier_mean))
            put_curve_row(writer, leading, thresholds[i], figures, G_N_ELEMENTS(figures));
        earlier_mean = delay.mean;
    }
}

static void
write_curve(FlResult result, FlCsvWriter *writer, const FlVerdict *verdict, FlCells leading)
{
    g_autoptr(GArray) curve = fl_curve_trace(verdict);
    g_autoptr(FlDelays) delays = result == FL_RESULT_DELAY ? fl_delays_new(verdict) : NULL;
    for (guint i = 0; i < curve->len; i++) {
        const FlCurvePoint *point = &g_array_index(curve, FlCurvePoint, i);
        const double rate =
            fl_protocol_false_alarm_rate(&verdict->test->protocol, point->false_share);
        /* -INFINITY closes the ROC curve, but is no threshold that a detector can work at. */
        const bool usable = point->threshold > -HUGE_VAL;
        if (result == FL_RESULT_ROC) {
            const double figures[] = {point->false_share, point->recall, rate};
            put_curve_row(writer, leading, point->threshold, figures, G_N_ELEMENTS(figures));
        } else if (result == FL_RESULT_PR && usable && !isnan(point->precision)) {
            const double figures[] = {point->recall, point->precision};
            put_curve_row(writer, leading, point->threshold, figures, G_N_ELEMENTS(figures));
        } else if (result == FL_RESULT_DELAY && usable && point->threshold < HUGE_VAL) {
            put_delay_rows(writer, leading, point, rate, delays);
        }
    }
}

static void
put_outcome(FlCsvWriter *writer, const FlVerdict *verdict, const FlFault *fault)
{
    FlAlarm alarm;
    const bool caught = fl_alarm_first(verdict, fault, &alarm);
    fl_csv_put_int(writer, caught);
    fl_csv_put_int(writer, caught && alarm.located);
    if (!caught) {
        for (int i = 0; i < N_ALARM_COLUMNS; i++)
            fl_csv_put_text(writer, "");
        return;
    }
    fl_csv_put_int(writer, alarm.time);
    fl_csv_put_text(writer, verdict->test->schema->sites[alarm.site].name);
    fl_csv_put_int(writer, alarm.delay);
    fl_csv_put_int(writer, alarm.wait);
    fl_csv_put_int(writer, alarm.transport);
    fl_csv_put_int(writer, alarm.compute);
}

static void
write_events(FlCsvWriter *writer, const FlVerdict *verdict, FlCells leading, const FlCells *strata)
{
    const FlTally *test = verdict->test;
    for (guint i = 0; i < test->faults->len; i++) {
        const FlFault *fault = &g_array_index(test->faults, FlFault, i);
        put_cells(writer, leading);
        fl_csv_put_text(writer, fault->id);
        put_cells(writer, strata[g_array_index(test->strata, size_t, fault->group)]);
        fl_csv_put_text(writer, test->schema->sites[fault->site].name);
        fl_csv_put_text(writer, fault->truth.mode);
        fl_csv_put_int(writer, fault->truth.onset);
        fl_csv_put_int(writer, fault->truth.exercised);
        fl_csv_put_real(writer, fault->score);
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
    else
        write_curve(result, writer, verdict, leading);
}
