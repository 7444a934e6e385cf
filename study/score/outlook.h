/* The coming week of one host, as a forecaster sees it. */
#ifndef FL_STUDY_SCORE_OUTLOOK_H
#define FL_STUDY_SCORE_OUTLOOK_H

#include "core/date.h"
#include "detectors/detector.h"

#define FL_NEVER INT64_MAX

enum {
    FL_OUTLOOK_SECONDS = 7 * FL_SECONDS_PER_DAY
};

typedef struct {
    FlTime origin, time;
    FlForecast forecast;
} FlOutlookPoint;

/* The extremes of the points on one day in UTC. */
typedef struct {
    int64_t day;
    double least, most; /* of the forecast */
    double low, high;   /* of its interval; NaN if there is none */
} FlOutlookDay;

typedef struct {
    FlTime now;     /* of the last row */
    double used;    /* then */
    GArray *points; /* of FlOutlookPoint, in order; leads without a forecast are left out */
    GArray *days;   /* of FlOutlookDay */
    /* When use reaches FL_EXHAUSTED_PERCENT by the forecast, and by the interval's upper edge if
     * that is sooner; or FL_NEVER. */
    FlTime runs_out, earliest;
} FlOutlook;

/* Knows only the last row so far. */
void
fl_outlook_init(FlOutlook *outlook, const FlSeries *series);

/* `at_horizon` holds the forecast for the detector's horizon from each row of `series`. */
void
fl_outlook_forecast(FlOutlook *outlook, const FlDetector *detector, const FlSeries *series,
                    const FlForecast *at_horizon);

/* The time of the last point, or `now`. */
FlTime
fl_outlook_end(const FlOutlook *outlook);

void
fl_outlook_clear(FlOutlook *outlook);

#endif
