#include "core/date.h"

enum {
    JULIAN_1970 = 719163 /* as GDate counts, from 1 January of the year 1 */
};

void
fl_date_format(int64_t day, char text[FL_DATE_SIZE])
{
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(day + JULIAN_1970));
    g_snprintf(text, FL_DATE_SIZE, "%04d-%02d-%02d", g_date_get_year(&date),
               (int)g_date_get_month(&date), g_date_get_day(&date));
}
