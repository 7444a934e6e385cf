#include "sim/recorded/cleaning.h"

#include <math.h>
#include <string.h>

#include "sim/recorded/counter.h"
#include "sim/recorded/decoding.h"

#define NO_DAY INT64_MAX

enum {
    MOST_TICKET_DELAY_DAYS = 90,
};

typedef struct {
    const FlLedger *ledger;
    const FlDriveLog *log;
    FlTally *tally;
    FlLogEntry *entries;
    size_t n_entries;
    FlTime failure_day; /* the first, or NO_DAY */
    size_t n_failures;  /* with a date or without */
    /* Once the entries are merged: */
    size_t n_days;
    FlTime *days;
    double *rows;
} Cleaning;

static void
find_failure(Cleaning *cleaning)
{
    cleaning->failure_day = NO_DAY;
    for (size_t i = 0; i < cleaning->n_entries; i++) {
        if (!cleaning->entries[i].failed)
            continue;
        cleaning->n_failures++;
        const FlTime day = fl_calendar_day(cleaning->entries[i].time);
        if (!fl_calendar_is_wild(&cleaning->ledger->calendar, day))
            cleaning->failure_day = MIN(cleaning->failure_day, day);
    }
    if (cleaning->n_failures)
        cleaning->tally->counts[FL_TALLY_REPEATED_FAILURE] += cleaning->n_failures - 1;
}

/* Leaves the entries that are records of a day of the drive's life. */
static void
drop_entries(Cleaning *cleaning)
{
    size_t *counts = cleaning->tally->counts;
    size_t n_kept = 0;
    for (size_t i = 0; i < cleaning->n_entries; i++) {
        const FlLogEntry *entry = &cleaning->entries[i];
        const FlTime day = fl_calendar_day(entry->time);
        if (entry->is_ticket)
            continue;
        if (entry->time == FL_NO_TIME)
            counts[FL_TALLY_NO_TIME]++;
        else if (fl_calendar_is_wild(&cleaning->ledger->calendar, day))
            counts[FL_TALLY_WILD_DATE]++;
        else if (day > cleaning->failure_day)
            counts[FL_TALLY_AFTER_FAILURE]++;
        else
            cleaning->entries[n_kept++] = *entry;
    }
    cleaning->n_entries = n_kept;
}

static void
decode_entries(const Cleaning *cleaning)
{
    const FlDriveLog *log = cleaning->log;
    const bool is_seagate_disk = log->model && log->model->is_seagate_disk;
    for (size_t column = 0; column < log->width; column++) {
        if (!fl_raw_attribute(log->keys[column]))
            continue;
        const FlRawField *field = fl_raw_field(log->keys[column], is_seagate_disk);
        for (size_t i = 0; field && i < cleaning->n_entries; i++) {
            double *value = &cleaning->entries[i].row[column];
            if (!cleaning->entries[i].is_decoded)
                *value = fl_raw_decode(field, *value, cleaning->tally);
        }
    }
}

/* Of two values with the same time, the one that looks later: raw ones grow, normalised ones fall.
 */
static double
worse(FlKey key, double a, double b)
{
    return key < FL_FIRST_NAMED_KEY && key % 2 == 0 ? fmin(a, b) : fmax(a, b);
}

/* Gives each column its latest known value among the `count` entries of one day. */
static void
merge_day(const FlDriveLog *log, const FlLogEntry *entries, size_t count, double *row)
{
    memcpy(row, entries[count - 1].row, log->width * sizeof *row);
    for (size_t column = 0; count > 1 && column < log->width; column++) {
        for (size_t i = count - 1; i > 0; i--) {
            if (!isnan(row[column]) && entries[i - 1].time != entries[i].time)
                break;
            row[column] = worse(log->keys[column], row[column], entries[i - 1].row[column]);
        }
    }
}

static void
merge_days(Cleaning *cleaning)
{
    const size_t width = cleaning->log->width;
    const FlLogEntry *entries = cleaning->entries;
    cleaning->days = g_new(FlTime, cleaning->n_entries);
    cleaning->rows = g_new(double, MAX(1, cleaning->n_entries * width));
    for (size_t first = 0, end = 0; first < cleaning->n_entries; first = end) {
        const FlTime day = fl_calendar_day(entries[first].time);
        while (end < cleaning->n_entries && fl_calendar_day(entries[end].time) == day)
            end++;
        merge_day(cleaning->log, entries + first, end - first,
                  cleaning->rows + cleaning->n_days * width);
        cleaning->days[cleaning->n_days++] = day;
    }
    cleaning->tally->counts[FL_TALLY_SAME_DAY] += cleaning->n_entries - cleaning->n_days;
}

