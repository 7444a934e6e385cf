#include "study/summary.h"

static void
free_row(void *data)
{
    FlSummaryRow *row = data;
    g_free(row->point);
    g_free(row->stratum);
    g_free(row->detector);
    g_array_unref(row->metrics);
    g_free(row);
}

FlSummary *
fl_summary_new(void)
{
    FlSummary *summary = g_new(FlSummary, 1);
    *summary = (FlSummary){FL_TASK_DETECT, g_ptr_array_new_with_free_func(free_row),
                           g_ptr_array_new_with_free_func(g_free)};
    return summary;
}

void
fl_summary_free(FlSummary *summary)
{
    if (!summary)
        return;
    g_ptr_array_unref(summary->rows);
    g_ptr_array_unref(summary->notes);
    g_free(summary);
}

void
fl_summary_add(FlSummary *summary, const char *point, const char *stratum, const char *detector,
               GArray *metrics)
{
    FlSummaryRow *row = g_new(FlSummaryRow, 1);
    *row = (FlSummaryRow){g_strdup(point), g_strdup(stratum), g_strdup(detector),
                          g_array_ref(metrics)};
    g_ptr_array_add(summary->rows, row);
}

void
fl_summary_note(FlSummary *summary, char *note)
{
    if (note && *g_strchomp(note) &&
        !g_ptr_array_find_with_equal_func(summary->notes, note, g_str_equal, NULL))
        g_ptr_array_add(summary->notes, note);
    else
        g_free(note);
}

const FlMetric *
fl_summary_metric(const FlSummaryRow *row, const char *name)
{
    for (guint i = 0; i < row->metrics->len; i++)
        if (g_str_equal(g_array_index(row->metrics, FlMetric, i).name, name))
            return &g_array_index(row->metrics, FlMetric, i);
    return NULL;
}
