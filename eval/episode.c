/* Reduces the scores of one episode to what a tally keeps. */
#include <float.h>
#include <math.h>

#include "core/random.h"
#include "eval/tally_private.h"

typedef struct {
    FlTally *tally;
    const FlEpisode *episode;
    const FlSeries *series;
    const double *scores;
} Scan;

/* Not a row of another split, nor one in which everything is missing. */
static bool
is_judged(const FlSeries *series, size_t row)
{
    if (fl_series_is_foreign(series, row))
        return false;
    for (size_t channel = 0; channel < series->n_channels; channel++)
        if (!isnan(fl_series_row(series, row)[channel]))
            return true;
    return series->n_channels == 0;
}

/* Of tied sites the first wins, whatever the truth is. */
static FlRecord
peak_of_row(const Scan *scan, size_t row)
{
    const size_t n_sites = scan->tally->schema->n_sites;
    FlRecord peak = {-INFINITY, fl_series_time(scan->series, row), FL_NO_SITE};
    for (size_t site = 0; site < n_sites; site++) {
        if (scan->scores[row * n_sites + site] > peak.score) {
            peak.score = scan->scores[row * n_sites + site];
            peak.site = site;
        }
    }
    /* So that there is a threshold above every score. */
    peak.score = MIN(peak.score, DBL_MAX);
    return peak;
}

/* Returns the highest score of the judged `rows`, and appends them to `kept` unless that is NULL.
 * They draw their lots from `lots`, if given. */
static double
scan_rows(const Scan *scan, FlRows rows, GArray *kept, FlRandom *lots)
{
    guint count = kept ? kept->len : 0;
    if (kept && rows.end > rows.first)
        g_array_set_size(kept, count + (guint)(rows.end - rows.first));
    double highest = -HUGE_VAL;
    for (size_t row = rows.first; row < rows.end; row++) {
        if (!is_judged(scan->series, row))
            continue;
        const FlScored scored = {.score = peak_of_row(scan, row).score,
                                 .lot = lots ? (uint32_t)fl_random_next(lots) : 0};
        highest = MAX(highest, scored.score);
        if (kept && scored.lot <= scan->tally->highest_lot)
            g_array_index(kept, FlScored, count++) = scored;
    }
    if (kept)
        g_array_set_size(kept, count);
    return highest;
}

static FlRecords
add_records(const Scan *scan, FlRows rows)
{
    FlRecords records = {scan->tally->records->len, 0};
    double highest = -HUGE_VAL;
    for (size_t row = rows.first; row < rows.end; row++) {
        const FlRecord peak = peak_of_row(scan, row);
        if (peak.score > highest && is_judged(scan->series, row)) {
            highest = peak.score;
            records.count++;
            g_array_append_val(scan->tally->records, peak);
        }
    }
    return records;
}

/* Returns the highest score up to the end of the fault's stretch that has a bearing on it. */
static double
add_fault(const Scan *scan, size_t index)
{
    FlTally *tally = scan->tally;
    FlFault fault = {.id = g_string_chunk_insert(tally->ids, scan->episode->id),
                     .ticket = scan->episode->example.tickets[index],
                     .truth = scan->episode->truths[index],
                     .early_score = -HUGE_VAL};
    const FlStretch stretch = fl_task_stretch(&tally->protocol.task, &fault.ticket);
    const FlRows rows = fl_series_rows_within(scan->series, stretch);
    const size_t earlier_rows = tally->faulty_rows->len;
    fault.score = scan_rows(scan, rows, tally->faulty_rows, NULL);
    fault.n_rows = tally->faulty_rows->len - earlier_rows;
    fault.stretch = add_records(scan, rows);
    if (fl_protocol_warns(&tally->protocol)) {
        const FlStretch failing = {fault.truth.onset - 1, stretch.until};
        fault.early_score =
            scan_rows(scan, (FlRows){scan->series->n_context_rows, rows.first}, NULL, NULL);
        if (fault.truth.onset != FL_NO_ONSET)
            fault.since_onset = add_records(scan, fl_series_rows_within(scan->series, failing));
    }
    g_array_append_val(tally->faults, fault);
    return MAX(fault.score, fault.early_score);
}

/* Lots depend on the episode alone, so every detector is judged on the same rows. */
static FlRandom
lots_of(const Scan *scan)
{
    return (FlRandom){fl_seed_derive(0, scan->episode->id, 0)};
}

static void
add_healthy_run(const Scan *scan)
{
    FlTally *tally = scan->tally;
    const FlSeries *series = scan->series;
    const FlTime length = tally->protocol.task.deadline;
    const FlTime begin = fl_series_time(series, series->n_context_rows) - series->period;
    const FlTime end = fl_series_time(series, series->n_rows) - series->period;
    FlRandom lots = lots_of(scan);
    for (FlTime after = begin; after + length <= end; after += length) {
        const FlRows rows = fl_series_rows_within(series, (FlStretch){after, after + length});
        const FlScored stretch = {.score = scan_rows(scan, rows, tally->healthy_rows, &lots)};
        g_array_append_val(tally->healthy, stretch);
        fl_tally_thin_rows(tally, tally->highest_lot);
    }
}

/* A stretch that lies wholly in a gap could not alarm, and would only dilute the rate. */
static void
tile_host(const Scan *scan, FlRows rows)
{
    const size_t length = (size_t)(scan->tally->protocol.task.horizon / scan->series->period);
    for (size_t first = rows.first; first + length <= rows.end; first += length) {
        FlRows known = {first, first + length};
        while (known.first < known.end && !is_judged(scan->series, known.first))
            known.first++;
        const FlScored stretch = {.score = scan_rows(scan, known, NULL, NULL)};
        if (known.first < known.end)
            g_array_append_val(scan->tally->healthy, stretch);
    }
}

static void
add_healthy_life(const Scan *scan)
{
    FlTally *tally = scan->tally;
    const FlRows rows = fl_task_healthy_rows(&tally->protocol.task, &scan->episode->example);
    const guint earlier_rows = tally->healthy_rows->len;
    FlRandom lots = lots_of(scan);
    const FlScored highest = {.score = scan_rows(scan, rows, tally->healthy_rows, &lots)};
    FlDrive drive = {.n_healthy_rows = tally->healthy_rows->len - earlier_rows};
    drive.censored = drive.n_healthy_rows == 0;
    drive.unknown = !drive.censored && highest.score == -HUGE_VAL;
    g_array_append_val(tally->drives, drive);
    if (!fl_protocol_is_fleet(&tally->protocol))
        tile_host(scan, rows);
    else if (!drive.censored)
        g_array_append_val(tally->healthy, highest);
}

void
fl_tally_add_episode(FlTally *group, const FlEpisode *episode, const double *scores)
{
    g_assert(group->strata->len == 0);
    const Scan scan = {group, episode, &episode->example.series, scores};
    const bool warns = fl_protocol_warns(&group->protocol);
    if (episode->example.n_tickets == 0)
        (warns ? add_healthy_life : add_healthy_run)(&scan);
    for (size_t i = 0; i < episode->example.n_tickets; i++) {
        FlDrive drive = {.unknown = add_fault(&scan, i) == -HUGE_VAL};
        for (size_t row = scan.series->n_context_rows; row < scan.series->n_rows; row++)
            drive.n_failed_rows += is_judged(scan.series, row);
        if (warns)
            g_array_append_val(group->drives, drive);
    }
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
