#include "plots/pictures.h"

#include <math.h>

#define MARKERS "a marker shows the threshold that was set on validation data"

static void
add_vertex(GArray *line, double x, double y)
{
    const FlVertex vertex = {x, y};
    g_array_append_val(line, vertex);
}

static void
add_trace(GArray *line, const GArray *trace)
{
    g_array_append_vals(line, trace->data, trace->len);
}

static const char *
area_remark(FlChart *chart, const char *name, double area)
{
    /* Only a perfect detector may read 1.000. */
    const double shown = area < 1 ? fmin(area, 0.999) : area;
    return isnan(area) ? NULL : fl_chart_text(chart, "%s %.3f", name, shown);
}

static void
compose_roc(FlChart *chart, G_GNUC_UNUSED const FlFindings *findings, const GPtrArray *detectors)
{
    chart->title = "ROC: faults against healthy stretches of the same length";
    chart->caption = MARKERS;
    chart->when_empty = "this needs both faults and healthy stretches";
    chart->guide = "x";
    chart->x = (FlAxis){"false-positive rate (share of healthy stretches)", FL_AXIS_SHARE};
    chart->y[0] = (FlAxis){"true-positive rate (share of faults)", FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const double *metrics = detector->metrics;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        entry->remark = area_remark(chart, "AUC", metrics[FL_FOUND_AUC]);
        add_trace(entry->lines[0], detector->traces[FL_TRACE_ROC]);
        entry->markers[0] =
            (FlVertex){metrics[FL_FOUND_FP] / (metrics[FL_FOUND_FP] + metrics[FL_FOUND_TN]),
                       metrics[FL_FOUND_RECALL]};
    }
}

static void
compose_pr(FlChart *chart, G_GNUC_UNUSED const FlFindings *findings, const GPtrArray *detectors)
{
    chart->title = "Precision against recall (AP: average precision)";
    chart->caption = MARKERS;
    chart->when_empty = "this needs faults and alarms";
    chart->x = (FlAxis){"recall (share of faults)", FL_AXIS_SHARE};
    chart->y[0] = (FlAxis){"precision (share of alarming stretches)", FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const double *metrics = detector->metrics;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        entry->remark = area_remark(chart, "AP", metrics[FL_FOUND_AVERAGE_PRECISION]);
        entry->markers[0] = (FlVertex){metrics[FL_FOUND_RECALL], metrics[FL_FOUND_PRECISION]};
        /* Steps, whose area is the average precision; a slope would promise too much. */
        const GArray *trace = detector->traces[FL_TRACE_PR];
        double recall = 0;
        for (guint j = 0; j < trace->len; j++) {
            const FlVertex vertex = g_array_index(trace, FlVertex, j);
            if (vertex.x != recall)
                add_vertex(entry->lines[0], recall, vertex.y);
            add_vertex(entry->lines[0], vertex.x, vertex.y);
            recall = vertex.x;
        }
    }
}

static void
compose_delay(FlChart *chart, const FlFindings *findings, const GPtrArray *detectors)
{
    chart->title = "Delay and recall against the false-alarm rate";
    chart->caption = MARKERS;
    chart->when_empty = "this needs both faults and healthy stretches";
    chart->n_panels = 2;
    chart->x = (FlAxis){fl_chart_text(chart, "false alarms (%s)", findings->false_alarm_unit),
                        FL_AXIS_LOGARITHMIC};
    chart->y[0] = (FlAxis){fl_chart_text(chart, "mean delay if caught (%s)", findings->time_unit),
                           FL_AXIS_LINEAR};
    chart->y[1] = (FlAxis){"recall (share of faults)", FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const double *metrics = detector->metrics;
        const double rate = metrics[FL_FOUND_FALSE_ALARM_RATE];
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        add_trace(entry->lines[0], detector->traces[FL_TRACE_DELAY]);
        add_trace(entry->lines[1], detector->traces[FL_TRACE_RECALL]);
        entry->markers[0] = (FlVertex){rate, metrics[FL_FOUND_DELAY_MEAN]};
        entry->markers[1] = (FlVertex){rate, metrics[FL_FOUND_RECALL]};
        if (!isnan(metrics[FL_FOUND_RECALL]) && !isnan(rate))
            chart->when_empty = "no fault was caught";
    }
}

static int
compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Rises by one fault's share at each delay. Returns how many faults were caught. */
static guint
add_cumulative(GArray *line, const GArray *events)
{
    g_autoptr(GArray) delays = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < events->len; i++) {
        const FlVertex event = g_array_index(events, FlVertex, i);
        if (event.y > 0 && isfinite(event.x))
            g_array_append_val(delays, event.x);
    }
    g_array_sort(delays, compare_doubles);
    add_vertex(line, 0, 0);
    for (guint first = 0, end = 0; first < delays->len; first = end) {
        const double delay = g_array_index(delays, double, first);
        while (end < delays->len && g_array_index(delays, double, end) == delay)
            end++;
        add_vertex(line, delay, (double)first / events->len);
        add_vertex(line, delay, (double)end / events->len);
    }
    return delays->len;
}

static void
compose_delays(FlChart *chart, const FlFindings *findings, const GPtrArray *detectors)
{
    chart->title = "Distribution of delays, at each detector's threshold";
    chart->caption = "a curve ends at the recall; the gap above it is the missed faults";
    chart->when_empty = "there were no faults";
    chart->guide = "1";
    chart->x = (FlAxis){fl_chart_text(chart, "delay (%s)", findings->time_unit), FL_AXIS_LINEAR};
    chart->y[0] = (FlAxis){"share of all faults caught within the delay", FL_AXIS_SHARE};
    double longest = 1;
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const GArray *events = detector->traces[FL_TRACE_EVENTS];
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        if (events->len == 0)
            continue;
        const guint caught = add_cumulative(entry->lines[0], events);
        entry->remark = fl_chart_text(chart, "%u of %u missed", events->len - caught, events->len);
        entry->markers[0] = g_array_index(entry->lines[0], FlVertex, entry->lines[0]->len - 1);
        longest = fmax(longest, entry->markers[0].x);
    }
    for (guint i = 0; i < chart->entries->len; i++) {
        FlChartEntry *entry = &g_array_index(chart->entries, FlChartEntry, i);
        entry->markers[0].x = longest;
        add_vertex(entry->lines[0], longest, entry->markers[0].y);
    }
}

const FlPicture fl_pictures[] = {
    {"roc", compose_roc},
    {"pr", compose_pr},
    {"delay", compose_delay},
    {"delays", compose_delays},
    {0},
};
