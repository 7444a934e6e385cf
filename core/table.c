#include "core/table.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "core/csv_writer.h"
#include "core/error.h"
#include "core/number.h"
#include "core/table_header.h"

/* The decimal marks with which a text is a number. "1,234" has both. */
typedef enum {
    MARK_NONE = 0,
    MARK_POINT = 1,
    MARK_COMMA = 2,
    MARK_BOTH = MARK_POINT | MARK_COMMA,
} Marks;

struct FlTable {
    FlTableRows rows;
    char **names;
    size_t n_columns;       /* up to the last that has a name */
    size_t header_cells;    /* with the nameless ones after it */
    size_t first_row_cells; /* 0 before the first row */
    Marks *proven_marks;    /* for each column, by cells that can be read in one way only */
};

typedef struct {
    char with_point[FL_NUMBER_SIZE], with_comma[FL_NUMBER_SIZE];
} Readings;

static Marks
read_both_ways(const char *text, Readings *readings)
{
    return (fl_number_respell(text, '.', readings->with_point) ? MARK_POINT : MARK_NONE) |
           (fl_number_respell(text, ',', readings->with_comma) ? MARK_COMMA : MARK_NONE);
}

static void
learn_mark(void *data, size_t column, const char *text)
{
    FlTable *table = data;
    if (column >= table->n_columns || !strpbrk(text, ".,"))
        return;
    Readings readings;
    const Marks marks = read_both_ways(text, &readings);
    if (marks != MARK_BOTH)
        table->proven_marks[column] |= marks;
}

FlTable *
fl_table_open(const char *path, const char *const *required, GError **error)
{
    g_autoptr(FlTable) table = g_new0(FlTable, 1);
    if (!fl_table_rows_open(&table->rows, path, error))
        return NULL;
    table->names = fl_table_header_read(&table->rows, required, error);
    if (!table->names)
        return NULL;
    table->n_columns = table->header_cells = g_strv_length(table->names);
    while (table->names[table->n_columns - 1][0] == '\0')
        table->n_columns--;
    table->proven_marks = g_new0(Marks, table->n_columns);
    fl_table_rows_preview(&table->rows, learn_mark, table);
    return g_steal_pointer(&table);
}

void
fl_table_free(FlTable *table)
{
    if (!table)
        return;
    fl_table_rows_clear(&table->rows);
    g_strfreev(table->names);
    g_free(table->proven_marks);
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

gboolean
fl_table_next(FlTable *table, GError **error)
{
    FlTableRows *rows = &table->rows;
    while (fl_table_rows_read_line(rows, error) && fl_table_rows_split(rows, error)) {
        if (is_empty_from(rows, 0))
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

/* What the mark in "1.234" or "1,234" means: the column's other cells may prove it. Otherwise it is
 * decimal if it is the usual one beside the separator, which only a comma settles for a count. */
static Marks
choose_mark(const FlTable *table, size_t column, const char *text, bool is_count)
{
    const Marks proven = table->proven_marks[column];
    if (proven != MARK_NONE)
        return proven;
    const char separator = table->rows.separator;
    const Marks usual = separator == ';' ? MARK_COMMA : MARK_POINT;
    const Marks used = strchr(text, ',') ? MARK_COMMA : MARK_POINT;
    return used == usual && (separator == ',' || !is_count) ? usual : MARK_BOTH;
}

/* Returns the cell as strtod reads it, within `readings`. */
static const char *
respell(FlTable *table, size_t column, bool is_count, Readings *readings, GError **error)
{
    char text[FL_NUMBER_SIZE + 1];
    g_strlcpy(text, fl_table_text(table, column), sizeof text);
    Marks marks = strlen(text) < FL_NUMBER_SIZE ? read_both_ways(g_strstrip(text), readings) : 0;
    if (marks == MARK_BOTH)
        marks = strpbrk(text, ".,") ? choose_mark(table, column, text, is_count) : MARK_POINT;
    if (marks == MARK_NONE)
        fl_table_reject(table, column, error, "\"%.40s\" is not a number; write one such as %s",
                        text, is_count ? "12" : "0.25");
    else if (marks == MARK_BOTH)
        fl_table_reject(table, column, error,
                        "\"%s\" is ambiguous, as its mark may set off decimals or thousands; save "
                        "the file with commas between cells, decimal points and no other marks",
                        text);
    else
        return marks == MARK_POINT ? readings->with_point : readings->with_comma;
    return NULL;
}

static bool
parse_quickly(const FlTable *table, size_t column, const char *text, double *value)
{
    const Marks proven = table->proven_marks[column];
    const bool points = proven == MARK_POINT || (!proven && table->rows.separator == ',');
    return fl_number_parse_short(text, value) && (points || !strchr(text, '.'));
}

static gboolean
reject_size(FlTable *table, size_t column, GError **error)
{
    return fl_table_reject(table, column, error,
                           "%s is too large to be read exactly; check the cell and its unit",
                           fl_table_text(table, column));
}

gboolean
fl_table_int(FlTable *table, size_t column, int64_t *value, GError **error)
{
    const char *text = fl_table_text(table, column);
    if (*text == '\0')
        return fl_table_reject(table, column, error,
                               "the cell is empty; fill in a whole number or remove the row");
    double real = 0;
    if (!parse_quickly(table, column, text, &real)) {
        Readings readings;
        const char *plain = respell(table, column, true, &readings, error);
        if (!plain)
            return FALSE;
        char *rest = NULL;
        errno = 0;
        *value = g_ascii_strtoll(plain, &rest, 10);
        if (errno == 0 && *rest == '\0')
            return TRUE;
        real = g_ascii_strtod(plain, NULL);
    }
    if (fabs(real) >= 0x1p53)
        return reject_size(table, column, error);
    *value = (int64_t)real;
    return (double)*value == real ||
           fl_table_reject(table, column, error,
                           "%s is not a whole number; round it, or check the column", text);
}

static bool
means_missing(const char *text)
{
    static const char *const WORDS[] = {"nan", "-nan", "na", "n/a", "#n/a", "null"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (g_ascii_strcasecmp(text, WORDS[i]) == 0)
            return true;
    return false;
}

gboolean
fl_table_real(FlTable *table, size_t column, double *value, GError **error)
{
    const char *text = fl_table_text(table, column);
    *value = (double)NAN;
    if (*text == '\0' || parse_quickly(table, column, text, value))
        return TRUE;
    if (means_missing(text))
        return TRUE;
    Readings readings;
    const char *plain = respell(table, column, false, &readings, error);
    if (!plain)
        return FALSE;
    *value = g_ascii_strtod(plain, NULL);
    return !isinf(*value) || g_str_has_suffix(plain, "inf") || reject_size(table, column, error);
}
