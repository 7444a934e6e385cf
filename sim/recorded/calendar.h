/* The days on which a fleet was observed. */
#ifndef FL_SIM_RECORDED_CALENDAR_H
#define FL_SIM_RECORDED_CALENDAR_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/schema.h"

enum {
    FL_CALENDAR_DAYS = 1 << 16, /* from 1970 into 2149 */
};

typedef struct {
    atomic_size_t readings[FL_CALENDAR_DAYS];
    /* Known once it is closed. */
    FlTime first_day, last_day;
    FlTime leaving_day; /* a drive that is last seen before this day has left */
} FlCalendar;

/* The day of a time in Unix seconds, or -1 if the calendar does not have it. */
FlTime
fl_calendar_day(int64_t time);

void
fl_calendar_close(FlCalendar *calendar);

/* Whether a day lies so far from the bulk of the readings that a clock must have been wrong. */
bool
fl_calendar_is_wild(const FlCalendar *calendar, FlTime day);

#endif
