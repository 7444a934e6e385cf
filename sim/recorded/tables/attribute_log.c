#include "sim/recorded/tables/attribute_log.h"

#include <math.h>
#include <string.h>

#include "core/date.h"
#include "core/error.h"
#include "core/number.h"
#include "core/table_rows.h"

/* A line is a time and then "id;normalised;raw;" for ATA, or "name;value;" for SAS and NVMe. */
typedef struct {
    FlTableRows rows;
    FlIntake *intake;
    GArray *keys, *values;
} Log;

bool
fl_is_attribute_log(const FlSource *source)
{
    return g_regex_match_simple("\\A\\s*\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d;\\s*[-\\w]+;\\d",
                                fl_source_peek(source), G_REGEX_RAW, 0);
}

static gboolean
refuse(const char *cell, const char *expected, GError **error)
{
    g_autofree char *text = g_utf8_make_valid(cell, -1);
    return fl_fail(error, FL_ERROR_INPUT,
                   "smartd writes %s where this line has \"%.40s\"; if it is cut off, remove it",
                   expected, text);
}

static gboolean
add_value(Log *log, FlKey key, size_t cell, GError **error)
{
    /* The last cell is what follows the last semicolon. */
    const char *text = cell + 1 < log->rows.n_cells ? fl_table_rows_cell(&log->rows, cell) : "";
    char plain[FL_NUMBER_SIZE];
    if (!fl_number_respell(text, '.', plain))
        return refuse(text, "a number and a semicolon", error);
    const double value = g_ascii_strtod(plain, NULL);
    g_array_append_val(log->keys, key);
    g_array_append_val(log->values, value);
    return TRUE;
}

static gboolean
add_named(Log *log, const char *word, size_t cell, GError **error)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(word, -1), "-", '_');
    FlKey key = 0;
    return fl_intake_key(log->intake, name, &key, error) && add_value(log, key, cell, error);
}

/* Moves `cell` past the entry. */
static gboolean
add_entry(Log *log, size_t *cell, GError **error)
{
    const char *word = fl_table_rows_cell(&log->rows, (*cell)++);
    guint64 id = 0;
    if (g_ascii_string_to_unsigned(word, 10, 1, UINT8_MAX, &id, NULL))
        return add_value(log, fl_smart_key((unsigned)id, false), (*cell)++, error) &&
               add_value(log, fl_smart_key((unsigned)id, true), (*cell)++, error);
    if (g_ascii_isalpha(*word) && g_str_is_ascii(word))
        return add_named(log, word, (*cell)++, error);
    return refuse(word, "an attribute's id or name", error);
}

static gboolean
add_line(Log *log, FlReading *reading, GError **error)
{
    FlTableRows *rows = &log->rows;
    const char *time = fl_table_rows_cell(rows, 0);
    FlDateReadings readings;
    if (rows->n_cells < 2 || !fl_date_parse(time, &readings) ||
        !(readings.orders & 1U << FL_DATE_YMD))
        return refuse(time, "a time and a semicolon", error);
    g_array_set_size(log->keys, 0);
    g_array_set_size(log->values, 0);
    const size_t n_cells = rows->n_cells - (*fl_table_rows_cell(rows, rows->n_cells - 1) == '\0');
    for (size_t cell = 1; cell < n_cells;)
        if (!add_entry(log, &cell, error))
            return FALSE;
    reading->time = readings.moments[FL_DATE_YMD].seconds;
    reading->n_values = log->keys->len;
    reading->keys = (const FlKey *)log->keys->data;
    reading->values = (const double *)log->values->data;
    return fl_intake_add(log->intake, reading, error);
}

static void
add_lines(Log *log, FlReading reading, GError **error)
{
    FlTableRows *rows = &log->rows;
    rows->separator = ';';
    while (fl_table_rows_read_line(rows, error) && fl_table_rows_split(rows, error)) {
        if (rows->n_cells == 1 && *fl_table_rows_cell(rows, 0) == '\0')
            continue;
        if (!add_line(log, &reading, error)) {
            g_prefix_error(error, "%s:%zu: ", rows->path, rows->row_line);
            return;
        }
    }
}

gboolean
fl_read_attribute_log(FlSource *source, const FlSourceName *name, FlIntake *intake, GError **error)
{
    g_autofree char *file = g_path_get_basename(name->member ? name->member : name->path);
    g_auto(GStrv) parts =
        g_regex_split_simple("(?:^|\\.)([-\\w]+)-(\\w+)\\.(?:ata|scsi|nvme)\\.csv", file,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 3)
        return fl_fail(
            error, FL_ERROR_INPUT,
            "%s:1: only its name tells which drive a smartd attribute log is of; call it "
            "attrlog.MODEL-SERIAL.ata.csv, as smartd does",
            name->name);
    /* smartd writes an underscore for any mark. Models mostly have spaces, and serials hyphens. */
    const FlReading reading = {.model = g_strdelimit(parts[1], "_-", ' '),
                               .id = g_strdelimit(parts[2], "_", '-'),
                               .capacity = (double)NAN};
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(FlKey));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    Log log = {.intake = intake, .keys = keys, .values = values};
    GError *failure = NULL;
    if (fl_table_rows_open(&log.rows, source, &failure))
        add_lines(&log, reading, &failure);
    fl_table_rows_clear(&log.rows);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
