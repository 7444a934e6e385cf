/* The one CSV reader. It streams, and converts only the cells that are asked for.
 *
 * It takes tables as people save them: with a byte-order mark; LF, CRLF or CR; commas, semicolons,
 * tabs or bars; titles, comments or a "sep=" line above the header; empty rows, comments and
 * repeats of the header below it; decimal commas and marks between thousands. Whatever is ambiguous
 * or damaged is an input error that names the file, the line and the cause. */
#ifndef FL_CORE_TABLE_H
#define FL_CORE_TABLE_H

#include <glib.h>
#include <stdint.h>

#include "core/date.h"
#include "core/source.h"

#define FL_NO_COLUMN SIZE_MAX
/* Within the message for a header that lacks a required name. */
#define FL_TABLE_NO_COLUMN_TEXT ": there is no column "

enum {
    FL_TABLE_MAX_ROW_BYTES = 1 << 20,
    FL_TABLE_MAX_COLUMNS = 1 << 16,
    FL_TABLE_MAX_HEADER_LINE = 1000,
};

typedef struct FlTable FlTable;

/* The file may be gzipped.
 * The header is the first line that has all of `required`: one name or more, NULL-terminated. */
FlTable *
fl_table_open(const char *path, const char *const *required, GError **error);

/* The names that one column may go by, the usual one first; NULL-terminated. */
typedef const char *const *FlColumnNames;

/* The same for a `source`, which must outlive the table. */
FlTable *
fl_table_open_source(FlSource *source, const FlColumnNames *required, GError **error);

void
fl_table_free(FlTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlTable, fl_table_free)

size_t
fl_table_n_columns(const FlTable *table);

const char *
fl_table_column_name(const FlTable *table, size_t column);

/* The first column called `name`, or FL_NO_COLUMN. Letter case and surrounding space are ignored,
 * and a space or a hyphen equals an underscore. A required name has exactly one column. */
size_t
fl_table_column(const FlTable *table, const char *name);

/* Moves to the next row that is not empty. Returns FALSE at the end, and also on failure, which
 * sets `error`. */
gboolean
fl_table_next(FlTable *table, GError **error);

/* For a file of several tables: from now on, a row with the cell `name`, which must outlive the
 * table, is a new header, and any row that starts with "#" is a comment. */
void
fl_table_expect_headers(FlTable *table, const char *name);

/* How many such headers have replaced the first. */
size_t
fl_table_section(const FlTable *table);

/* The line on which the row starts, from 1. */
size_t
fl_table_line(const FlTable *table);

/* Valid until the next row. */
const char *
fl_table_text(FlTable *table, size_t column);

/* The same for a cell that names something: no invisible character makes it another name. */
const char *
fl_table_name(FlTable *table, size_t column);

/* Takes 12, 12.0 and 1.2e1 alike. An empty cell is an error. */
gboolean
fl_table_int(FlTable *table, size_t column, int64_t *value, GError **error);

/* An empty cell, "NaN", "NA", "N/A", "null" or "undefined" is NaN. */
gboolean
fl_table_real(FlTable *table, size_t column, double *value, GError **error);

/* The same for a cell that may have a unit: "1.5 KiB" is 1536, and "37%" is 37. */
gboolean
fl_table_amount(FlTable *table, size_t column, double *value, GError **error);

typedef struct {
    size_t count;
    uint32_t *columns; /* the caller gives these two room for each column that it asks for */
    double *values;
    bool any_rounded;
} FlTableReals;

/* As fl_table_real for each of `columns`, leaving out the NaNs. It is fast on wide, sparse rows. */
gboolean
fl_table_known_reals(FlTable *table, const uint32_t *columns, size_t n_columns, FlTableReals *reals,
                     GError **error);

/* Whether a spreadsheet has cut the cell, read as `value`, short: 4.00079E+12. */
bool
fl_table_is_rounded(FlTable *table, size_t column, double value);

typedef enum {
    FL_COLUMN_EMPTY,
    FL_COLUMN_NUMBERS,
    FL_COLUMN_TEXT,
} FlColumnKind;

/* What most cells in the first rows are. If those are all empty, the current row decides. */
FlColumnKind
fl_table_column_kind(FlTable *table, size_t column);

/* Whether most of those cells are neither numbers nor amounts with a unit. */
bool
fl_table_holds_words(FlTable *table, size_t column);

/* Takes what fl_date_parse does. Unless `order` says so, the column's other cells, or else a date
 * in the file's name, must show which number is the day; the error names the option date_order. */
gboolean
fl_table_time(FlTable *table, size_t column, FlDateOrder order, FlMoment *moment, GError **error);

/* For a caller's own checks. Sets an input error "FILE:LINE: column NAME: message" and returns
 * FALSE. `column` may be FL_NO_COLUMN. */
gboolean
fl_table_reject(const FlTable *table, size_t column, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
