/* Dates and times as people spell them, for every reader. */
#ifndef FL_CORE_DATE_H
#define FL_CORE_DATE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    FL_SECONDS_PER_HOUR = 3600,
    FL_SECONDS_PER_DAY = 86400,
    FL_DATE_SIZE = 16,
};

/* Of day, month and year in a date such as 03/04/18. */
typedef enum {
    FL_DATE_DMY,
    FL_DATE_MDY,
    FL_DATE_YMD,
    FL_DATE_ORDER_UNKNOWN, /* also the number of orders */
} FlDateOrder;

/* "dmy", "mdy", "ymd" and NULL. */
extern const char *const fl_date_order_names[];

typedef struct {
    int64_t seconds;  /* since 1970 on the clock as written; Unix time is this less the zone */
    int zone_seconds; /* ahead of UTC; 0 if no zone is written */
    bool has_zone;    /* it is written, or the text is a Unix time */
} FlMoment;

typedef struct {
    unsigned orders; /* bit 1 << order for each in which the text is a date */
    FlMoment moments[FL_DATE_ORDER_UNKNOWN];
} FlDateReadings;

/* Takes 2018-02-25, 2018/2/25, 20180225, 2/25/18, 25.02.2018, 25-Feb-2018 and "Sun, Feb 25th,
 * 2018", each with or without a time and a zone; Unix time from seconds to nanoseconds; and a
 * spreadsheet's count of days. A spelling that shows its own order reads the same in every order.
 */
bool
fl_date_parse(const char *text, FlDateReadings *readings);

/* "2018-01-31" for a day since 1970-01-01. */
void
fl_date_format(int64_t day, char text[FL_DATE_SIZE]);

#endif
