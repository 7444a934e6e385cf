#include "eval/tally_private.h"

#include <float.h>
#include <math.h>

#include "core/random.h"

#define LEFT_OUT UINT32_MAX

enum {
    MOST_HEALTHY_ROWS = 100000
};

FlTally *
fl_tally_new(const FlProtocol *protocol, const FlSchema *schema)
{
    FlTally *tally = g_new(FlTally, 1);
    *tally = (FlTally){
        .protocol = *protocol,
        .schema = schema,
        .strata = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .faults = g_array_new(FALSE, FALSE, sizeof(FlFault)),
        .records = g_array_new(FALSE, FALSE, sizeof(FlRecord)),
        .stretches = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .faulty_rows = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .healthy_rows = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .highest_lot = UINT32_MAX,
        .ids = g_string_chunk_new(1024),
    };
    return tally;
}

void
fl_tally_free(FlTally *tally)
{
    if (!tally)
        return;
    g_array_unref(tally->strata);
    g_array_unref(tally->faults);
    g_array_unref(tally->records);
    g_array_unref(tally->stretches);
    g_array_unref(tally->faulty_rows);
    g_array_unref(tally->healthy_rows);
    g_string_chunk_free(tally->ids);
    g_free(tally);
}

/* Drops the rows above `highest_lot`, and halves it until the rest fit. */
static void
thin_healthy_rows(FlTally *tally, uint32_t highest_lot)
{
    GArray *rows = tally->healthy_rows;
    while (highest_lot < tally->highest_lot || rows->len > MOST_HEALTHY_ROWS) {
        tally->highest_lot = MIN(highest_lot, tally->highest_lot / 2);
        guint kept = 0;
        for (guint i = 0; i < rows->len; i++)
            if (g_array_index(rows, FlScored, i).lot <= tally->highest_lot)
                g_array_index(rows, FlScored, kept++) = g_array_index(rows, FlScored, i);
        g_array_set_size(rows, kept);
    }
}

/* Of tied sites the first wins, whatever the truth is. */
static FlRecord
peak_of_row(const FlTally *tally, const FlSeries *series, const double *scores, size_t row)
{
    const size_t n_sites = tally->schema->n_sites;
    FlRecord peak = {-INFINITY, fl_series_time(series, row), FL_NO_SITE};
    for (size_t site = 0; site < n_sites; site++) {
        if (scores[row * n_sites + site] > peak.score) {
            peak.score = scores[row * n_sites + site];
            peak.site = site;
        }
    }
    /* So that there is a threshold above every score. */
    peak.score = MIN(peak.score, DBL_MAX);
    return peak;
}

static void
add_fault(FlTally *tally, const FlEpisode *episode, size_t index, const double *scores)
{
    const FlSeries *series = &episode->example.series;
    const FlTicket *ticket = &episode->example.tickets[index];
    FlFault fault = {
        .id = g_string_chunk_insert(tally->ids, episode->id),
        .site = ticket->site,
        .truth = episode->truths[index],
        .score = -INFINITY,
        .first_record = tally->records->len,
    };
    const FlRows rows =
        fl_series_rows_within(series, fl_task_stretch(&tally->protocol.task, ticket));
    for (size_t row = rows.first; row < rows.end; row++) {
        const FlRecord peak = peak_of_row(tally, series, scores, row);
        const FlScored scored = {.score = peak.score};
        g_array_append_val(tally->faulty_rows, scored);
        if (peak.score > fault.score) {
            fault.score = peak.score;
            fault.n_records++;
            g_array_append_val(tally->records, peak);
        }
    }
    g_array_append_val(tally->faults, fault);
}

