#include "detectors/forecast/review.h"

#include <gsl/gsl_statistics_float.h>

enum {
    PICKS = 8,
    SPELLS = 4,
};

/* The least error that counts, in points: it keeps ratios finite on a constant host. */
static const float least_error = 1e-4F;
/* A candidate that errs 7% more than another gets half its weight. */
static const float merit_power = 10;
static const float joint_share = 1.0F / 3;
/* In usual errors of a trial's best candidate. */
static const float unforeseen = 10;
/* On either side of the interval. */
static const double tail = 0.1;

/* Each candidate's mean absolute error, once `offsets` are added to its errors. */
static FlCandidates
mean_errors(const FlTrials *trials, const float *offsets, const FlCandidates *handicaps)
{
    FlCandidates sums = {0};
    for (size_t i = 0; i < trials->count; i++)
        for (size_t k = 0; k < FL_N_CANDIDATES; k++)
            sums.of[k] += fabsf(offsets[i] + trials->errors[i].of[k]);
    FlCandidates means;
    for (size_t k = 0; k < FL_N_CANDIDATES; k++)
        means.of[k] = (sums.of[k] / (float)trials->count + least_error) * handicaps->of[k];
    return means;
}

static FlCandidate
least(const FlCandidates *errors, bool only_prompt)
{
    FlCandidate best = FL_CANDIDATE_LAST_VALUE;
    for (FlCandidate k = 0; k < FL_N_CANDIDATES; k++)
        if (errors->of[k] < errors->of[best] && (!only_prompt || fl_candidate_is_prompt(k)))
            best = k;
    return best;
}

/* Hands out `share` by merit, which is steady but blind to errors that cancel. */
static void
weigh_singly(const FlCandidates *errors, float share, FlCandidates *weights)
{
    const float best = errors->of[least(errors, false)];
    FlCandidates merits;
    float total = 0;
    for (size_t k = 0; k < FL_N_CANDIDATES; k++) {
        merits.of[k] = powf(best / errors->of[k], merit_power);
        total += merits.of[k];
    }
    for (size_t k = 0; k < FL_N_CANDIDATES; k++)
        weights->of[k] += share * merits.of[k] / total;
}

/* Hands out `share` in equal parts, each to the candidate that best joins those picked so far. */
static void
weigh_jointly(const FlTrials *trials, const FlCandidates *handicaps, float share,
              FlCandidates *weights)
{
    float sums[FL_MAX_TRIALS] = {0};
    for (size_t pick = 0; pick < PICKS; pick++) {
        const FlCandidates errors = mean_errors(trials, sums, handicaps);
        const FlCandidate best = least(&errors, false);
        weights->of[best] += share / PICKS;
        for (size_t i = 0; i < trials->count; i++)
            sums[i] += trials->errors[i].of[best];
    }
}

float
fl_candidates_weighted(const FlCandidates *weights, const FlCandidates *values)
{
    float sum = 0;
    for (size_t k = 0; k < FL_N_CANDIDATES; k++)
        sum += weights->of[k] * values->of[k];
    return sum;
}

/* Reorders the values. */
static float
quantile(float *values, size_t count, double share)
{
    return gsl_stats_float_select(values, 1, count, (size_t)(share * (double)count));
}

/* The least median of a few spells of trials. A shift fills a whole lead with large errors, which
 * may be most of the trials. Reorders the sizes. */
static float
calm_median(float *sizes, size_t count)
{
    const size_t length = count / SPELLS;
    float calmest = INFINITY;
    for (size_t spell = 0; spell < SPELLS; spell++)
        calmest = fminf(calmest, quantile(sizes + count - (spell + 1) * length, length, 0.5));
    return calmest;
}

/* A shift or a spike that nothing foresaw would reward whichever candidate happened to lean its
 * way. So a trial is scaled down if even its best candidate erred by far more than is usual. */
static FlTrials
tame(const FlTrials *trials)
{
    float sizes[FL_MAX_TRIALS];
    float order[FL_MAX_TRIALS];
    for (size_t i = 0; i < trials->count; i++) {
        sizes[i] = INFINITY;
        for (size_t k = 0; k < FL_FIRST_GROWING_CANDIDATE; k++)
            sizes[i] = MIN(sizes[i], fabsf(trials->errors[i].of[k]));
        order[i] = sizes[i];
    }
    const float limit = unforeseen * calm_median(order, trials->count) + least_error;
    FlTrials tamed = *trials;
    for (size_t i = 0; i < trials->count; i++)
        for (size_t k = 0; sizes[i] > limit && k < FL_N_CANDIDATES; k++)
            tamed.errors[i].of[k] *= limit / sizes[i];
    return tamed;
}

/* The interval must hold for the newer trials and for the older ones, as errors come in spells. */
static void
measure_spread(const FlTrials *trials, FlReview *review)
{
    const size_t count = trials->count;
    float errors[FL_MAX_TRIALS];
    float sizes[FL_MAX_TRIALS];
    float prompt_sizes[FL_MAX_TRIALS];
    review->below = review->above = review->largest_change = least_error;
    for (size_t i = 0; i < count; i++) {
        const FlCandidates *trial = &trials->errors[i];
        errors[i] = fl_candidates_weighted(&review->weights, trial);
        sizes[i] = fabsf(errors[i]);
        prompt_sizes[i] = fabsf(trial->of[review->prompt]);
        review->largest_change =
            fmaxf(review->largest_change, fabsf(trial->of[FL_CANDIDATE_LAST_VALUE]));
    }
    for (size_t half = 0; half < 2; half++) {
        float *part = errors + half * (count / 2);
        review->below = fmaxf(review->below, -quantile(part, count / 2, tail));
        review->above = fmaxf(review->above, quantile(part, count / 2, 1 - tail));
    }
    review->typical_error = calm_median(sizes, count) + least_error;
    review->prompt_error = calm_median(prompt_sizes, count) + least_error;
}

FlReview
fl_review(const FlTrials *trials, const FlCandidates *handicaps)
{
    g_assert(trials->count >= FL_MIN_TRIALS);
    const FlTrials tamed = tame(trials);
    const FlCandidates errors = mean_errors(&tamed, (float[FL_MAX_TRIALS]){0}, handicaps);
    FlReview review = {.prompt = least(&errors, true)};
    weigh_singly(&errors, 1 - joint_share, &review.weights);
    weigh_jointly(&tamed, handicaps, joint_share, &review.weights);
    measure_spread(trials, &review);
    return review;
}
