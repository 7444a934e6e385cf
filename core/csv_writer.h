/* Writes CSV cell by cell: commas, LF and a decimal point in any locale. */
#ifndef FL_CORE_CSV_WRITER_H
#define FL_CORE_CSV_WRITER_H

#include <glib.h>
#include <stdint.h>

typedef struct FlCsvWriter FlCsvWriter;

FlCsvWriter *
fl_csv_writer_open(const char *path, GError **error);

/* Reports any write that failed since the file was opened. */
gboolean
fl_csv_writer_finish(FlCsvWriter *writer, GError **error);

void
fl_csv_writer_free(FlCsvWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlCsvWriter, fl_csv_writer_free)

/* Whether `text` is written behind an apostrophe, which a reader must take off again. */
gboolean
fl_csv_needs_guard(const char *text);

/* Text that a spreadsheet would run as a formula is written so that it stays text. */
void
fl_csv_put_text(FlCsvWriter *writer, const char *text);

/* Each of the NULL-terminated `cells`, as text. */
void
fl_csv_put_cells(FlCsvWriter *writer, const char *const *cells);

/* A day since 1970-01-01, as an ISO date. */
void
fl_csv_put_date(FlCsvWriter *writer, int64_t day);

void
fl_csv_put_int(FlCsvWriter *writer, int64_t value);

/* NaN is an empty cell. The text reads back as exactly `value`. */
void
fl_csv_put_real(FlCsvWriter *writer, double value);

/* The same to six significant digits, for measured figures; whole numbers stay exact. */
void
fl_csv_put_figure(FlCsvWriter *writer, double value);

void
fl_csv_end_row(FlCsvWriter *writer);

#endif
