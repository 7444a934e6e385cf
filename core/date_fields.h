/* The layer beneath core/date.h: a text to its fields, whose order is still open. */
#ifndef FL_CORE_DATE_FIELDS_H
#define FL_CORE_DATE_FIELDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int value;
    size_t n_digits; /* 0 for the name of a month */
} FlDateField;

typedef struct {
    FlDateField date[3];
    size_t n_date;
    char mark; /* after the first number */
    bool has_clock, has_zone;
    int clock_seconds, zone_seconds;
} FlDateFields;

/* Fails unless the text has three fields of a date, and beside them only a weekday, a time and a
 * zone. */
bool
fl_date_fields_scan(const char *text, FlDateFields *fields);

#endif
