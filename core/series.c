#include "core/series.h"

FlStretch
fl_task_stretch(const FlTask *task, const FlTicket *ticket)
{
    if (task->kind == FL_TASK_DETECT)
        return (FlStretch){ticket->time, ticket->time + task->deadline};
    return (FlStretch){task->whole_history ? INT64_MIN : ticket->time - task->horizon,
                       ticket->time};
}

FlRows
fl_task_healthy_rows(const FlTask *task, const FlExample *example)
{
    const FlSeries *series = &example->series;
    const FlTime last = fl_series_time(series, series->n_rows) - series->period;
    const FlTime until = example->censored ? last - task->horizon : last;
    return fl_series_rows_within(series,
                                 (FlStretch){INT64_MIN, example->n_tickets ? INT64_MIN : until});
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
