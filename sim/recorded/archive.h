/* Real drives, read from files, cleaned, and kept packed. It is immutable once made. */
#ifndef FL_SIM_RECORDED_ARCHIVE_H
#define FL_SIM_RECORDED_ARCHIVE_H

#include "core/options.h"
#include "core/parallel.h"
#include "core/series.h"
#include "sim/recorded/reading.h"

typedef struct FlArchive FlArchive;

/* Which files to read and how: `files`, `labels`, `models`, column names, the order of dates. */
extern const FlOption fl_archive_options[];

/* Fails, naming the cause, if the files hold no usable record, or if no ticket matches a drive. */
FlArchive *
fl_archive_read(const FlOptions *options, const FlRunner *runner, GError **error);

void
fl_archive_free(FlArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlArchive, fl_archive_free)

/* As fl_smart_schema, with the channels that have any value; other channels follow by name. */
const FlSchema *
fl_archive_schema(const FlArchive *archive);

typedef struct {
    const char *id, *model;
    FlTime first_day, last_day; /* since 1970-01-01 */
    size_t n_records;           /* days with a value */
    bool failed, censored;
} FlArchivedDrive;

/* Drives are in the order of their ids. */
size_t
fl_archive_count(const FlArchive *archive);

const FlArchivedDrive *
fl_archive_drive(const FlArchive *archive, size_t index);

/* A drive's rows, from its first day to its last. Free them with g_free. Safe on any thread. */
double *
fl_archive_expand(const FlArchive *archive, size_t index);

FlKey
fl_archive_key(const FlArchive *archive, size_t channel);

/* The number of records, of all drives, in which a channel is known. */
size_t
fl_archive_coverage(const FlArchive *archive, size_t channel);

typedef struct {
    const char *what; /* reads on from the count */
    size_t count;
} FlCleaningCount;

/* FlCleaningCount for everything that was dropped or changed, in a fixed order. */
const GArray *
fl_archive_cleaning(const FlArchive *archive);

/* The paths that were read, NULL-terminated. */
const char *const *
fl_archive_files(const FlArchive *archive);

#endif
