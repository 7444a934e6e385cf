#include "sim/recorded/log.h"

#include <string.h>

#include "core/date.h"

/* An entry is a header, its time unless that is a day after the last, and its row. The header
 * holds these flags and, above them, the number of columns that the entry adds. */
enum {
    FAILED = 1,
    IS_TICKET = 2,
    IS_DECODED = 4,
    HAS_TIME = 8,
    NEW_COLUMN = 16,
};

enum {
    CACHE_LINE_BYTES = 64,
};

FlDriveLog *
fl_drive_log_new(const char *id)
{
    const size_t size = strlen(id) + 1;
    FlDriveLog *log = g_malloc0(sizeof(FlDriveLog) + size);
    g_mutex_init(&log->lock);
    memcpy(log->id, id, size);
    return log;
}

void
fl_drive_log_free(FlDriveLog *log)
{
    if (!log)
        return;
    g_mutex_clear(&log->lock);
    g_free(log->packed.bytes);
    g_free(log->last_row);
    g_free(log);
}

/* Searches from `likely` on, since keys mostly come in the same order. `width` if it is absent. */
static size_t
find_column(const FlKey *keys, size_t width, FlKey key, size_t likely)
{
    for (size_t i = likely; i < width; i++) {
        if (keys[i] == key)
            return i;
    }
    for (size_t i = 0; i < likely; i++) {
        if (keys[i] == key)
            return i;
    }
    return width;
}

static void
widen(FlDriveLog *log, const FlKey *keys, size_t width)
{
    log->last_row = g_realloc(log->last_row, width * (sizeof(double) + sizeof(FlKey)));
    log->keys = memcpy(log->last_row + width, keys, width * sizeof *keys);
    fl_fill_missing(log->last_row + log->width, width - log->width);
    log->width = width;
}

/* Lays the values out in the log's columns, adding those that it lacks. */
static double *
arrange(FlDriveLog *log, const FlReading *reading)
{
    const size_t most_columns = log->width + reading->n_values;
    double *row = g_new(double, most_columns);
    g_autofree FlKey *keys = g_new(FlKey, most_columns);
    size_t width = log->width;
    for (size_t i = 0; i < width; i++)
        keys[i] = log->keys[i];
    fl_fill_missing(row, width);
    for (size_t i = 0, column = 0; i < reading->n_values; i++) {
        column = find_column(keys, width, reading->keys[i], column);
        if (column == width)
            keys[width++] = reading->keys[i];
        row[column++] = reading->values[i];
    }
    if (width > log->width)
        widen(log, keys, width);
    return row;
}

static bool
has_same_keys(const FlDriveLog *log, const FlReading *reading)
{
    return reading->n_values == log->width &&
           (!log->width || memcmp(reading->keys, log->keys, log->width * sizeof(FlKey)) == 0);
}

static int64_t
day_after(int64_t time)
{
    return (int64_t)((uint64_t)time + FL_SECONDS_PER_DAY);
}

static bool
has_rising_keys(const FlReading *reading)
{
    bool is_rising = true;
    for (size_t i = 1; i < reading->n_values; i++)
        is_rising &= reading->keys[i - 1] < reading->keys[i];
    return is_rising;
}

static void
pack_header(FlPacked *packed, int flags, size_t n_new_columns, int64_t last_time, int64_t time)
{
    const bool has_time = time != day_after(last_time);
    fl_pack_integer(packed, NEW_COLUMN * (int64_t)n_new_columns + (flags | HAS_TIME * has_time));
    if (has_time)
        fl_pack_integer(packed, (int64_t)((uint64_t)time - (uint64_t)last_time));
}

static void
pack_first_entry(FlDriveLog *log)
{
    g_autofree double *before = g_new(double, log->width);
    fl_fill_missing(before, log->width);
    pack_header(&log->packed, log->first_flags, log->width, 0, log->last_time);
    fl_pack_row(&log->packed, before, log->last_row, log->width);
}

