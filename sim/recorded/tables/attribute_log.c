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
    const char *protocol; /* "ata", "scsi" or "nvme" */
    GArray *keys, *values;
} Log;

/* Where a channel is not just the protocol and smartd's word, it is what the JSON reader makes. */
static const struct {
    const char *word, *channel;
    unsigned attribute; /* the ATA attribute of the same meaning, if any; those of one id add up */
    double unit;
} MEANINGS[] = {
    {"temperature", "temperature", 194, 1},
    {"read-total-err-corrected", "read_corrected_errors", 0, 1},
    {"write-total-err-corrected", "write_corrected_errors", 0, 1},
    {"verify-total-err-corrected", "verify_corrected_errors", 0, 1},
    {"read-total-unc-errors", "read_uncorrected_errors", 187, 1},
    {"write-total-unc-errors", "write_uncorrected_errors", 187, 1},
    {"verify-total-unc-errors", "verify_uncorrected_errors", 187, 1},
    {"read-gb-processed", "bytes_read", 0, 1e9},
    {"write-gb-processed", "bytes_written", 0, 1e9},
    {"data-units-read", "bytes_read", 0, 512000},
    {"data-units-written", "bytes_written", 0, 512000},
    {"controller-busy-time", "busy_minutes", 0, 1},
    {"power-cycles", "power_cycles", 12, 1},
    {"power-on-hours", "power_on_hours", 9, 1},
    {"media-errors", "media_errors", 187, 1},
    {"num-err-log-entries", "error_log_entries", 0, 1},
    {NULL, NULL, 0, 1},
};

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
read_number(Log *log, size_t cell, double *value, GError **error)
{
    /* The last cell is what follows the last semicolon. */
    const char *text = cell + 1 < log->rows.n_cells ? fl_table_rows_cell(&log->rows, cell) : "";
    char plain[FL_NUMBER_SIZE];
    if (!fl_number_respell(text, '.', plain))
        return refuse(text, "a number and a semicolon", error);
    *value = g_ascii_strtod(plain, NULL);
    return TRUE;
}

static void
append(Log *log, FlKey key, double value)
{
    g_array_append_val(log->keys, key);
    g_array_append_val(log->values, value);
}

static gboolean
add_value(Log *log, FlKey key, size_t cell, GError **error)
{
    double value = 0;
    const gboolean ok = read_number(log, cell, &value, error);
    append(log, key, value);
    return ok;
}

static void
add_to_attribute(Log *log, FlKey key, double value)
{
    for (guint i = 0; i < log->keys->len; i++) {
        if (g_array_index(log->keys, FlKey, i) == key) {
            g_array_index(log->values, double, i) += value;
            return;
        }
    }
    append(log, key, value);
}

static gboolean
add_named(Log *log, const char *word, size_t cell, GError **error)
{
    size_t i = 0;
    while (MEANINGS[i].word && strcmp(MEANINGS[i].word, word) != 0)
        i++;
    g_autofree char *name =
        g_strconcat(log->protocol, "_", MEANINGS[i].word ? MEANINGS[i].channel : word, NULL);
    FlKey key = 0;
    double value = 0;
    if (!read_number(log, cell, &value, error) ||
        !fl_intake_key(log->intake, g_strdelimit(name, "-", '_'), &key, error))
        return FALSE;
    append(log, key, MEANINGS[i].unit > 1 ? rint(value * MEANINGS[i].unit) : value);
    if (MEANINGS[i].attribute)
        add_to_attribute(log, fl_smart_key(MEANINGS[i].attribute, true), value);
    return TRUE;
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
    g_auto(GStrv) parts = g_regex_split_simple("(?:^|\\.)([-\\w]+)-(\\w+)\\.(ata|scsi|nvme)\\.csv",
                                               file, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return fl_fail(
            error, FL_ERROR_INPUT,
            "%s:1: only its name tells which drive a smartd attribute log is of; call it "
            "attrlog.MODEL-SERIAL.ata.csv, as smartd does",
            name->name);
    /* smartd writes an underscore for any mark. Models mostly have spaces, and serials hyphens. */
    const FlReading reading = {.model = g_strdelimit(parts[1], "_-", ' '),
                               .id = g_strdelimit(parts[2], "_", '-'),
                               .is_decoded = strcmp(parts[3], "ata") != 0,
                               .capacity = (double)NAN};
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(FlKey));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    Log log = {.intake = intake, .protocol = parts[3], .keys = keys, .values = values};
    GError *failure = NULL;
    if (fl_table_rows_open(&log.rows, source, &failure))
        add_lines(&log, reading, &failure);
    fl_table_rows_clear(&log.rows);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
