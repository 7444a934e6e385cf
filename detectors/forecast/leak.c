#include "detectors/forecast/leak.h"

enum {
    N_STEPS = 8, /* between the blocks that must each lie above the one before */
    BLOCK_VALUES = 7,
    REACH = 8, /* growth is continued for so many times as long as it was seen */
    RECORD_DAYS = 7,
};

/* In points, over all steps. */
static const float least_rise = 3;
/* No step may be smaller than this share of the median step. */
static const float evenness = 0.5F;

/* The median of the block that ends with `last`, less the rows `lag` earlier unless that is 0. */
static float
block_level(const FlPast *past, int64_t last, int64_t block, int64_t lag)
{
    const int64_t step = (block + BLOCK_VALUES - 1) / BLOCK_VALUES;
    FlSorted sorted = {0};
    for (int64_t row = last; row > last - block; row -= step)
        fl_sorted_add(&sorted, fl_past_at(past, row) - (lag > 0 ? fl_past_at(past, row - lag) : 0));
    return fl_sorted_median(&sorted);
}

/* In points for each row; 0 unless the growth is steady. */
static float
steady_slope(const FlPast *past, int64_t block, int64_t lag)
{
    FlSorted steps = {0};
    float later = block_level(past, past->now, block, lag);
    for (int64_t i = 1; i <= N_STEPS; i++) {
        const float earlier = block_level(past, past->now - i * block, block, lag);
        if (!(later > earlier))
            return 0;
        fl_sorted_add(&steps, later - earlier);
        later = earlier;
    }
    const float step = fl_sorted_median(&steps);
    return steps.values[0] >= evenness * step && N_STEPS * step >= least_rise ? step / (float)block
                                                                              : 0;
}

/* A morning's rise is steady too, but it was there `lag` earlier as well. */
static bool
is_habit(const FlPast *past, int64_t block, float slope, int64_t lag)
{
    const int64_t span = N_STEPS * block;
    const float rise = block_level(past, past->now - lag, block, 0) -
                       block_level(past, past->now - lag - span, block, 0);
    return span < past->day && rise > slope * (float)span / 2;
}

/* A leak leaves the same time of earlier days behind. */
static bool
sets_record(const FlPast *past, int64_t block, float slope)
{
    const float margin = slope * (float)MIN(N_STEPS * block, past->day) / 2;
    const float level = block_level(past, past->now, block, 0);
    for (int64_t day = 1; day <= RECORD_DAYS; day++)
        if (block_level(past, past->now - day * past->day, block, 0) > level - margin)
            return false;
    return true;
}

/* In points for each row; 0 if blocks of this length show no leak. */
static float
leak_slope(const FlPast *past, int64_t block)
{
    /* Under a daily load, growth shows only against the same time of a day before it began. */
    const int64_t lags[] = {past->week, 2 * past->day};
    float slope = steady_slope(past, block, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(lags); i++)
        if (slope > 0 && is_habit(past, block, slope, lags[i]))
            slope = 0;
    for (size_t i = 0; slope <= 0 && i < G_N_ELEMENTS(lags); i++)
        slope = steady_slope(past, block, lags[i]);
    return slope > 0 && sets_record(past, block, slope) ? slope : 0;
}

static float
day_peak(const FlPast *past)
{
    float peak = 0;
    for (int64_t row = past->now; row > past->now - past->day; row -= past->hour)
        peak = fmaxf(peak, fl_past_level(past, row, past->hour));
    return peak;
}

float
fl_leak_forecast(const FlPast *past, int64_t target)
{
    const int64_t hour = past->hour;
    const int64_t blocks[] = {past->day, 8 * hour, 4 * hour, 2 * hour, hour, MAX(hour / 2, 1)};
    float highest = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        const int64_t block = blocks[i];
        const float slope = leak_slope(past, block);
        const int64_t rows = MIN(target - past->now, block * N_STEPS * REACH) + block / 2;
        if (slope > 0)
            highest = fmaxf(highest, block_level(past, past->now, block, 0) + slope * (float)rows);
    }
    return !isnan(highest) && highest > day_peak(past) + least_rise ? highest : NAN;
}
