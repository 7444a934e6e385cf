/* Robust summaries of a host's target up to a row. Distances are in rows. */
#ifndef FL_DETECTORS_FORECAST_PAST_H
#define FL_DETECTORS_FORECAST_PAST_H

#include <math.h>

#include "core/host.h"

enum {
    FL_PAST_MAX_VALUES = 32 /* in one median */
};

typedef struct {
    const FlSeries *series;
    int64_t now;             /* the last row that may be read: a known one, or -1 */
    int64_t hour, day, week; /* at least 1 */
} FlPast;

/* Known values, in rising order. */
typedef struct {
    size_t count;
    float values[FL_PAST_MAX_VALUES];
} FlSorted;

/* Ends at the latest known row up to `row`. */
FlPast
fl_past_until(const FlSeries *series, int64_t row);

/* NaN for a gap and for a row outside the past. */
static inline float
fl_past_at(const FlPast *past, int64_t row)
{
    return row < 0 || row > past->now
               ? NAN
               : (float)fl_series_row(past->series, (size_t)row)[FL_HOST_TARGET];
}

/* How many seasons before `row` the latest row of the past with the same phase lies. */
static inline int64_t
fl_past_seasons_back(const FlPast *past, int64_t row, int64_t season)
{
    return (row - past->now + season - 1) / season;
}

/* Skips NaN. */
void
fl_sorted_add(FlSorted *sorted, float value);

/* NaN of no values. */
float
fl_sorted_median(const FlSorted *sorted);

/* The median of the rows `last`, `last - step` and so on, `count` in all. */
float
fl_past_median(const FlPast *past, int64_t last, int64_t step, int64_t count);

/* The median of the `span` rows that end with `last`, from an even sample of them. */
float
fl_past_level(const FlPast *past, int64_t last, int64_t span);

#endif
