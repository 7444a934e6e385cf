#include "eval/tally_private.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    MOST_HEALTHY_ROWS = 100000,
    MOST_HIGH_ROWS = 50000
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
        .healthy = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .faulty_rows = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .healthy_rows = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .highest_lot = UINT32_MAX,
        .ids = g_string_chunk_new(1024),
        .drives = g_array_new(FALSE, FALSE, sizeof(FlDrive)),
        .high_rows = g_array_new(FALSE, FALSE, sizeof(FlScored)),
        .high_score = -HUGE_VAL,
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
    g_array_unref(tally->healthy);
    g_array_unref(tally->faulty_rows);
    g_array_unref(tally->healthy_rows);
    g_string_chunk_free(tally->ids);
    g_array_unref(tally->drives);
    g_array_unref(tally->high_rows);
    fl_stretches_free(tally->stretches);
    g_free(tally);
}

size_t
fl_tally_count_failures(const FlTally *tally)
{
    return tally->faults->len;
}

size_t
fl_tally_count_healthy(const FlTally *tally)
{
    return tally->healthy->len;
}

void
fl_tally_thin_rows(FlTally *tally, uint32_t highest_lot)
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

double
fl_scored_select(const GArray *items, size_t rank)
{
    g_autofree double *scores = g_new(double, items->len);
    for (guint i = 0; i < items->len; i++)
        scores[i] = g_array_index(items, FlScored, i).score;
    return gsl_stats_select(scores, 1, items->len, items->len - 1 - rank);
}

static void
halve_high_rows(FlTally *tally)
{
    GArray *rows = tally->high_rows;
    tally->high_score = fl_scored_select(rows, MOST_HIGH_ROWS / 2);
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++)
        if (g_array_index(rows, FlScored, i).score > tally->high_score)
            g_array_index(rows, FlScored, kept++) = g_array_index(rows, FlScored, i);
    g_array_set_size(rows, kept);
}

static void
copy_scored(GArray *to, const GArray *from, const uint32_t *new_groups, uint32_t highest_lot)
{
    for (guint i = 0; i < from->len; i++) {
        FlScored scored = g_array_index(from, FlScored, i);
        scored.group = new_groups[scored.group];
        if (scored.group != FL_LEFT_OUT && scored.lot <= highest_lot)
            g_array_append_val(to, scored);
    }
}

static FlRecords
copy_records(FlTally *to, const FlTally *from, FlRecords records)
{
    const FlRecords copy = {to->records->len, records.count};
    for (size_t i = 0; i < records.count; i++)
        g_array_append_val(to->records, g_array_index(from->records, FlRecord, records.first + i));
    return copy;
}

/* `new_groups` gives each group of `from` its number in `to`, or FL_LEFT_OUT. */
static void
copy_groups(FlTally *to, const FlTally *from, const uint32_t *new_groups)
{
    for (guint i = 0; i < from->faults->len; i++) {
        FlFault fault = g_array_index(from->faults, FlFault, i);
        fault.group = new_groups[fault.group];
        if (fault.group == FL_LEFT_OUT)
            continue;
        fault.stretch = copy_records(to, from, fault.stretch);
        fault.since_onset = copy_records(to, from, fault.since_onset);
        fault.id = g_string_chunk_insert(to->ids, fault.id);
        g_array_append_val(to->faults, fault);
    }
    for (guint i = 0; i < from->drives->len; i++) {
        FlDrive drive = g_array_index(from->drives, FlDrive, i);
        drive.group = new_groups[drive.group];
        if (drive.group != FL_LEFT_OUT)
            g_array_append_val(to->drives, drive);
    }
    copy_scored(to->healthy, from->healthy, new_groups, UINT32_MAX);
    copy_scored(to->faulty_rows, from->faulty_rows, new_groups, UINT32_MAX);
    copy_scored(to->high_rows, from->high_rows, new_groups, UINT32_MAX);
    copy_scored(to->healthy_rows, from->healthy_rows, new_groups, to->highest_lot);
    fl_tally_thin_rows(to, from->highest_lot);
}

/* Only the split knows how little it still takes, so a group leaves the sampling to it. */
static void
sample_drives(FlTally *split, const FlTally *group, uint32_t number)
{
    const FlScored *rows = (const void *)group->healthy_rows->data;
    for (guint i = 0; i < group->healthy_rows->len; i++)
        if (rows[i].score > split->high_score)
            g_array_append_vals(split->high_rows, &(FlScored){rows[i].score, number, 0}, 1);
    if (split->high_rows->len > MOST_HIGH_ROWS)
        halve_high_rows(split);

    const FlTask *task = &split->protocol.task;
    if (!split->stretches)
        split->stretches = fl_stretches_new(
            task->whole_history ? SIZE_MAX : (size_t)(task->horizon / split->schema->period));
    size_t first = 0;
    for (guint i = 0; i < group->drives->len; i++) {
        const size_t count = g_array_index(group->drives, FlDrive, i).n_healthy_rows;
        if (count > 0)
            fl_stretches_add(split->stretches, rows + first, count, number);
        first += count;
    }
}

void
fl_tally_append(FlTally *split, const FlTally *group, size_t stratum)
{
    g_assert(group->strata->len == 0);
    const uint32_t number = split->strata->len;
    g_array_append_val(split->strata, stratum);
    copy_groups(split, group, &number);
    if (fl_protocol_warns(&split->protocol))
        sample_drives(split, group, number);
}

FlTally *
fl_tally_select(const FlTally *split, size_t stratum)
{
    FlTally *part = fl_tally_new(&split->protocol, split->schema);
    g_autofree uint32_t *new_groups = g_new(uint32_t, split->strata->len);
    for (guint group = 0; group < split->strata->len; group++) {
        const bool wanted = g_array_index(split->strata, size_t, group) == stratum;
        new_groups[group] = wanted ? part->strata->len : FL_LEFT_OUT;
        if (wanted)
            g_array_append_val(part->strata, stratum);
    }
    copy_groups(part, split, new_groups);
    part->high_score = split->high_score;
    if (split->stretches)
        part->stretches = fl_stretches_select(split->stretches, new_groups);
    return part;
}
