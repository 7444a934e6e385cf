#include "plots/comparison.h"

#include <math.h>

enum {
    MOST_DETECTORS = 8,
    BEST_DETECTORS = 5,
    MOST_LOSS_CURVES = 12
};

static int
compare_falling(const void *left, const void *right, void *found)
{
    const FlFound by = *(const FlFound *)found;
    /* NaN goes last. */
    const double a = fmax((*(const FlDetectorFindings *const *)left)->metrics[by].value, -1);
    const double b = fmax((*(const FlDetectorFindings *const *)right)->metrics[by].value, -1);
    return (a < b) - (a > b);
}

/* A new array, best first. */
static GPtrArray *
ranked(const GPtrArray *detectors, FlFound by)
{
    GPtrArray *order = g_ptr_array_new();
    for (guint i = 0; i < detectors->len; i++)
        g_ptr_array_add(order, detectors->pdata[i]);
    g_ptr_array_sort_with_data(order, compare_falling, &by);
    return order;
}

static bool
is_baseline(const char *name)
{
    return g_regex_match_simple("^(random|threshold|watchdog|last_value|seasonal|weekly)(-leaky)?$",
                                name, 0, 0);
}

GPtrArray *
fl_choose_detectors(FlChart *chart, const GPtrArray *detectors)
{
    const bool crowded = detectors->len > MOST_DETECTORS;
    g_autoptr(GPtrArray) order = ranked(detectors, FL_FOUND_AUC);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < detectors->len; i++) {
        FlDetectorFindings *detector = (crowded ? order : detectors)->pdata[i];
        if (!crowded || i < BEST_DETECTORS || is_baseline(detector->name))
            g_ptr_array_add(chosen, detector);
    }
    if (crowded)
        chart->selection = fl_chart_text(
            chart, "only the best %d of %u detectors by AUC%s; the CSV files hold all",
            BEST_DETECTORS, detectors->len,
            chosen->len > BEST_DETECTORS ? ", and the baselines" : "");
    return chosen;
}

void
fl_compose_comparison(FlChart *chart, G_GNUC_UNUSED const FlFindings *findings,
                      const FlPointFindings *point)
{
    static const struct {
        const char *label;
        FlFound found;
    } panels[] = {
        {"precision", FL_FOUND_PRECISION}, {"recall", FL_FOUND_RECALL}, {"F0.5", FL_FOUND_F05}};
    chart->title = "Precision, recall and F0.5 per drive, at each detector's threshold";
    chart->caption =
        "in order of F0.5; lines are 95% intervals; false alarms are healthy drives ever flagged";
    chart->has_bars = true;
    chart->x.label = "false alarms";
    chart->n_panels = G_N_ELEMENTS(panels);
    for (size_t panel = 0; panel < chart->n_panels; panel++)
        chart->y[panel].label = panels[panel].label;
    g_autoptr(GPtrArray) order = ranked(point->detectors, FL_FOUND_F05);
    for (guint i = 0; i < order->len; i++) {
        const FlDetectorFindings *detector = order->pdata[i];
        const double rate = detector->metrics[FL_FOUND_FALSE_ALARM_RATE].value;
        FlChartEntry *entry = fl_chart_add_entry(chart, detector->name);
        entry->remark = isnan(rate) ? NULL : fl_chart_text(chart, "%.2f%%", rate);
        for (size_t panel = 0; panel < chart->n_panels; panel++)
            entry->bars[panel] = detector->metrics[panels[panel].found];
    }
}

static void
add_losses(FlChart *chart, const char *name, const FlPartFindings *part)
{
    FlChartEntry *entry = fl_chart_add_entry(chart, name);
    entry->remark = *part->name ? part->name : NULL;
    for (size_t panel = 0; panel < FL_N_LOSSES; panel++) {
        const GArray *losses = part->losses[panel];
        if (losses->len == 0)
            continue;
        g_array_append_vals(entry->lines[panel], losses->data, losses->len);
        entry->markers[panel] = g_array_index(losses, FlVertex, losses->len - 1);
        chart->n_panels = MAX(chart->n_panels, panel + 1);
    }
}

void
fl_compose_loss(FlChart *chart, G_GNUC_UNUSED const FlFindings *findings,
                const FlPointFindings *point)
{
    chart->title = "Loss during training";
    chart->caption = "each part has a loss of its own, so heights do not rank detectors";
    chart->when_empty = "no loss above 0 was recorded";
    chart->x = (FlAxis){"epoch", FL_AXIS_COUNT};
    chart->y[FL_LOSS_TRAINING] = (FlAxis){"training loss", FL_AXIS_LOGARITHMIC};
    chart->y[FL_LOSS_HELD_OUT] = (FlAxis){"held-out loss", FL_AXIS_LOGARITHMIC};
    g_autoptr(GPtrArray) order = ranked(point->detectors, FL_FOUND_AUC);
    guint n_parts = 0;
    for (guint i = 0; i < order->len; i++) {
        const FlDetectorFindings *detector = order->pdata[i];
        for (guint j = 0; j < detector->parts->len; j++)
            if (n_parts++ < MOST_LOSS_CURVES)
                add_losses(chart, detector->name, detector->parts->pdata[j]);
    }
    if (n_parts > MOST_LOSS_CURVES)
        chart->selection = fl_chart_text(
            chart, "only %d of %u parts, of the best detectors by AUC; training.csv holds all",
            MOST_LOSS_CURVES, n_parts);
}
