#include "plots/chart.h"

#include <math.h>

static void
clear_entry(void *data)
{
    FlChartEntry *entry = data;
    for (size_t panel = 0; panel < FL_MOST_PANELS; panel++) {
        g_array_unref(entry->lines[panel]);
        g_array_unref(entry->spans[panel]);
    }
}

FlChart *
fl_chart_new(void)
{
    FlChart *chart = g_new0(FlChart, 1);
    chart->n_panels = 1;
    chart->entries = g_array_new(FALSE, FALSE, sizeof(FlChartEntry));
    g_array_set_clear_func(chart->entries, clear_entry);
    chart->ticks = g_ptr_array_new();
    chart->texts = g_string_chunk_new(256);
    return chart;
}

void
fl_chart_free(FlChart *chart)
{
    if (!chart)
        return;
    g_array_unref(chart->entries);
    g_ptr_array_unref(chart->ticks);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

const char *
fl_chart_text(FlChart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(chart->texts, text);
}

FlChartEntry *
fl_chart_add_entry(FlChart *chart, const char *name)
{
    FlChartEntry entry = {.name = name};
    for (size_t panel = 0; panel < FL_MOST_PANELS; panel++) {
        entry.lines[panel] = g_array_new(FALSE, FALSE, sizeof(FlVertex));
        entry.spans[panel] = g_array_new(FALSE, FALSE, sizeof(FlSpan));
        entry.markers[panel] = (FlVertex){NAN, NAN};
    }
    g_array_append_val(chart->entries, entry);
    return &g_array_index(chart->entries, FlChartEntry, chart->entries->len - 1);
}

void
fl_chart_add_vertex(GArray *line, double x, double y)
{
    const FlVertex vertex = {x, y};
    g_array_append_val(line, vertex);
}

void
fl_chart_add_span(GArray *spans, double x, double low, double high)
{
    const FlSpan span = {x, low, high};
    g_array_append_val(spans, span);
}