static void
add_healthy(FlTally *tally, const FlEpisode *episode, const double *scores)
{
    const FlSeries *series = &episode->example.series;
    const FlTime length = tally->protocol.task.deadline;
    const FlTime begin = fl_series_time(series, series->n_context_rows) - series->period;
    const FlTime end = fl_series_time(series, series->n_rows) - series->period;
    /* Lots depend on the episode alone, so every detector is judged on the same rows. */
    FlRandom lots = {fl_seed_derive(0, episode->id, 0)};
    for (FlTime after = begin; after + length <= end; after += length) {
        const FlRows rows = fl_series_rows_within(series, (FlStretch){after, after + length});
        FlScored stretch = {.score = -INFINITY};
        for (size_t row = rows.first; row < rows.end; row++) {
            const FlScored scored = {.score = peak_of_row(tally, series, scores, row).score,
                                     .lot = (uint32_t)fl_random_next(&lots)};
            stretch.score = MAX(stretch.score, scored.score);
            if (scored.lot <= tally->highest_lot)
                g_array_append_val(tally->healthy_rows, scored);
        }
        g_array_append_val(tally->stretches, stretch);
        thin_healthy_rows(tally, tally->highest_lot);
    }
}

void
fl_tally_add_episode(FlTally *group, const FlEpisode *episode, const double *scores)
{
    g_assert(group->strata->len == 0);
    if (episode->example.n_tickets == 0)
        add_healthy(group, episode, scores);
    for (size_t i = 0; i < episode->example.n_tickets; i++)
        add_fault(group, episode, i, scores);
}

void
fl_tally_add_onset(FlTally *group, const FlEpisode *episode, FlTime inferred)
{
    g_assert(group->faults->len > 0);
    FlFault *fault = &g_array_index(group->faults, FlFault, group->faults->len - 1);
    g_assert(g_str_equal(fault->id, episode->id));
    fault->onset_was_asked = true;
    fault->inferred_onset = inferred;
}

size_t
fl_tally_count_failures(const FlTally *tally)
{
    return tally->faults->len;
}

size_t
fl_tally_count_healthy(const FlTally *tally)
{
    return tally->stretches->len;
}

static void
copy_scored(GArray *to, const GArray *from, const uint32_t *new_groups, uint32_t highest_lot)
{
    for (guint i = 0; i < from->len; i++) {
        FlScored scored = g_array_index(from, FlScored, i);
        scored.group = new_groups[scored.group];
        if (scored.group != LEFT_OUT && scored.lot <= highest_lot)
            g_array_append_val(to, scored);
    }
}

/* `new_groups` gives each group of `from` its number in `to`, or LEFT_OUT. */
static void
copy_groups(FlTally *to, const FlTally *from, const uint32_t *new_groups)
{
    for (guint i = 0; i < from->faults->len; i++) {
        FlFault fault = g_array_index(from->faults, FlFault, i);
        fault.group = new_groups[fault.group];
        if (fault.group == LEFT_OUT)
            continue;
        const size_t first_record = to->records->len;
        for (size_t j = 0; j < fault.n_records; j++)
            g_array_append_val(to->records,
                               g_array_index(from->records, FlRecord, fault.first_record + j));
        fault.first_record = first_record;
        fault.id = g_string_chunk_insert(to->ids, fault.id);
        g_array_append_val(to->faults, fault);
    }
    copy_scored(to->stretches, from->stretches, new_groups, UINT32_MAX);
    copy_scored(to->faulty_rows, from->faulty_rows, new_groups, UINT32_MAX);
    copy_scored(to->healthy_rows, from->healthy_rows, new_groups, to->highest_lot);
    thin_healthy_rows(to, from->highest_lot);
}

void
fl_tally_append(FlTally *split, const FlTally *group, size_t stratum)
{
    g_assert(group->strata->len == 0);
    const uint32_t number = split->strata->len;
    g_array_append_val(split->strata, stratum);
    copy_groups(split, group, &number);
}

FlTally *
fl_tally_select(const FlTally *split, size_t stratum)
{
    FlTally *part = fl_tally_new(&split->protocol, split->schema);
    g_autofree uint32_t *new_groups = g_new(uint32_t, split->strata->len);
    for (guint group = 0; group < split->strata->len; group++) {
        const bool wanted = g_array_index(split->strata, size_t, group) == stratum;
        new_groups[group] = wanted ? part->strata->len : LEFT_OUT;
        if (wanted)
            g_array_append_val(part->strata, stratum);
    }
    copy_groups(part, split, new_groups);
    return part;
}
