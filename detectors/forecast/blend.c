#include "detectors/forecast/blend.h"

#include "detectors/forecast/review.h"
#include "detectors/forecast/shift.h"

enum {
    REVIEW_ROWS = 6, /* weights hold for so long */
    N_TIERS = 3,
    SLOTS_PER_ROW = 64,
};

static const float favourite_handicap = 0.9F;
/* Growth that was only luck costs much at a long lead. */
static const float growing_handicap = 1.1F;
/* In usual errors of the prompt candidate: a blend this far from it begins to yield. */
static const float surprising_gap = 4.4F;
/* In largest changes seen: beyond it, only the last value is trusted. */
static const float unheard_of_gap = 3;

/* Until there are errors to go by. */
static const FlReview first_review = {
    .weights.of[FL_CANDIDATE_LAST_VALUE] = 1,
    .below = 5,
    .above = 5,
    .typical_error = 1,
    .prompt_error = 1,
};

/* Trials thin out with age. The steps share no factor with a day of 10-minute rows, so they meet
 * every time of day. */
typedef struct {
    int64_t step, count;
} Tier;

static const Tier thorough_tiers[N_TIERS] = {{1, 24}, {5, 144}, {25, 120}};
static const Tier quick_tiers[N_TIERS] = {{5, 6}, {13, 54}, {83, 36}};

typedef struct {
    int64_t row, lead;
    FlCandidates candidates;
} Slot;

struct FlBlender {
    const FlSeries *series;
    int64_t lead;
    FlCandidate favourite;
    const Tier *tiers;
    size_t n_slots;
    Slot *slots;
    int64_t review_row; /* -1 before the first */
    FlReview review;
};

FlBlender *
fl_blender_new(const FlSeries *series, size_t first, int64_t lead, FlCandidate favourite,
               bool thorough)
{
    g_assert(lead > 0);
    const size_t n_slots = MIN(series->n_rows, (series->n_rows - first) * SLOTS_PER_ROW) + 1;
    FlBlender *blender = g_new(FlBlender, 1);
    *blender = (FlBlender){series,          lead,
                           favourite,       thorough ? thorough_tiers : quick_tiers,
                           n_slots,         g_new0(Slot, n_slots),
                           .review_row = -1};
    return blender;
}

void
fl_blender_free(FlBlender *blender)
{
    g_free(blender->slots);
    g_free(blender);
}

/* NULL if no row up to `row` is known. Valid until the next call. */
static const FlCandidates *
candidates_at(FlBlender *blender, int64_t row, int64_t lead)
{
    Slot *slot = &blender->slots[(size_t)row % blender->n_slots];
    if (slot->row != row || slot->lead != lead) {
        const FlPast past = fl_past_until(blender->series, row);
        if (past.now < 0)
            return NULL;
        *slot = (Slot){row, lead, fl_candidates_forecast(&past, row + lead)};
    }
    return &slot->candidates;
}

static void
gather_trials(FlBlender *blender, const FlPast *past, int64_t lead, FlTrials *trials)
{
    trials->count = 0;
    const Tier *tiers = blender->tiers;
    const int64_t latest = past->now - lead;
    for (size_t tier = 0; latest >= 0 && tier < N_TIERS; tier++) {
        const int64_t step = tiers[tier].step * MAX(past->hour / REVIEW_ROWS, 1);
        for (int64_t i = 0, row = latest - latest % step; i < tiers[tier].count && row >= 0;
             i++, row -= step) {
            const float actual = fl_past_at(past, row + lead);
            if (isnan(actual) || isnan(fl_past_at(past, row)))
                continue;
            const FlCandidates candidates = *candidates_at(blender, row, lead);
            FlCandidates *errors = &trials->errors[trials->count++];
            for (size_t k = 0; k < FL_N_CANDIDATES; k++)
                errors->of[k] = actual - candidates.of[k];
        }
    }
}

static FlCandidates
handicaps_of(const FlPast *past, FlCandidate favourite)
{
    FlCandidates handicaps;
    for (FlCandidate k = 0; k < FL_N_CANDIDATES; k++)
        handicaps.of[k] = k >= FL_FIRST_GROWING_CANDIDATE ? growing_handicap : 1;
    if (favourite < FL_N_CANDIDATES)
        handicaps.of[favourite] = favourite_handicap;
    fl_shift_bar_stale(past, &handicaps);
    return handicaps;
}

static FlReview
review_at(FlBlender *blender, int64_t row)
{
    const FlPast past = fl_past_until(blender->series, row);
    /* A young series has seen few forecasts of this lead come true, so shorter ones stand in. */
    for (int64_t lead = blender->lead; lead > 0; lead /= 2) {
        if (3 * lead > 2 * past.now)
            continue;
        FlTrials trials;
        gather_trials(blender, &past, lead, &trials);
        if (trials.count < FL_MIN_TRIALS)
            continue;
        const FlCandidates handicaps = handicaps_of(&past, blender->favourite);
        FlReview review = fl_review(&trials, &handicaps);
        const float widening = sqrtf((float)blender->lead / (float)lead);
        review.below *= widening;
        review.above *= widening;
        return review;
    }
    return first_review;
}

/* A blend far further from the prompt candidate than that one usually errs has missed a shift in
 * level, and the errors that would tell so are a whole lead away. */
static float
follow_shift(const FlReview *review, const FlCandidates *candidates, float value)
{
    const float last = candidates->of[FL_CANDIDATE_LAST_VALUE];
    if (fabsf(last - value) > unheard_of_gap * review->largest_change)
        return last;
    const float gap = candidates->of[review->prompt] - value;
    const float surprise = fabsf(gap) / review->prompt_error / surprising_gap;
    return value + gap * CLAMP(surprise - 1, 0, 1);
}

bool
fl_blender_forecast(FlBlender *blender, int64_t row, FlBlend *blend)
{
    const int64_t review_row = row - row % REVIEW_ROWS;
    if (blender->review_row != review_row)
        blender->review = review_at(blender, review_row);
    blender->review_row = review_row;
    const FlReview *review = &blender->review;
    const FlCandidates *candidates = candidates_at(blender, row, blender->lead);
    if (!candidates)
        return false;
    const float value =
        follow_shift(review, candidates, fl_candidates_weighted(&review->weights, candidates));
    *blend = (FlBlend){*candidates, value, review->below, review->above, review->typical_error};
    return true;
}
