/* A table's cells as times. */
#include <string.h>

#include "core/number.h"
#include "core/table_private.h"

/* Whether the text is one moment in all of `orders` that fit it. If so, sets `moment`. */
static bool
settle(const FlDateReadings *readings, unsigned orders, FlMoment *moment)
{
    bool found = false;
    for (FlDateOrder order = 0; order < FL_DATE_ORDER_UNKNOWN; order++) {
        if (!(readings->orders & orders & 1U << order))
            continue;
        if (found && moment->seconds != readings->moments[order].seconds)
            return false;
        *moment = readings->moments[order];
        found = true;
    }
    return found;
}

static char
date_mark(const char *text)
{
    const char *mark = strpbrk(text, "/.-");
    return *(mark ? mark : " ");
}

/* The orders that fit every date of the column that has `mark`: 25.02.2018 says nothing of 2/3/18.
 * This reads the file once more. Damage ends it early, and the first reading will report that. */
static unsigned
survey_orders(const FlTable *table, size_t column, char mark)
{
    const char *const name[] = {table->names[column], NULL};
    g_autoptr(FlSource) source = fl_source_reopen(table->rows.source);
    g_autoptr(FlTable) twin =
        source ? fl_table_open_source(source, (FlColumnNames[]){name, NULL}, NULL) : NULL;
    const size_t twin_column = twin ? fl_table_column(twin, name[0]) : FL_NO_COLUMN;
    unsigned orders = ~0U;
    while (twin && orders && fl_table_next(twin, NULL)) {
        const char *text = fl_table_text(twin, twin_column);
        FlDateReadings readings;
        if (date_mark(text) == mark && fl_date_parse(text, &readings))
            orders &= readings.orders;
    }
    return orders;
}

/* The orders in which the text is a day that the file's name holds as 2018-02-03 or 20180203. */
static unsigned
orders_by_name(const FlTable *table, const FlDateReadings *readings)
{
    g_autofree char *name = g_path_get_basename(table->rows.path);
    g_auto(GStrv) pieces = g_strsplit_set(name, "-_.", -1);
    g_autofree char *joined = g_strjoinv("", pieces);
    unsigned orders = 0;
    for (FlDateOrder order = 0; order < FL_DATE_ORDER_UNKNOWN; order++) {
        char day[FL_DATE_SIZE];
        fl_date_format(readings->moments[order].seconds / FL_SECONDS_PER_DAY, day);
        g_autofree char *digits = g_strdup_printf("%.4s%.2s%.2s", day, day + 5, day + 8);
        orders |= strstr(joined, digits) ? 1U << order : 0;
    }
    return orders & readings->orders;
}

static gboolean
settle_by_file(FlTable *table, size_t column, const FlDateReadings *readings, FlMoment *moment,
               GError **error)
{
    const char *text = fl_table_text(table, column);
    const char mark = date_mark(text);
    unsigned *orders =
        &table->surveys[column].date_orders[strchr(FL_DATE_MARKS, mark) - FL_DATE_MARKS];
    if (*orders == 0)
        *orders = survey_orders(table, column, mark);
    if (settle(readings, *orders, moment))
        return TRUE;
    *orders &= orders_by_name(table, readings);
    return settle(readings, *orders, moment) ||
           fl_table_reject(table, column, error,
                           "\"%s\" is ambiguous, as the file does not show which number is the day "
                           "and which the month; set date_order to \"dmy\" or \"mdy\"%s",
                           text, readings->orders & 1U << FL_DATE_YMD ? " or \"ymd\"" : "");
}

/* A date that is a number, such as 20191029, may have been saved as 20191029.0 or 20,191,029. */
static bool
parse_cell(FlTable *table, size_t column, FlDateReadings *readings)
{
    if (fl_date_parse(fl_table_text(table, column), readings))
        return true;
    int64_t number = 0;
    char digits[FL_NUMBER_SIZE];
    return fl_table_int(table, column, &number, NULL) &&
           !fl_table_is_rounded(table, column, (double)number) &&
           fl_number_format_int(number, digits) && fl_date_parse(digits, readings);
}

static gboolean
read_time(FlTable *table, size_t column, FlDateOrder order, FlMoment *moment, GError **error)
{
    const char *text = fl_table_text(table, column);
    FlDateReadings readings;
    if (!parse_cell(table, column, &readings))
        return fl_table_reject(table, column, error,
                               "\"%.40s\" is not a date; write one such as 2018-02-25", text);
    if (order == FL_DATE_ORDER_UNKNOWN)
        return settle(&readings, ~0U, moment) ||
               settle_by_file(table, column, &readings, moment, error);
    return settle(&readings, 1U << order, moment) ||
           fl_table_reject(table, column, error,
                           "\"%s\" is no date in the order \"%s\"; correct it or date_order", text,
                           fl_date_order_names[order]);
}

gboolean
fl_table_time(FlTable *table, size_t column, FlDateOrder order, FlMoment *moment, GError **error)
{
    const char *text = fl_table_text(table, column);
    if (*text && column == table->last_time_column && strcmp(text, table->last_time_text) == 0) {
        *moment = table->last_time;
        return TRUE;
    }
    if (!read_time(table, column, order, moment, error))
        return FALSE;
    const size_t size = sizeof table->last_time_text;
    table->last_time_column =
        g_strlcpy(table->last_time_text, text, size) < size ? column : FL_NO_COLUMN;
    table->last_time = *moment;
    return TRUE;
}
