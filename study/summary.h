/* The figures of a finished study, as summary.csv and strata.csv hold them, for showing. */
#ifndef FL_STUDY_SUMMARY_H
#define FL_STUDY_SUMMARY_H

#include <glib.h>

#include "core/metric.h"
#include "core/series.h"

/* The metrics of the world or of one detector, at one point, for the whole or for one stratum. */
typedef struct {
    char *point;    /* "world.vcs = 2, seed = 1"; "" without a sweep */
    char *stratum;  /* "uniform 0.1"; "" for the whole */
    char *detector; /* "" for the world */
    GArray *metrics;
} FlSummaryRow;

typedef struct {
    FlTaskKind task;
    GPtrArray *rows;  /* FlSummaryRow; each point's world comes before its detectors */
    GPtrArray *notes; /* lines for the user */
} FlSummary;

FlSummary *
fl_summary_new(void);

void
fl_summary_free(FlSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSummary, fl_summary_free)

void
fl_summary_add(FlSummary *summary, const char *point, const char *stratum, const char *detector,
               GArray *metrics);

/* Takes `note`. NULL, "" and a repeat add nothing. */
void
fl_summary_note(FlSummary *summary, char *note);

/* NULL if there is no such metric. */
const FlMetric *
fl_summary_metric(const FlSummaryRow *row, const char *name);

#endif
