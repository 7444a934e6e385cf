/* What the result files say, as far as the pictures need it. NaN is an empty cell. */
#ifndef FL_PLOTS_FINDINGS_H
#define FL_PLOTS_FINDINGS_H

#include <glib.h>

typedef struct {
    double x, y;
} FlVertex;

typedef enum {
    FL_FOUND_AUC,
    FL_FOUND_AVERAGE_PRECISION,
    FL_FOUND_RECALL,
    FL_FOUND_PRECISION,
    FL_FOUND_FP,
    FL_FOUND_TN,
    FL_FOUND_FALSE_ALARM_RATE,
    FL_FOUND_DELAY_MEAN,
    FL_N_FOUND
} FlFound;

typedef enum {
    FL_TRACE_ROC,    /* false-positive rate, true-positive rate */
    FL_TRACE_PR,     /* recall, precision */
    FL_TRACE_DELAY,  /* false-alarm rate, mean delay */
    FL_TRACE_RECALL, /* false-alarm rate, recall */
    FL_TRACE_EVENTS, /* delay, whether caught */
    FL_N_TRACES
} FlTrace;

typedef struct {
    char *name;
    double metrics[FL_N_FOUND];
    GArray *traces[FL_N_TRACES]; /* FlVertex, in the file's order */
} FlDetectorFindings;

/* One point of a sweep. */
typedef struct {
    char *label;          /* "key = value, key = value"; empty without a sweep */
    GPtrArray *detectors; /* FlDetectorFindings */
} FlPointFindings;

typedef struct {
    GPtrArray *swept_keys;
    GPtrArray *points; /* FlPointFindings, in the order of summary.csv */
    char *time_unit, *false_alarm_unit;
} FlFindings;

/* Only the first `most_points` points get their traces. Without detectors there are no points. */
FlFindings *
fl_findings_read(const char *results_dir, size_t most_points, GError **error);

void
fl_findings_free(FlFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlFindings, fl_findings_free)

#endif
