#include "detectors/forecast/shift.h"

enum {
    N_DAYS = 22,
    MIN_CHANGES = 3,
};

/* In usual changes of level from one day to the next. */
static const float least_shift = 2;
/* On top of that, for a host whose level hardly changes. */
static const float least_shift_points = 0.5F;
static const float prohibitive = 1e6F;

/* The days before today that a candidate draws on. */
static const struct {
    FlCandidate candidate;
    size_t first, last, step;
} memories[] = {
    {FL_CANDIDATE_LAST_WEEK, 7, 7, 1}, {FL_CANDIDATE_WEEK, 0, 6, 1},
    {FL_CANDIDATE_DAILY, 0, 6, 1},     {FL_CANDIDATE_DAILY_LONG, 0, 20, 1},
    {FL_CANDIDATE_WEEKLY, 7, 21, 7},
};

void
fl_shift_bar_stale(const FlPast *past, FlCandidates *handicaps)
{
    float levels[N_DAYS];
    FlSorted changes = {0};
    for (int64_t day = 0; day < N_DAYS; day++) {
        levels[day] = fl_past_level(past, past->now - day * past->day, past->day);
        if (day > 0)
            fl_sorted_add(&changes, fabsf(levels[day] - levels[day - 1]));
    }
    if (changes.count < MIN_CHANGES)
        return;
    const float limit = least_shift * fl_sorted_median(&changes) + least_shift_points;
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        FlSorted remembered = {0};
        for (size_t day = memories[i].first; day <= memories[i].last; day += memories[i].step)
            fl_sorted_add(&remembered, levels[day]);
        if (fabsf(fl_sorted_median(&remembered) - levels[0]) > limit)
            handicaps->of[memories[i].candidate] = prohibitive;
    }
}
