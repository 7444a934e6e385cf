#include "plots/pictures.h"

#include <math.h>

#include "core/duration.h"
#include "plots/comparison.h"
#include "plots/features.h"
#include "plots/forecasts.h"

#define MARKERS "a marker shows the threshold that was set on validation data"

typedef struct {
    const char *fault, *faults, *healthy;
    const char *alarming; /* what precision is a share of */
    const char *timing_title, *timing_label;
    const char *times_title, *times_caption, *time, *times_label;
} Words;

static const Words *
words_for(const FlFindings *findings)
{
    static const Words noc = {
        "fault",
        "faults",
        "healthy stretches",
        "alarming stretches",
        "Delay and recall against the false-alarm rate",
        "mean delay if caught",
        "Distribution of delays, at each detector's threshold",
        "a curve ends at the recall; the gap above it is the missed faults",
        "delay",
        "share of all faults caught within the delay",
    };
    static const Words fleet = {
        "failure",
        "failures",
        "healthy drives",
        "drives caught or falsely flagged",
        "Lead time and recall against the false-alarm rate per drive",
        "median lead if caught",
        "Distribution of lead times, at each detector's threshold",
        "a curve starts at the recall; the gap above it is the missed failures",
        "lead time",
        "share of all failures caught at least this far ahead",
    };
    static const Words hosts = {
        "exhaustion",
        "exhaustions",
        "healthy stretches",
        "alarming stretches",
        "Lead time and recall against the false-alarm rate",
        "median lead if caught",
        "Distribution of lead times, at each detector's threshold",
        "a curve starts at the recall; the gap above it is the missed exhaustions",
        "lead time",
        "share of exhaustions caught at least this far ahead",
    };
    static const Words *const words[] = {
        [FL_TASK_DETECT] = &noc, [FL_TASK_PREDICT] = &fleet, [FL_TASK_FORECAST] = &hosts};
    return words[findings->task];
}

static bool
has_leads(const FlFindings *findings)
{
    return findings->task != FL_TASK_DETECT;
}

typedef struct {
    const char *name;
    double length; /* in the unit of the files */
} TimeUnit;

static TimeUnit
time_unit_for(const FlFindings *findings, const FlPointFindings *point)
{
    if (findings->task != FL_TASK_FORECAST)
        return (TimeUnit){findings->time_unit, 1};
    return point->horizon_seconds > (FlTime)2 * FL_SECONDS_PER_DAY
               ? (TimeUnit){"days", FL_SECONDS_PER_DAY}
               : (TimeUnit){"hours", 3600};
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
compose_roc(FlChart *chart, const FlFindings *findings, const FlPointFindings *point)
{
    g_autoptr(GPtrArray) detectors = fl_choose_detectors(chart, point->detectors);
    const Words *words = words_for(findings);
    chart->title =
        fl_chart_text(chart, "ROC: %s against healthy stretches of the same length", words->faults);
    chart->caption = MARKERS;
    chart->when_empty =
        fl_chart_text(chart, "this needs both %s and %s", words->faults, words->healthy);
    chart->guide = "x";
    chart->x = (FlAxis){"false-positive rate (share of healthy stretches)", FL_AXIS_SHARE};
    chart->y[0] = (FlAxis){fl_chart_text(chart, "true-positive rate (share of %s)", words->faults),
                           FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const FlRange *metrics = detector->metrics;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        entry->remark = area_remark(chart, "AUC", metrics[FL_FOUND_AUC].value);
        add_trace(entry->lines[0], detector->traces[FL_TRACE_ROC]);
        const double fp = metrics[FL_FOUND_FP].value;
        entry->markers[0] =
            (FlVertex){has_leads(findings) ? metrics[FL_FOUND_STRETCH_FALSE_POSITIVE_RATE].value
                                           : fp / (fp + metrics[FL_FOUND_TN].value),
                       metrics[FL_FOUND_RECALL].value};
    }
}

static void
compose_pr(FlChart *chart, const FlFindings *findings, const FlPointFindings *point)
{
    g_autoptr(GPtrArray) detectors = fl_choose_detectors(chart, point->detectors);
    const Words *words = words_for(findings);
    chart->title = "Precision against recall (AP: average precision)";
    chart->caption = MARKERS;
    chart->when_empty = fl_chart_text(chart, "this needs %s and alarms", words->faults);
    chart->x = (FlAxis){fl_chart_text(chart, "recall (share of %s)", words->faults), FL_AXIS_SHARE};
    chart->y[0] =
        (FlAxis){fl_chart_text(chart, "precision (share of %s)", words->alarming), FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const FlRange *metrics = detector->metrics;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        entry->remark = area_remark(chart, "AP", metrics[FL_FOUND_AVERAGE_PRECISION].value);
        entry->markers[0] =
            (FlVertex){metrics[FL_FOUND_RECALL].value, metrics[FL_FOUND_PRECISION].value};
        /* Steps, whose area is the average precision; a slope would promise too much. */
        const GArray *trace = detector->traces[FL_TRACE_PR];
        double recall = 0;
        for (guint j = 0; j < trace->len; j++) {
            const FlVertex vertex = g_array_index(trace, FlVertex, j);
            if (vertex.x != recall)
                fl_chart_add_vertex(entry->lines[0], recall, vertex.y);
            fl_chart_add_vertex(entry->lines[0], vertex.x, vertex.y);
            recall = vertex.x;
        }
    }
}

static void
compose_timing(FlChart *chart, const FlFindings *findings, const FlPointFindings *point)
{
    g_autoptr(GPtrArray) detectors = fl_choose_detectors(chart, point->detectors);
    const Words *words = words_for(findings);
    const TimeUnit unit = time_unit_for(findings, point);
    chart->title = words->timing_title;
    chart->caption = MARKERS;
    chart->when_empty =
        fl_chart_text(chart, "this needs both %s and %s", words->faults, words->healthy);
    chart->n_panels = 2;
    chart->x = (FlAxis){fl_chart_text(chart, "false alarms (%s)", findings->false_alarm_unit),
                        FL_AXIS_LOGARITHMIC};
    chart->y[0] =
        (FlAxis){fl_chart_text(chart, "%s (%s)", words->timing_label, unit.name), FL_AXIS_LINEAR};
    chart->y[1] =
        (FlAxis){fl_chart_text(chart, "recall (share of %s)", words->faults), FL_AXIS_SHARE};
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const FlRange *metrics = detector->metrics;
        const double rate = metrics[FL_FOUND_FALSE_ALARM_RATE].value;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        add_trace(entry->lines[0], detector->traces[FL_TRACE_TIMING]);
        for (guint j = 0; j < entry->lines[0]->len; j++)
            g_array_index(entry->lines[0], FlVertex, j).y /= unit.length;
        add_trace(entry->lines[1], detector->traces[FL_TRACE_RECALL]);
        entry->markers[0] = (FlVertex){
            rate, metrics[has_leads(findings) ? FL_FOUND_LEAD_MEDIAN : FL_FOUND_DELAY_MEAN].value /
                      unit.length};
        entry->markers[1] = (FlVertex){rate, metrics[FL_FOUND_RECALL].value};
        if (!isnan(metrics[FL_FOUND_RECALL].value) && !isnan(rate))
            chart->when_empty = fl_chart_text(chart, "no %s was caught", words->fault);
    }
}

