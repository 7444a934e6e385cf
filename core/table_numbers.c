/* A table's cells as numbers. */
#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "core/number.h"
#include "core/table_private.h"

typedef struct {
    char with_point[FL_NUMBER_SIZE], with_comma[FL_NUMBER_SIZE];
} Readings;

static FlMarks
read_both_ways(const char *text, Readings *readings)
{
    return (fl_number_respell(text, '.', readings->with_point) ? FL_MARK_POINT : FL_MARK_NONE) |
           (fl_number_respell(text, ',', readings->with_comma) ? FL_MARK_COMMA : FL_MARK_NONE);
}

static bool
means_missing(const char *text)
{
    static const char *const WORDS[] = {"nan", "-nan", "na", "n/a", "#n/a", "null", "undefined"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (g_ascii_strcasecmp(text, WORDS[i]) == 0)
            return true;
    return false;
}

/* Copies the number of an amount, and returns what its unit stands for; 0 if it has none. */
static double
split_amount(const char *text, char number[FL_NUMBER_SIZE])
{
    if (g_strlcpy(number, text, FL_NUMBER_SIZE) >= FL_NUMBER_SIZE)
        return 0;
    return fl_number_cut_unit(fl_table_rows_tidy(number));
}

void
fl_table_survey_cell(void *table, size_t column, const char *text)
{
    if (column >= fl_table_n_columns(table) || *text == '\0')
        return;
    FlColumnSurvey *survey = &((FlTable *)table)->surveys[column];
    if (text[strspn(text, "0123456789")] == '\0') {
        survey->n_numbers++;
        return;
    }
    Readings readings;
    const FlMarks marks = read_both_ways(text, &readings);
    char number[FL_NUMBER_SIZE];
    const FlMarks amount_marks = marks == FL_MARK_NONE && split_amount(text, number) > 0
                                     ? read_both_ways(number, &readings)
                                     : FL_MARK_NONE;
    if ((marks | amount_marks) != FL_MARK_BOTH)
        survey->proven_marks |= marks | amount_marks;
    survey->n_amounts += amount_marks != FL_MARK_NONE;
    survey->n_numbers += marks != FL_MARK_NONE;
    survey->n_words += marks == FL_MARK_NONE && !means_missing(text);
}

FlColumnKind
fl_table_column_kind(FlTable *table, size_t column)
{
    const FlColumnSurvey *survey = &table->surveys[column];
    if (survey->n_numbers + survey->n_words == 0 && table->first_row_cells > 0)
        fl_table_survey_cell(table, column, fl_table_text(table, column));
    if (survey->n_numbers + survey->n_words == 0)
        return FL_COLUMN_EMPTY;
    return survey->n_words > survey->n_numbers ? FL_COLUMN_TEXT : FL_COLUMN_NUMBERS;
}

bool
fl_table_holds_words(FlTable *table, size_t column)
{
    const FlColumnSurvey *survey = &table->surveys[column];
    return fl_table_column_kind(table, column) == FL_COLUMN_TEXT &&
           survey->n_words - survey->n_amounts > survey->n_numbers + survey->n_amounts;
}

/* What the mark in "1.234" or "1,234" means: the column's other cells may prove it. Otherwise it is
 * decimal if it is the usual one beside the separator, which only a comma settles for a count. */
static FlMarks
choose_mark(const FlTable *table, size_t column, const char *text, bool is_count)
{
    const FlMarks proven = table->surveys[column].proven_marks;
    if (proven != FL_MARK_NONE)
        return proven;
    const char separator = table->rows.separator;
    const FlMarks usual = separator == ';' ? FL_MARK_COMMA : FL_MARK_POINT;
    const FlMarks used = strchr(text, ',') ? FL_MARK_COMMA : FL_MARK_POINT;
    return used == usual && (separator == ',' || !is_count) ? usual : FL_MARK_BOTH;
}

/* Returns `cell` as strtod reads it, within `readings`. */
static const char *
respell(FlTable *table, size_t column, const char *cell, bool is_count, Readings *readings,
        GError **error)
{
    char text[FL_NUMBER_SIZE + 1];
    g_strlcpy(text, cell, sizeof text);
    FlMarks marks = strlen(text) < FL_NUMBER_SIZE ? read_both_ways(g_strstrip(text), readings) : 0;
    if (marks == FL_MARK_BOTH)
        marks = strpbrk(text, ".,") ? choose_mark(table, column, text, is_count) : FL_MARK_POINT;
    if (marks == FL_MARK_NONE)
        fl_table_reject(table, column, error, "\"%.40s\" is not a number; write one such as %s",
                        text, is_count ? "12" : "0.25");
    else if (marks == FL_MARK_BOTH)
        fl_table_reject(table, column, error,
                        "\"%s\" is ambiguous, as its mark may set off decimals or thousands; save "
                        "the file with commas between cells, decimal points and no other marks",
                        text);
    else
        return marks == FL_MARK_POINT ? readings->with_point : readings->with_comma;
    return NULL;
}

static bool
parse_quickly(const FlTable *table, size_t column, const char *text, double *value)
{
    const FlMarks proven = table->surveys[column].proven_marks;
    const bool points = proven == FL_MARK_POINT || (!proven && table->rows.separator == ',');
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
        const char *plain = respell(table, column, text, true, &readings, error);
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

static gboolean
read_real(FlTable *table, size_t column, const char *text, double *value, GError **error)
{
    *value = (double)NAN;
    if (*text == '\0' || parse_quickly(table, column, text, value))
        return TRUE;
    if (means_missing(text))
        return TRUE;
    Readings readings;
    const char *plain = respell(table, column, text, false, &readings, error);
    if (!plain)
        return FALSE;
    *value = g_ascii_strtod(plain, NULL);
    return !isinf(*value) || g_str_has_suffix(plain, "inf") || reject_size(table, column, error);
}

gboolean
fl_table_real(FlTable *table, size_t column, double *value, GError **error)
{
    return read_real(table, column, fl_table_text(table, column), value, error);
}

gboolean
fl_table_amount(FlTable *table, size_t column, double *value, GError **error)
{
    const char *text = fl_table_text(table, column);
    if (*text == '\0' || g_ascii_isdigit(text[strlen(text) - 1]))
        return read_real(table, column, text, value, error);
    char number[FL_NUMBER_SIZE];
    const double factor = split_amount(text, number);
    if (!read_real(table, column, factor > 0 ? number : text, value, error))
        return FALSE;
    *value *= MAX(factor, 1);
    return TRUE;
}

/* Reads 1 to 8 digits at once: a loop over them would guess wrong where each cell ends. */
static inline bool
parse_digits(const char *text, uint32_t length, uint64_t *value)
{
    const uint64_t each_byte = 0x0101010101010101;
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    uint64_t digits = (GUINT64_FROM_LE(bytes) ^ '0' * each_byte) << (64 - 8 * length);
    const bool are_digits = !((digits | (digits + (0x7f - 9) * each_byte)) & 0x80 * each_byte);
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    *value = (digits * 10000 + (digits >> 32)) & 0xffffffff;
    return are_digits;
}

static inline bool
parse_count(const char *text, uint32_t length, double *value)
{
    uint64_t high = 0, low = 0;
    const bool parsed = length <= 8 ? parse_digits(text, length, &low)
                                    : length <= DBL_DIG && parse_digits(text, length - 8, &high) &&
                                          parse_digits(text + length - 8, 8, &low);
    *value = (double)(int64_t)(high * 100000000 + low);
    return parsed;
}

gboolean
fl_table_known_reals(FlTable *table, const uint32_t *columns, size_t n_columns, FlTableReals *reals,
                     GError **error)
{
    const uint32_t *starts = table->rows.starts;
    const char *cells = table->rows.cells;
    uint32_t *filled = reals->columns;
    size_t n_filled = 0;
    for (size_t i = 0; i < n_columns; i++) {
        const size_t column = columns[i];
        filled[n_filled] = (uint32_t)column;
        n_filled += starts[column + 1] - starts[column] > 1;
    }
    size_t count = 0;
    reals->any_rounded = false;
    for (size_t i = 0; i < n_filled; i++) {
        const uint32_t column = filled[i], start = starts[column];
        double *value = &reals->values[count];
        if (!parse_count(cells + start, starts[column + 1] - start - 1, value)) {
            if (!fl_table_real(table, column, value, error))
                return FALSE;
            if (isnan(*value))
                continue;
            reals->any_rounded |= fl_table_is_rounded(table, column, *value);
        }
        filled[count++] = column;
    }
    reals->count = count;
    return TRUE;
}

bool
fl_table_is_rounded(FlTable *table, size_t column, double value)
{
    /* Spreadsheets show whole numbers of up to 11 digits in full, and six digits of longer ones. */
    if (!(fabs(value) >= 1e11) || (fabs(value) < 0x1p53 && (int64_t)value % 1000000 != 0))
        return false;
    const char *text = fl_table_text(table, column);
    const size_t length = strcspn(text, "eE");
    size_t n_digits = 0;
    for (size_t i = 0; i < length; i++)
        n_digits += g_ascii_isdigit(text[i]);
    return text[length] != '\0' && n_digits <= 6;
}
