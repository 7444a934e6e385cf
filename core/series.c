#include "core/series.h"

FlStretch
fl_task_stretch(const FlTask *task, const FlTicket *ticket)
{
    return (FlStretch){ticket->time, ticket->time + task->deadline};
}

static size_t
first_row_after(const FlSeries *series, FlTime time)
{
    const size_t row =
        time < series->start ? 0 : (size_t)((time - series->start) / series->period) + 1;
    return CLAMP(row, series->n_context_rows, series->n_rows);
}

FlRows
fl_series_rows_within(const FlSeries *series, FlStretch stretch)
{
    return (FlRows){first_row_after(series, stretch.after), first_row_after(series, stretch.until)};
}
