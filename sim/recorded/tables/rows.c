#include "sim/recorded/tables/rows.h"

#include <math.h>
#include <string.h>

#include "core/number.h"
#include "sim/recorded/decoding.h"

typedef struct {
    FlDriveLayout *layout;
    FlTable *table;
    FlIntake *intake;
    GString *id;
    FlTableReals reals;
    FlKey *keys;
    size_t n_rounded, n_undecodable, n_unflagged, n_no_ticket;
} Reader;

/* Alibaba's id is a number, which may have been saved as 30020.0 or 30,020. */
static const char *
join_id(Reader *reader, const char *model, const char *id)
{
    int64_t number = 0;
    char digits[FL_NUMBER_SIZE];
    if (g_ascii_isdigit(*id) && fl_table_int(reader->table, reader->layout->id, &number, NULL)) {
        fl_number_format_int(number, digits);
        id = digits;
    }
    g_string_append_c(g_string_assign(reader->id, model), '/');
    return g_string_append(reader->id, id)->str;
}

static gboolean
read_names(Reader *reader, FlReading *reading, GError **error)
{
    const FlDriveLayout *layout = reader->layout;
    FlTable *table = reader->table;
    const char *id = fl_table_name(table, layout->id);
    reading->model = layout->model == FL_NO_COLUMN ? "" : fl_table_name(table, layout->model);
    if (*id == '\0' || (layout->id_needs_model && *reading->model == '\0'))
        return fl_table_reject(table, *id ? layout->model : layout->id, error,
                               "the cell is empty; name the drive or remove the row");
    double number = 0;
    if (strchr(id, '+') && fl_table_real(table, layout->id, &number, NULL) &&
        fl_table_is_rounded(table, layout->id, number))
        return fl_table_reject(
            table, layout->id, error,
            "a spreadsheet has rounded the id to %s, which may stand for several "
            "drives; use the original file",
            id);
    reading->id = layout->id_needs_model ? join_id(reader, reading->model, id) : id;
    return TRUE;
}

