#include "core/csv_writer.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/date.h"
#include "core/error.h"
#include "core/number.h"

enum {
    FLUSH_BYTES = 1 << 16
};

struct FlCsvWriter {
    char *path;
    FILE *file;
    GString *pending;
    bool within_row;
    int failure; /* the errno of the first write that failed */
};

static gboolean
fail_to_write(const char *path, int cause, GError **error)
{
    return fl_fail(error, FL_ERROR_FAILED, "cannot write %s: %s", path, g_strerror(cause));
}

FlCsvWriter *
fl_csv_writer_open(const char *path, GError **error)
{
    FILE *file = fopen(path, "we");
    if (!file) {
        fail_to_write(path, errno, error);
        return NULL;
    }
    FlCsvWriter *writer = g_new(FlCsvWriter, 1);
    *writer = (FlCsvWriter){.path = g_strdup(path), .file = file, .pending = g_string_new(NULL)};
    return writer;
}

static void
flush(FlCsvWriter *writer)
{
    GString *pending = writer->pending;
    if (!writer->failure && fwrite(pending->str, 1, pending->len, writer->file) != pending->len)
        writer->failure = errno;
    g_string_truncate(pending, 0);
}

gboolean
fl_csv_writer_finish(FlCsvWriter *writer, GError **error)
{
    g_assert(writer->file);
    flush(writer);
    if (fclose(g_steal_pointer(&writer->file)) != 0 && !writer->failure)
        writer->failure = errno;
    return !writer->failure || fail_to_write(writer->path, writer->failure, error);
}

void
fl_csv_writer_free(FlCsvWriter *writer)
{
    if (!writer)
        return;
    if (writer->file)
        fl_csv_writer_finish(writer, NULL);
    g_string_free(writer->pending, TRUE);
    g_free(writer->path);
    g_free(writer);
}

static void
put_cell(FlCsvWriter *writer, const char *text, size_t length)
{
    if (writer->within_row)
        g_string_append_c(writer->pending, ',');
    writer->within_row = true;
    g_string_append_len(writer->pending, text, (gssize)length);
}

gboolean
fl_csv_needs_guard(const char *text)
{
    /* Looking past apostrophes keeps a guard apart from text that starts with one of its own. */
    const char first = text[strspn(text, "' \t\r\n")];
    double number = 0;
    return first != '\0' && strchr("=+-@", first) && !fl_number_parse_short(text, &number);
}

void
fl_csv_put_text(FlCsvWriter *writer, const char *text)
{
    const size_t length = strlen(text);
    const bool padded = length > 0 && (text[0] == ' ' || text[length - 1] == ' ');
    const bool quoted = padded || strpbrk(text, ",;\t\"\r\n");
    put_cell(writer, "\"", quoted);
    if (fl_csv_needs_guard(text))
        g_string_append_c(writer->pending, '\'');
    for (const char *c = text; *c; c++) {
        if (*c == '"')
            g_string_append_c(writer->pending, '"');
        g_string_append_c(writer->pending, *c);
    }
    if (quoted)
        g_string_append_c(writer->pending, '"');
}

void
fl_csv_put_cells(FlCsvWriter *writer, const char *const *cells)
{
    for (; *cells; cells++)
        fl_csv_put_text(writer, *cells);
}

void
fl_csv_put_date(FlCsvWriter *writer, int64_t day)
{
    char text[FL_DATE_SIZE];
    fl_date_format(day, text);
    fl_csv_put_text(writer, text);
}

void
fl_csv_put_int(FlCsvWriter *writer, int64_t value)
{
    char text[FL_NUMBER_SIZE];
    put_cell(writer, text, fl_number_format_int(value, text));
}

void
fl_csv_put_real(FlCsvWriter *writer, double value)
{
    char text[FL_NUMBER_SIZE];
    put_cell(writer, text, isnan(value) ? 0 : fl_number_format_real(value, text));
}

void
fl_csv_put_figure(FlCsvWriter *writer, double value)
{
    fl_csv_put_real(writer, fl_number_round_figure(value));
}

void
fl_csv_end_row(FlCsvWriter *writer)
{
    g_string_append_c(writer->pending, '\n');
    writer->within_row = false;
    if (writer->pending->len >= FLUSH_BYTES)
        flush(writer);
}
