/* What the errors of past forecasts say about each candidate, and about their blend. */
#ifndef FL_DETECTORS_FORECAST_REVIEW_H
#define FL_DETECTORS_FORECAST_REVIEW_H

#include "detectors/forecast/candidates.h"

enum {
    FL_MIN_TRIALS = 12,
    FL_MAX_TRIALS = 288,
};

/* The errors of every candidate in forecasts that have come true, the newer ones first. */
typedef struct {
    size_t count;
    FlCandidates errors[FL_MAX_TRIALS];
} FlTrials;

typedef struct {
    FlCandidates weights;
    float below, above; /* from the blend to the ends of its 80% interval */
    float typical_error;
    FlCandidate prompt; /* the best of those that take up a new level at once */
    float prompt_error;
    float largest_change; /* of the target in any trial */
} FlReview;

/* Each candidate's errors count `handicaps` times. */
FlReview
fl_review(const FlTrials *trials, const FlCandidates *handicaps);

float
fl_candidates_weighted(const FlCandidates *weights, const FlCandidates *values);

#endif