void
fl_drive_log_add(FlDriveLog *log, const FlReading *reading)
{
    if (log->n_entries == 1)
        pack_first_entry(log);
    const size_t old_width = log->width;
    /* Keys that rise hold no repeat, so they can be the first columns without a search. */
    if (!log->width && reading->n_values && has_rising_keys(reading))
        widen(log, reading->keys, reading->n_values);
    g_autofree double *arranged = has_same_keys(log, reading) ? NULL : arrange(log, reading);
    const double *row = arranged ? arranged : reading->values;
    const int flags = FAILED * reading->failed + IS_TICKET * reading->is_ticket +
                      IS_DECODED * reading->is_decoded;
    if (log->n_entries) {
        pack_header(&log->packed, flags, log->width - old_width, log->last_time, reading->time);
        fl_pack_row(&log->packed, log->last_row, row, log->width);
    } else {
        log->first_flags = (uint8_t)flags;
        if (log->width)
            memcpy(log->last_row, row, log->width * sizeof *row);
    }
    log->last_time = reading->time;
    log->n_entries++;
    log->n_tickets += reading->is_ticket;
}

static void
prefetch(const void *memory, size_t size)
{
    for (size_t offset = 0; memory && offset < size; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)memory + offset);
}

void
fl_drive_log_prefetch(const FlDriveLog *log)
{
    if (!log->n_entries)
        return;
    prefetch(log->next, sizeof *log + CACHE_LINE_BYTES);
    prefetch(log->last_row, log->width * (sizeof(double) + sizeof(FlKey)) + CACHE_LINE_BYTES);
    if (log->packed.bytes)
        prefetch(log->packed.bytes + log->packed.size, (size_t)2 * CACHE_LINE_BYTES);
}

void
fl_drive_log_name(FlDriveLog *log, const FlDriveModel *model, int64_t time)
{
    log->is_renamed |= log->model && log->model != model;
    if (!log->model || time < log->model_time ||
        (time == log->model_time && fl_drive_model_compare(model, log->model) < 0)) {
        log->model = model;
        log->model_time = time;
    }
}

static int
compare_times(const void *a, const void *b)
{
    const int64_t first = ((const FlLogEntry *)a)->time;
    const int64_t second = ((const FlLogEntry *)b)->time;
    return (first > second) - (first < second);
}

static FlLogEntry
make_entry(int64_t time, int64_t flags, double *row)
{
    return (FlLogEntry){time, flags & FAILED, flags & IS_TICKET, flags & IS_DECODED, row};
}

FlLogEntry *
fl_drive_log_unpack(const FlDriveLog *log)
{
    const size_t row_size = log->width * sizeof(double);
    FlLogEntry *entries = g_malloc_n(log->n_entries, sizeof(FlLogEntry) + row_size);
    double *row = (double *)(entries + log->n_entries);
    if (log->n_entries == 1) {
        if (log->width)
            memcpy(row, log->last_row, row_size);
        *entries = make_entry(log->last_time, log->first_flags, row);
        return entries;
    }
    fl_fill_missing(row, log->width);
    const uint8_t *cursor = log->packed.bytes;
    size_t width = 0;
    int64_t time = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < log->n_entries; i++, row += log->width) {
        const int64_t header = fl_unpack_integer(&cursor);
        width += (size_t)(header / NEW_COLUMN);
        time = header & HAS_TIME ? (int64_t)((uint64_t)time + (uint64_t)fl_unpack_integer(&cursor))
                                 : day_after(time);
        if (i > 0) {
            memcpy(row, entries[i - 1].row, row_size);
            is_sorted &= entries[i - 1].time <= time;
        }
        fl_unpack_row(&cursor, row, width);
        entries[i] = make_entry(time, header, row);
    }
    if (!is_sorted)
        qsort(entries, log->n_entries, sizeof *entries, compare_times);
    return entries;
}