static int
compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Rises by one fault's share at each time: from the shortest, or with a `sign` of -1 from the
 * longest. Returns how many faults were caught. */
static guint
add_cumulative(GArray *line, const GArray *events, double sign, TimeUnit unit)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < events->len; i++) {
        const FlVertex event = g_array_index(events, FlVertex, i);
        const double time = sign * event.x / unit.length;
        if (event.y > 0 && isfinite(time))
            g_array_append_val(times, time);
    }
    g_array_sort(times, compare_doubles);
    if (sign > 0 || times->len == 0)
        fl_chart_add_vertex(line, 0, 0);
    for (guint first = 0, end = 0; first < times->len; first = end) {
        const double time = g_array_index(times, double, first);
        while (end < times->len && g_array_index(times, double, end) == time)
            end++;
        fl_chart_add_vertex(line, sign * time, (double)first / events->len);
        fl_chart_add_vertex(line, sign * time, (double)end / events->len);
    }
    return times->len;
}

static void
compose_times(FlChart *chart, const FlFindings *findings, const FlPointFindings *point)
{
    g_autoptr(GPtrArray) detectors = fl_choose_detectors(chart, point->detectors);
    const Words *words = words_for(findings);
    const TimeUnit unit = time_unit_for(findings, point);
    chart->title = words->times_title;
    chart->caption = words->times_caption;
    chart->when_empty = fl_chart_text(chart, "there were no %s", words->faults);
    chart->guide = "1";
    chart->x = (FlAxis){fl_chart_text(chart, "%s (%s)", words->time, unit.name), FL_AXIS_LINEAR};
    chart->y[0] = (FlAxis){words->times_label, FL_AXIS_SHARE};
    double longest = 1;
    for (guint i = 0; i < detectors->len; i++) {
        const FlDetectorFindings *detector = detectors->pdata[i];
        const GArray *events = detector->traces[FL_TRACE_EVENTS];
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        if (events->len == 0)
            continue;
        const guint caught =
            add_cumulative(entry->lines[0], events, has_leads(findings) ? -1 : 1, unit);
        entry->remark = fl_chart_text(chart, "%u of %u missed", events->len - caught, events->len);
        entry->markers[0] = g_array_index(entry->lines[0], FlVertex, entry->lines[0]->len - 1);
        longest = fmax(longest, entry->markers[0].x);
    }
    for (guint i = 0; i < chart->entries->len; i++) {
        FlChartEntry *entry = &g_array_index(chart->entries, FlChartEntry, i);
        entry->markers[0].x = has_leads(findings) ? 0 : longest;
        fl_chart_add_vertex(entry->lines[0], entry->markers[0].x, entry->markers[0].y);
    }
}

const FlPicture *
fl_pictures(const FlFindings *findings)
{
    static const FlPicture noc[] = {
        {"roc", compose_roc},
        {"pr", compose_pr},
        {"delay", compose_timing},
        {"delays", compose_times},
        {"loss", fl_compose_loss},
        {"ranking", .compose_setting = fl_compose_ranking},
        {0},
    };
    static const FlPicture fleet[] = {
        {"roc", compose_roc},
        {"pr", compose_pr},
        {"recall", compose_timing},
        {"lead", compose_times},
        {"comparison", fl_compose_comparison},
        {"loss", fl_compose_loss},
        {"ranking", .compose_setting = fl_compose_ranking},
        {0},
    };
    static const FlPicture hosts[] = {
        {"roc", compose_roc},
        {"recall", compose_timing},
        {"lead", compose_times},
        {"forecast", .compose_setting = fl_compose_forecast},
        {"error", .compose_setting = fl_compose_error},
        {"loss", fl_compose_loss},
        {"ranking", .compose_setting = fl_compose_ranking},
        {0},
    };
    const size_t n_about_alarms = 3;
    if (findings->task == FL_TASK_FORECAST)
        return findings->has_alarms ? hosts : hosts + n_about_alarms;
    return findings->task == FL_TASK_PREDICT ? fleet : noc;
}
