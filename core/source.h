/* Input files as streams of bytes, whether plain, gzipped or inside a zip file. */
#ifndef FL_CORE_SOURCE_H
#define FL_CORE_SOURCE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    char *member;  /* within a zip file; else NULL */
    char *name;    /* for messages: "q1.zip:2013-04-10.csv" */
    bool is_named; /* by the user, and not just found in a folder, a glob or a zip file */
} FlSourceName;

/* Expands the NULL-terminated files, folders, globs and zip files into FlSourceName, sorted and
 * without repeats. One that matches nothing is an error. */
GPtrArray *
fl_source_list(const char *const *patterns, GError **error);

typedef struct FlSource FlSource;

FlSource *
fl_source_open(const FlSourceName *name, GError **error);

/* A file by itself, plain or gzipped. */
FlSource *
fl_source_open_path(const char *path, GError **error);

void
fl_source_free(FlSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSource, fl_source_free)

/* The same bytes from their start, or NULL if they cannot be read twice, as from a pipe. */
FlSource *
fl_source_reopen(const FlSource *source);

/* For messages. */
const char *
fl_source_name(const FlSource *source);

/* Fills `buffer` unless the stream ends, and returns the count; -1 if it is cut off or corrupt.
 * The stream holds no leading byte-order mark. */
gssize
fl_source_read(FlSource *source, char *buffer, size_t size, GError **error);

/* The first few kilobytes, NUL-terminated and without a byte-order mark. They stay unread. */
const char *
fl_source_peek(const FlSource *source);

#endif
