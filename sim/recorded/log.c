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
    g_free(log->keys);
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
    g_free(log->keys);
    log->keys = g_memdup2(keys, width * sizeof *keys);
    log->last_row = g_renew(double, log->last_row, width);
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

void
fl_drive_log_add(FlDriveLog *log, const FlReading *reading)
{
    const size_t old_width = log->width;
    g_autofree double *arranged = has_same_keys(log, reading) ? NULL : arrange(log, reading);
    const bool has_time = reading->time != day_after(log->last_time);
    const int flags = FAILED * reading->failed + IS_TICKET * reading->is_ticket +
                      IS_DECODED * reading->is_decoded + HAS_TIME * has_time;
    fl_pack_integer(&log->packed, NEW_COLUMN * (int64_t)(log->width - old_width) + flags);
    if (has_time)
        fl_pack_integer(&log->packed,
                        (int64_t)((uint64_t)reading->time - (uint64_t)log->last_time));
    fl_pack_row(&log->packed, log->last_row, arranged ? arranged : reading->values, log->width);
    log->last_time = reading->time;
    log->n_entries++;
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
    prefetch(log->keys, log->width * sizeof(FlKey));
    prefetch(log->last_row, log->width * sizeof(double) + CACHE_LINE_BYTES);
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

FlLogEntry *
fl_drive_log_unpack(const FlDriveLog *log)
{
    const size_t row_size = log->width * sizeof(double);
    FlLogEntry *entries = g_malloc_n(log->n_entries, sizeof(FlLogEntry) + row_size);
    double *row = (double *)(entries + log->n_entries);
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
        entries[i] =
            (FlLogEntry){time, header & FAILED, header & IS_TICKET, header & IS_DECODED, row};
    }
    if (!is_sorted)
        qsort(entries, log->n_entries, sizeof *entries, compare_times);
    return entries;
}
