#include "core/table.h"

#include <string.h>

#include "core/csv_writer.h"
#include "core/error.h"
#include "core/table_header.h"
#include "core/table_private.h"

static void
take_header(FlTable *table, char **names)
{
    g_strfreev(table->names);
    g_free(table->surveys);
    table->names = names;
    table->n_columns = table->header_cells = g_strv_length(names);
    while (names[table->n_columns - 1][0] == '\0')
        table->n_columns--;
    table->surveys = g_new0(FlColumnSurvey, table->n_columns);
    table->first_row_cells = 0;
}

FlTable *
fl_table_open_source(FlSource *source, const FlColumnNames *required, GError **error)
{
    g_autoptr(FlTable) table = g_new0(FlTable, 1);
    if (!fl_table_rows_open(&table->rows, source, error))
        return NULL;
    char **names = fl_table_header_read(&table->rows, required, error);
    if (!names)
        return NULL;
    take_header(table, names);
    fl_table_rows_preview(&table->rows, fl_table_survey_cell, table);
    return g_steal_pointer(&table);
}

FlTable *
fl_table_open(const char *path, const char *const *required, GError **error)
{
    g_autoptr(FlSource) source = fl_source_open_path(path, error);
    if (!source)
        return NULL;
    size_t n_required = 0;
    while (required[n_required])
        n_required++;
    g_autofree const char **spellings = g_new0(const char *, 2 * n_required + 1);
    g_autofree FlColumnNames *columns = g_new0(FlColumnNames, n_required + 1);
    for (size_t i = 0; i < n_required; i++) {
        spellings[2 * i] = required[i];
        columns[i] = &spellings[2 * i];
    }
    FlTable *table = fl_table_open_source(source, columns, error);
    if (table)
        table->own_source = g_steal_pointer(&source);
    return table;
}

void
fl_table_free(FlTable *table)
{
    if (!table)
        return;
    fl_table_rows_clear(&table->rows);
    fl_source_free(table->own_source);
    g_strfreev(table->names);
    g_free(table->surveys);
    g_free(table);
}

size_t
fl_table_n_columns(const FlTable *table)
{
    return table->n_columns;
}

const char *
fl_table_column_name(const FlTable *table, size_t column)
{
    g_assert(column < table->n_columns);
    return table->names[column];
}

size_t
fl_table_column(const FlTable *table, const char *name)
{
    return fl_table_header_find(table->names, name);
}

size_t
fl_table_line(const FlTable *table)
{
    return table->rows.row_line;
}

gboolean
fl_table_reject(const FlTable *table, size_t column, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_utf8_make_valid(bytes, -1);
    const FlTableRows *rows = &table->rows;
    if (column == FL_NO_COLUMN)
        return fl_fail(error, FL_ERROR_INPUT, "%s:%zu: %s", rows->path, rows->row_line, message);
    return fl_fail(error, FL_ERROR_INPUT, "%s:%zu: column %s: %s", rows->path, rows->row_line,
                   fl_table_column_name(table, column), message);
}

static bool
is_empty_from(FlTableRows *rows, size_t first)
{
    for (size_t i = first; i < rows->n_cells; i++)
        if (*fl_table_rows_cell(rows, i))
            return false;
    return true;
}

static bool
repeats_header(FlTable *table)
{
    for (size_t i = 0; i < table->n_columns; i++)
        if (!fl_table_header_matches(fl_table_rows_cell(&table->rows, i), table->names[i]))
            return false;
    return true;
}

/* Spare empty cells must be a habit of the file: in a lone row they mean that cells have moved. */
static bool
fits_header(FlTable *table)
{
    const size_t n_cells = table->rows.n_cells;
    if (n_cells <= table->header_cells)
        return n_cells >= table->n_columns;
    return (table->first_row_cells == 0 || n_cells == table->first_row_cells) &&
           is_empty_from(&table->rows, table->header_cells);
}

static gboolean
reject_ragged(const FlTable *table, GError **error)
{
    const size_t n_cells = table->rows.n_cells;
    return fl_table_reject(
        table, FL_NO_COLUMN, error, "the row has %zu cell%s but the header has %zu; %s", n_cells,
        n_cells == 1 ? "" : "s", table->n_columns,
        n_cells < table->n_columns ? "if it is cut off or is no data, complete or remove it"
                                   : "put quotes around a cell that holds the separator");
}

void
fl_table_expect_headers(FlTable *table, const char *name)
{
    table->header_mark = name;
}

size_t
fl_table_section(const FlTable *table)
{
    return table->section;
}

/* Takes the row if it is a further header, or a comment above one. */
static bool
take_section_start(FlTable *table)
{
    FlTableRows *rows = &table->rows;
    if (*fl_table_rows_cell(rows, 0) == '#')
        return true;
    for (size_t i = 0; i < rows->n_cells; i++) {
        if (fl_table_header_matches(fl_table_rows_cell(rows, i), table->header_mark)) {
            take_header(table, fl_table_header_names(rows));
            table->section++;
            return true;
        }
    }
    return false;
}

gboolean
fl_table_next(FlTable *table, GError **error)
{
    FlTableRows *rows = &table->rows;
    while (fl_table_rows_read_line(rows, error) && fl_table_rows_split(rows, error)) {
        if (is_empty_from(rows, 0) || (table->header_mark && take_section_start(table)))
            continue;
        if (!fits_header(table)) {
            if (*fl_table_rows_cell(rows, 0) == '#')
                continue;
            return reject_ragged(table, error);
        }
        if (repeats_header(table))
            continue;
        if (table->first_row_cells == 0)
            table->first_row_cells = rows->n_cells;
        return TRUE;
    }
    return FALSE;
}

const char *
fl_table_text(FlTable *table, size_t column)
{
    g_assert(column < table->n_columns && table->first_row_cells > 0);
    const char *text = fl_table_rows_cell(&table->rows, column);
    return text + (text[0] == '\'' && fl_csv_needs_guard(text + 1));
}

const char *
fl_table_name(FlTable *table, size_t column)
{
    g_assert(column < table->n_columns);
    fl_table_rows_tidy(fl_table_rows_cell(&table->rows, column));
    return fl_table_text(table, column);
}
