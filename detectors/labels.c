/* The label policies that follow from the task alone. */
#include "detectors/sampler.h"

void
fl_label_healthy(FlSampler *sampler, G_GNUC_UNUSED void *data)
{
    fl_sampler_offer(sampler, fl_task_healthy_rows(sampler->task, sampler->example), NULL, 0);
}

/* The row at which the tickets that are in force next change, after `row`. */
static size_t
next_change(const FlRows *stretches, size_t n_tickets, size_t row, size_t n_rows)
{
    size_t next = n_rows;
    for (size_t i = 0; i < n_tickets; i++) {
        const size_t edge = stretches[i].first > row ? stretches[i].first : stretches[i].end;
        if (edge > row)
            next = MIN(next, edge);
    }
    return next;
}

/* Rows of a faulty episode that lie outside every ticket's stretch are neither healthy nor due for
 * an alarm, and are left out. */
void
fl_label_by_task(FlSampler *sampler, void *data)
{
    fl_label_healthy(sampler, data);
    const FlExample *example = sampler->example;
    const FlSeries *series = &example->series;
    const size_t n_tickets = example->n_tickets;
    g_autofree FlRows *stretches = g_new(FlRows, n_tickets);
    g_autofree size_t *faulty = g_new(size_t, n_tickets);
    for (size_t i = 0; i < n_tickets; i++)
        stretches[i] =
            fl_series_rows_within(series, fl_task_stretch(sampler->task, &example->tickets[i]));

    for (FlRows rows = {0, 0}; rows.first < series->n_rows; rows.first = rows.end) {
        rows.end = next_change(stretches, n_tickets, rows.first, series->n_rows);
        size_t n_faulty = 0;
        for (size_t i = 0; i < n_tickets; i++) {
            if (stretches[i].first <= rows.first && rows.first < stretches[i].end)
                faulty[n_faulty++] = example->tickets[i].site;
        }
        if (n_faulty > 0)
            fl_sampler_offer(sampler, rows, faulty, n_faulty);
    }
}
