/* Dates and times as people spell them, for every reader. */
#ifndef FL_CORE_DATE_H
#define FL_CORE_DATE_H

#include <glib.h>
#include <stdint.h>

enum {
    FL_SECONDS_PER_DAY = 86400,
    FL_DATE_SIZE = 16,
};

/* "2018-01-31" for a day since 1970-01-01. */
void
fl_date_format(int64_t day, char text[FL_DATE_SIZE]);

#endif
