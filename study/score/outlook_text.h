/* Hosts' outlooks for a person and for other programs. The formats are in docs/scoring.md. */
#ifndef FL_STUDY_SCORE_OUTLOOK_TEXT_H
#define FL_STUDY_SCORE_OUTLOOK_TEXT_H

#include "study/score/outlooks.h"

/* The first `top` hosts, then how many are in each state. */
char *
fl_outlooks_listing(const FlOutlooks *list, size_t top);

/* A line if all the data ends long before `clock`, in Unix seconds; else NULL. */
char *
fl_outlooks_age_warning(const FlOutlooks *list, FlTime clock);

/* The columns, NULL-terminated, and the rows of forecasts.csv. */
extern const char *const fl_outlooks_columns[];

void
fl_outlooks_write(const FlOutlooks *list, FlCsvWriter *writer);

char *
fl_outlooks_json(const FlOutlooks *list);

char *
fl_outlooks_prometheus(const FlOutlooks *list);

#endif
