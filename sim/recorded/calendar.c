#include "sim/recorded/calendar.h"

#include "core/date.h"

#include "core/smart.h"

enum {
    MOST_GAP_DAYS = 3653, /* ten years */
    LIKELY_DAY = 20000,   /* in 2024; settles a tie between eras */
};

/* Days with readings that no long gap divides. */
typedef struct {
    FlTime first_day, last_day;
    size_t readings;
} Era;

FlTime
fl_calendar_day(int64_t time)
{
    const FlTime day = time / FL_SECONDS_PER_DAY;
    return time >= 0 && day < FL_CALENDAR_DAYS ? day : -1;
}

static bool
is_likelier(const Era *era, const Era *other)
{
    if (era->readings != other->readings)
        return era->readings > other->readings;
    return ABS(era->last_day - LIKELY_DAY) < ABS(other->last_day - LIKELY_DAY);
}

static Era
main_era(const FlCalendar *calendar)
{
    Era best = {0};
    Era era = {0};
    for (FlTime day = 0; day < FL_CALENDAR_DAYS; day++) {
        if (!calendar->readings[day])
            continue;
        if (!era.readings || day - era.last_day > MOST_GAP_DAYS)
            era = (Era){.first_day = day};
        era.last_day = day;
        era.readings += calendar->readings[day];
        if (is_likelier(&era, &best))
            best = era;
    }
    return best;
}

void
fl_calendar_close(FlCalendar *calendar)
{
    const Era era = main_era(calendar);
    calendar->first_day = era.first_day;
    calendar->last_day = era.last_day;
    FlTime day = era.last_day;
    for (int missed = 0; day > era.first_day; day--) {
        if (calendar->readings[day] && missed++ == FL_SMART_MOST_MISSED_DAYS)
            break;
    }
    calendar->leaving_day = day;
}

bool
fl_calendar_is_wild(const FlCalendar *calendar, FlTime day)
{
    return day < 0 || day < calendar->first_day - MOST_GAP_DAYS ||
           day > calendar->last_day + MOST_GAP_DAYS;
}
