#include "core/date.h"

#include <math.h>
#include <string.h>

#include "core/date_fields.h"

enum {
    JULIAN_1970 = 719163 /* as GDate counts, from 1 January of the year 1 */
};

const char *const fl_date_order_names[] = {"dmy", "mdy", "ymd", NULL};

enum {
    EVERY_ORDER = (1 << FL_DATE_ORDER_UNKNOWN) - 1
};

static bool
make_moment(const FlDateFields *fields, FlDateField year, FlDateField month, FlDateField day,
            FlMoment *moment)
{
    if (year.n_digits == 2)
        year.value += year.value < 69 ? 2000 : 1900; /* as POSIX has it */
    if (year.value < 1900 || year.value > 2200 || month.n_digits > 2 || day.n_digits > 2 ||
        day.n_digits == 0 ||
        !g_date_valid_dmy((GDateDay)day.value, (GDateMonth)month.value, (GDateYear)year.value))
        return false;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day.value, (GDateMonth)month.value, (GDateYear)year.value);
    const int64_t days = (int64_t)g_date_get_julian(&date) - JULIAN_1970;
    *moment = (FlMoment){days * FL_SECONDS_PER_DAY + fields->clock_seconds, fields->zone_seconds,
                         fields->has_zone};
    return true;
}

static bool
read_in_order(const FlDateFields *fields, FlDateOrder order, FlMoment *moment)
{
    const FlDateField *field = fields->date;
    if (field[0].n_digits == 4)
        order = FL_DATE_YMD;
    else if (field[0].n_digits == 0)
        order = FL_DATE_MDY;
    else if (field[1].n_digits == 0)
        order = FL_DATE_DMY;
    else if (order == FL_DATE_YMD && fields->mark != '-')
        return false; /* 18-02-25 is in use, but 25/02/18 and 25.02.18 end in the year */
    if (order == FL_DATE_YMD)
        return make_moment(fields, field[0], field[1], field[2], moment);
    const bool day_first = order == FL_DATE_DMY;
    return make_moment(fields, field[2], field[day_first], field[!day_first], moment);
}

/* The size of a number tells its unit, for dates from 1982 to 2064 at least. */
static bool
read_number(const char *text, FlMoment *moment)
{
    enum {
        SPREADSHEET_1970 = 25569
    };
    char *rest = NULL;
    double number = g_ascii_strtod(text, &rest);
    if (*rest != '\0' || text[strspn(text, "0123456789.")] != '\0')
        return false;
    const bool counts_days = number >= 3e4 && number < 6e4;
    if (counts_days)
        number = rint((number - SPREADSHEET_1970) * FL_SECONDS_PER_DAY);
    for (int i = 0; i < 3 && number >= 1e11; i++)
        number /= 1000;
    if (number < 3e8 || number >= 5e9)
        return false;
    *moment = (FlMoment){(int64_t)number, 0, !counts_days};
    return true;
}

bool
fl_date_parse(const char *text, FlDateReadings *readings)
{
    *readings = (FlDateReadings){0};
    FlDateFields fields;
    if (fl_date_fields_scan(text, &fields))
        for (FlDateOrder order = 0; order < FL_DATE_ORDER_UNKNOWN; order++)
            readings->orders |= (unsigned)read_in_order(&fields, order, &readings->moments[order])
                                << order;
    FlMoment moment;
    if (!readings->orders && read_number(text, &moment))
        *readings = (FlDateReadings){EVERY_ORDER, {moment, moment, moment}};
    return readings->orders != 0;
}

void
fl_date_format(int64_t day, char text[FL_DATE_SIZE])
{
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(day + JULIAN_1970));
    g_snprintf(text, FL_DATE_SIZE, "%04d-%02d-%02d", g_date_get_year(&date),
               (int)g_date_get_month(&date), g_date_get_day(&date));
}