static bool
is_among(const char *text, const char *const *words)
{
    while (*words && g_ascii_strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

static gboolean
read_failure(Reader *reader, bool *failed, GError **error)
{
    const size_t column = reader->layout->failure;
    *failed = reader->layout->time_is_failure;
    if (column == FL_NO_COLUMN)
        return TRUE;
    const char *text = fl_table_text(reader->table, column);
    if (is_among(text, (const char *[]){"0", "false", "no", "f", "n", NULL})) {
        *failed = false;
        return TRUE;
    }
    double number = 1;
    if (!is_among(text, (const char *[]){"true", "yes", "t", "y", NULL}) &&
        (!fl_table_real(reader->table, column, &number, NULL) ||
         (number != 0 && number != 1 && !isnan(number))))
        return fl_table_reject(
            reader->table, column, error,
            "\"%.40s\" does not say whether the drive failed; write 1 or 0, true "
            "or false, or yes or no",
            text);
    if (!isnan(number))
        *failed = number == 1;
    else if (!*failed)
        reader->n_unflagged++;
    return TRUE;
}

/* Simulated fleets count days from 0. No date is so small a number: see fl_date_parse. */
static gboolean
read_time(Reader *reader, int64_t *time, GError **error)
{
    const FlDriveLayout *layout = reader->layout;
    const double most_days = layout->is_export ? 1e6 : 1e4;
    double days = 0;
    if (fl_number_parse_short(fl_table_text(reader->table, layout->time), &days) && days >= 0 &&
        days < most_days && days == floor(days)) {
        *time = (int64_t)days * FL_SECONDS_PER_DAY;
        return TRUE;
    }
    FlMoment moment = {0};
    const gboolean ok =
        fl_table_time(reader->table, layout->time, layout->date_order, &moment, error);
    *time = moment.seconds;
    return ok;
}

/* What rounding left of a packed value would decode to a number that the drive never gave. */
static void
drop_undecodable(Reader *reader)
{
    FlTableReals *reals = &reader->reals;
    size_t kept = 0;
    for (size_t i = 0; i < reals->count; i++) {
        if (fl_raw_field(reader->layout->keys[reals->columns[i]], false) &&
            fl_table_is_rounded(reader->table, reals->columns[i], reals->values[i]))
            continue;
        reals->columns[kept] = reals->columns[i];
        reals->values[kept++] = reals->values[i];
    }
    reader->n_undecodable += reals->count - kept;
    reals->count = kept;
}

static gboolean
read_values(Reader *reader, FlReading *reading, GError **error)
{
    FlDriveLayout *layout = reader->layout;
    FlTableReals *reals = &reader->reals;
    if (!fl_drive_layout_decide(layout, reader->intake, error) ||
        !fl_table_known_reals(reader->table, (const uint32_t *)layout->channels->data,
                              layout->channels->len, reals, error))
        return FALSE;
    if (reals->any_rounded)
        drop_undecodable(reader);
    for (size_t i = 0; i < reals->count; i++) {
        reader->keys[i] = layout->keys[reals->columns[i]];
        if (isinf(reals->values[i]))
            return fl_table_reject(reader->table, reals->columns[i], error,
                                   "infinity is no measurement; leave the cell empty");
    }
    reading->n_values = reals->count;
    reading->keys = reader->keys;
    reading->values = reals->values;
    if (layout->capacity != FL_NO_COLUMN &&
        !fl_table_real(reader->table, layout->capacity, &reading->capacity, error))
        return FALSE;
    reader->n_rounded += reals->any_rounded ||
                         fl_table_is_rounded(reader->table, layout->capacity, reading->capacity);
    return TRUE;
}

static gboolean
read_row(Reader *reader, bool is_ticket, GError **error)
{
    const FlDriveLayout *layout = reader->layout;
    FlReading reading = {
        .is_ticket = is_ticket, .is_decoded = layout->is_export, .capacity = (double)NAN};
    if (!read_names(reader, &reading, error) || !read_failure(reader, &reading.failed, error))
        return FALSE;
    /* A list of all drives, with a date for those that failed. */
    const bool is_undated =
        layout->failure == FL_NO_COLUMN && !*fl_table_text(reader->table, layout->time);
    if (is_ticket && (!reading.failed || is_undated)) {
        reader->n_no_ticket++;
        return TRUE;
    }
    if (!read_time(reader, &reading.time, error) ||
        (!is_ticket && !read_values(reader, &reading, error)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    return fl_intake_add(reader->intake, &reading, &failure) ||
           fl_table_reject(reader->table, FL_NO_COLUMN, error, "%s", failure->message);
}

static void
count(FlIntake *intake, const char *what, size_t amount)
{
    if (amount > 0)
        fl_intake_count(intake, what, amount);
}

gboolean
fl_drive_rows_read(FlDriveLayout *layout, bool is_labels, FlIntake *intake, GError **error)
{
    const size_t n_columns = fl_table_n_columns(layout->table);
    g_autoptr(GString) id = g_string_new(NULL);
    g_autofree uint32_t *columns = g_new(uint32_t, n_columns);
    g_autofree double *values = g_new(double, n_columns);
    g_autofree FlKey *keys = g_new(FlKey, n_columns);
    Reader reader = {layout, layout->table, intake, id, {0, columns, values}, keys};

    GError *failure = NULL;
    size_t n_rows = 0;
    while (fl_table_next(layout->table, &failure) && read_row(&reader, is_labels, &failure))
        n_rows++;
    if (failure) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    count(intake, "files with a header only", n_rows == 0);
    count(intake, "rows with numbers that a spreadsheet rounded", reader.n_rounded);
    count(intake, "packed values that a spreadsheet rounded, taken as missing",
          reader.n_undecodable);
    count(intake, "rows with an empty failure cell, taken as no failure", reader.n_unflagged);
    count(intake, "rows of label files that tell of no failure", reader.n_no_ticket);
    return TRUE;
}
