#include "detectors/forecast/candidates.h"

enum {
    PROFILE_DAYS = 7,
    PROFILE_WEEKS = 3,
    GROWTH_VALUES = 5,
    ANCHOR_VALUES = 11,
    DRIFT_SEASONS = 3,
};

/* The median of the latest `count` seasons at the phase of `row`. */
static float
profile(const FlPast *past, int64_t row, int64_t season, int64_t count)
{
    return fl_past_median(past, row - fl_past_seasons_back(past, row, season) * season, season,
                          count);
}

/* The same with the rows on either side, for a season that has given few values. */
static float
wide_profile(const FlPast *past, int64_t row, int64_t season, int64_t count)
{
    const int64_t last = row - fl_past_seasons_back(past, row, season) * season;
    FlSorted sorted = {0};
    for (int64_t i = 0; i < count; i++)
        for (int64_t side = -1; side <= 1; side++)
            fl_sorted_add(&sorted, fl_past_at(past, last - i * season + side));
    return fl_sorted_median(&sorted);
}

/* A row plus the change that followed it in `count` earlier seasons; the median of that over the
 * last `span` rows. Each season counts from its own level, so a shift spoils one at most. */
static float
anchored(const FlPast *past, int64_t target, int64_t span, int64_t season, int64_t count)
{
    const int64_t step = (span + ANCHOR_VALUES - 1) / ANCHOR_VALUES;
    const int64_t same_phase = past->now + (target - past->now) % season;
    FlSorted forecasts = {0};
    for (int64_t row = past->now; row > past->now - span; row -= step) {
        FlSorted changes = {0};
        for (int64_t back = season; back <= count * season; back += season)
            fl_sorted_add(&changes,
                          fl_past_at(past, same_phase - back) - fl_past_at(past, row - back));
        fl_sorted_add(&forecasts, fl_past_at(past, row) + fl_sorted_median(&changes));
    }
    return fl_sorted_median(&forecasts);
}

/* The growth in one `step` that most of the last few agree on, so that a shift is none. */
static float
growth(const FlPast *past, int64_t step, int64_t n_steps)
{
    const int64_t spacing = MAX(step / GROWTH_VALUES, 1) | 1;
    FlSorted steps = {0};
    for (int64_t i = 0; i < n_steps; i++) {
        FlSorted changes = {0};
        for (int64_t j = 0, row = past->now - i * step; j < GROWTH_VALUES; j++, row -= spacing)
            fl_sorted_add(&changes, fl_past_at(past, row) - fl_past_at(past, row - step));
        fl_sorted_add(&steps, fl_sorted_median(&changes));
    }
    return steps.count >= DRIFT_SEASONS ? fl_sorted_median(&steps) : NAN;
}

static float
drift(const FlPast *past, int64_t target, int64_t season, int64_t n_seasons)
{
    return wide_profile(past, target, season, 1) +
           growth(past, season, n_seasons) * (float)fl_past_seasons_back(past, target, season);
}

static float
naive(const FlPast *past, int64_t target, int64_t season)
{
    const FlTime period = past->series->period;
    return (float)fl_host_naive(past->series, (size_t)past->now, (target - past->now) * period,
                                season * period);
}

FlCandidates
fl_candidates_forecast(const FlPast *past, int64_t target)
{
    const int64_t now = past->now;
    const int64_t hour = past->hour;
    const int64_t day = past->day;
    const int64_t week = past->week;
    const float last = fl_past_at(past, now);
    const float recent = fl_past_level(past, now, MAX(hour / 2, 3));
    FlCandidates candidates = {{
        [FL_CANDIDATE_LAST_VALUE] = last,
        [FL_CANDIDATE_YESTERDAY] = naive(past, target, day),
        [FL_CANDIDATE_LAST_WEEK] = naive(past, target, week),
        [FL_CANDIDATE_HALF_HOUR] = recent,
        [FL_CANDIDATE_TWO_HOURS] = fl_past_level(past, now, 2 * hour),
        [FL_CANDIDATE_SIX_HOURS] = fl_past_level(past, now, 6 * hour),
        [FL_CANDIDATE_DAY] = fl_past_level(past, now, day),
        [FL_CANDIDATE_WEEK] = fl_past_level(past, now, week),
        [FL_CANDIDATE_HOURLY_SHORT] = profile(past, target, hour, 5),
        [FL_CANDIDATE_HOURLY_LONG] = profile(past, target, hour, 24),
        [FL_CANDIDATE_TWO_HOURLY_SHORT] = profile(past, target, 2 * hour, 4),
        [FL_CANDIDATE_TWO_HOURLY_LONG] = profile(past, target, 2 * hour, 12),
        [FL_CANDIDATE_SIX_HOURLY] = profile(past, target, 6 * hour, 8),
        [FL_CANDIDATE_DAILY] = profile(past, target, day, PROFILE_DAYS),
        [FL_CANDIDATE_DAILY_LONG] = profile(past, target, day, 21),
        [FL_CANDIDATE_WEEKLY] = wide_profile(past, target, week, PROFILE_WEEKS),
        [FL_CANDIDATE_DAILY_FROM_ROW] = anchored(past, target, 1, day, PROFILE_DAYS),
        [FL_CANDIDATE_DAILY_FROM_HOUR] = anchored(past, target, hour, day, PROFILE_DAYS),
        [FL_CANDIDATE_DAILY_FROM_DAY] = anchored(past, target, day, day, PROFILE_DAYS),
        [FL_CANDIDATE_WEEKLY_FROM_HOUR] = anchored(past, target, hour, week, PROFILE_WEEKS),
        [FL_CANDIDATE_WEEKLY_FROM_DAY] = anchored(past, target, day, week, PROFILE_WEEKS),
        [FL_CANDIDATE_LINE] = recent + growth(past, 2 * hour, DRIFT_SEASONS) *
                                           (float)(target - now + 1) / (float)(2 * hour),
        [FL_CANDIDATE_DAILY_DRIFT] = drift(past, target, day, 5),
        [FL_CANDIDATE_WEEKLY_DRIFT] = drift(past, target, week, DRIFT_SEASONS),
    }};
    for (size_t i = 0; i < FL_N_CANDIDATES; i++)
        candidates.of[i] = isnan(candidates.of[i]) ? last : CLAMP(candidates.of[i], 0, 100);
    return candidates;
}

bool
fl_candidate_is_prompt(FlCandidate candidate)
{
    return candidate == FL_CANDIDATE_LAST_VALUE || candidate == FL_CANDIDATE_HALF_HOUR ||
           candidate == FL_CANDIDATE_DAILY_FROM_ROW || candidate == FL_CANDIDATE_DAILY_FROM_HOUR ||
           candidate == FL_CANDIDATE_WEEKLY_FROM_HOUR;
}
