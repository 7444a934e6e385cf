#include "detectors/forecast/past.h"

#include "core/duration.h"

enum {
    LEVEL_VALUES = 21
};

FlPast
fl_past_until(const FlSeries *series, int64_t row)
{
    const int64_t day = MAX(FL_SECONDS_PER_DAY / series->period, 1);
    FlPast past = {series, row, MAX(day / 24, 1), day, 7 * day};
    while (past.now >= 0 && isnan(fl_past_at(&past, past.now)))
        past.now--;
    return past;
}

void
fl_sorted_add(FlSorted *sorted, float value)
{
    if (isnan(value))
        return;
    g_assert(sorted->count < FL_PAST_MAX_VALUES);
    /* Minima and maxima need no branch, and noise would make every branch a guess. */
    float *values = sorted->values;
    for (size_t i = 0; i < sorted->count; i++) {
        const float held = values[i];
        values[i] = held < value ? held : value;
        value = value > held ? value : held;
    }
    values[sorted->count++] = value;
}

float
fl_sorted_median(const FlSorted *sorted)
{
    const size_t count = sorted->count;
    return count > 0 ? (sorted->values[(count - 1) / 2] + sorted->values[count / 2]) / 2 : NAN;
}

float
fl_past_median(const FlPast *past, int64_t last, int64_t step, int64_t count)
{
    FlSorted sorted;
    sorted.count = 0;
    for (int64_t i = 0; i < count; i++)
        fl_sorted_add(&sorted, fl_past_at(past, last - i * step));
    return fl_sorted_median(&sorted);
}

float
fl_past_level(const FlPast *past, int64_t last, int64_t span)
{
    /* An odd step meets both phases of a load that alternates. */
    const int64_t step = (span + LEVEL_VALUES - 1) / LEVEL_VALUES | 1;
    return fl_past_median(past, last, step, (span + step - 1) / step);
}
