/* What the result files say, as far as the pictures need it. NaN is an empty cell. */
#ifndef FL_PLOTS_FINDINGS_H
#define FL_PLOTS_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} FlVertex;

typedef struct {
    double value, low, high;
} FlRange;

typedef enum {
    FL_FOUND_AUC,
    FL_FOUND_AVERAGE_PRECISION,
    FL_FOUND_RECALL,
    FL_FOUND_PRECISION,
    FL_FOUND_F05,
    FL_FOUND_FP,
    FL_FOUND_TN,
    FL_FOUND_FALSE_ALARM_RATE,
    FL_FOUND_STRETCH_FALSE_POSITIVE_RATE,
    FL_FOUND_DELAY_MEAN,
    FL_FOUND_LEAD_MEDIAN,
    FL_N_FOUND
} FlFound;

typedef enum {
    FL_TRACE_ROC,    /* false-positive rate, true-positive rate */
    FL_TRACE_PR,     /* recall, precision */
    FL_TRACE_TIMING, /* false-alarm rate, mean delay or a fleet's median lead */
    FL_TRACE_RECALL, /* false-alarm rate, recall */
    FL_TRACE_EVENTS, /* delay or a fleet's lead, whether caught */
    FL_N_TRACES
} FlTrace;

typedef enum {
    FL_LOSS_TRAINING,
    FL_LOSS_HELD_OUT,
    FL_N_LOSSES
} FlLoss;

/* A part of a detector that learnt in epochs. */
typedef struct {
    char *name;
    GArray *losses[FL_N_LOSSES]; /* FlVertex: epoch, loss */
} FlPartFindings;

typedef struct {
    char *name;
    GPtrArray *parts; /* FlPartFindings */
    FlRange metrics[FL_N_FOUND];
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
    bool is_fleet;
} FlFindings;

/* Only the first `most_points` points get their traces. Without detectors there are no points. */
FlFindings *
fl_findings_read(const char *results_dir, size_t most_points, GError **error);

void
fl_findings_free(FlFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlFindings, fl_findings_free)

#endif
