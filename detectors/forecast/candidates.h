/* The simple forecasts that `forecast` blends. */
#ifndef FL_DETECTORS_FORECAST_CANDIDATES_H
#define FL_DETECTORS_FORECAST_CANDIDATES_H

#include "detectors/forecast/past.h"

typedef enum {
    FL_CANDIDATE_LAST_VALUE,
    FL_CANDIDATE_YESTERDAY,
    FL_CANDIDATE_LAST_WEEK,
    /* Medians of the latest rows. */
    FL_CANDIDATE_HALF_HOUR,
    FL_CANDIDATE_TWO_HOURS,
    FL_CANDIDATE_SIX_HOURS,
    FL_CANDIDATE_DAY,
    FL_CANDIDATE_WEEK,
    /* Medians at the same phase of earlier seasons. */
    FL_CANDIDATE_HOURLY_SHORT,
    FL_CANDIDATE_HOURLY_LONG,
    FL_CANDIDATE_TWO_HOURLY_SHORT,
    FL_CANDIDATE_TWO_HOURLY_LONG,
    FL_CANDIDATE_SIX_HOURLY,
    FL_CANDIDATE_DAILY,
    FL_CANDIDATE_DAILY_LONG,
    FL_CANDIDATE_WEEKLY,
    /* The level of the last row, hour or day, plus the change that the season brings. */
    FL_CANDIDATE_DAILY_FROM_ROW,
    FL_CANDIDATE_DAILY_FROM_HOUR,
    FL_CANDIDATE_DAILY_FROM_DAY,
    FL_CANDIDATE_WEEKLY_FROM_HOUR,
    FL_CANDIDATE_WEEKLY_FROM_DAY,
    /* Growth that goes on. */
    FL_CANDIDATE_LINE,
    FL_CANDIDATE_DAILY_DRIFT,
    FL_CANDIDATE_WEEKLY_DRIFT,
    FL_N_CANDIDATES,
    FL_FIRST_GROWING_CANDIDATE = FL_CANDIDATE_LINE,
    FL_N_NAIVE_CANDIDATES = FL_CANDIDATE_LAST_WEEK + 1,
} FlCandidate;

/* A number for each candidate. */
typedef struct {
    float of[FL_N_CANDIDATES];
} FlCandidates;

/* Forecasts of row `target`, from a past that is not empty. None is NaN. */
FlCandidates
fl_candidates_forecast(const FlPast *past, int64_t target);

/* Whether it takes up a new level within an hour or so. */
bool
fl_candidate_is_prompt(FlCandidate candidate);

#endif