/* Most columns do, and need no mending whatever they count. */
static bool
only_rises(const double *values, size_t count, size_t stride)
{
    double last = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i * stride];
        if (value < last || signbit(value))
            return false;
        last = value > last ? value : last;
    }
    return true;
}

static void
continue_counters(const Cleaning *cleaning)
{
    const FlDriveLog *log = cleaning->log;
    for (size_t column = 0; column < log->width; column++) {
        if (only_rises(cleaning->rows + column, cleaning->n_days, log->width))
            continue;
        const FlKey key = log->keys[column];
        const char *name = key < FL_FIRST_NAMED_KEY
                               ? NULL
                               : cleaning->ledger->key_names->pdata[key - FL_FIRST_NAMED_KEY];
        if (fl_is_counter(key, name))
            fl_counter_continue(cleaning->rows + column, cleaning->n_days, log->width,
                                cleaning->tally);
    }
}

static FlArchivedDrive
settle_fate(const Cleaning *cleaning)
{
    size_t *counts = cleaning->tally->counts;
    FlArchivedDrive drive = {.first_day = fl_calendar_day(cleaning->entries[0].time),
                             .last_day =
                                 fl_calendar_day(cleaning->entries[cleaning->n_entries - 1].time),
                             .failed = cleaning->n_failures > 0};
    if (!drive.failed) {
        drive.censored = drive.last_day < cleaning->ledger->calendar.leaving_day;
    } else if (cleaning->failure_day == NO_DAY) {
        counts[FL_TALLY_UNDATED_FAILURE]++;
    } else if (cleaning->failure_day - drive.last_day > MOST_TICKET_DELAY_DAYS) {
        counts[FL_TALLY_DISTANT_TICKET]++;
        drive.failed = false;
        drive.censored = true;
    } else {
        counts[FL_TALLY_LATE_TICKET] += cleaning->failure_day > drive.last_day;
        drive.last_day = cleaning->failure_day;
    }
    return drive;
}

static void
pack_days(const Cleaning *cleaning, FlCleanDrive *clean, size_t *coverage)
{
    const FlDriveLog *log = cleaning->log;
    const size_t width = log->width;
    const FlKey *keys = log->keys;
    fl_fill_missing(log->last_row, width);
    FlTime last_day = clean->drive.first_day;
    for (size_t i = 0; i < cleaning->n_days; i++) {
        const double *row = cleaning->rows + i * width;
        size_t n_known = 0;
        for (size_t column = 0; column < width; column++) {
            if (!isnan(row[column])) {
                coverage[keys[column]]++;
                n_known++;
            }
        }
        if (!n_known)
            continue;
        fl_pack_integer(&clean->packed, cleaning->days[i] - last_day);
        fl_pack_row(&clean->packed, log->last_row, row, width);
        last_day = cleaning->days[i];
        clean->drive.n_records++;
    }
}

bool
fl_clean_drive(const FlLedger *ledger, FlDriveLog *log, FlCleanDrive *clean, FlTally *tally,
               size_t *coverage)
{
    g_autofree FlLogEntry *entries = fl_drive_log_unpack(log);
    Cleaning cleaning = {.ledger = ledger,
                         .log = log,
                         .tally = tally,
                         .entries = entries,
                         .n_entries = log->n_entries};
    find_failure(&cleaning);
    drop_entries(&cleaning);
    if (!cleaning.n_entries) {
        tally->counts[FL_TALLY_LONE_FAILURE] += cleaning.n_failures > 0;
        return false;
    }
    decode_entries(&cleaning);
    merge_days(&cleaning);
    continue_counters(&cleaning);

    clean->drive = settle_fate(&cleaning);
    clean->packed.size = 0;
    pack_days(&cleaning, clean, coverage);
    tally->counts[FL_TALLY_EMPTY_DRIVE] += clean->drive.n_records == 0;
    tally->counts[FL_TALLY_RENAMED_DRIVE] += log->is_renamed;
    g_free(cleaning.days);
    g_free(cleaning.rows);
    return true;
}
