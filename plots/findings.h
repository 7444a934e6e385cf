/* What the result files say, as far as the pictures need it. NaN is an empty cell. */
#ifndef FL_PLOTS_FINDINGS_H
#define FL_PLOTS_FINDINGS_H

#include "core/host.h"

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
    FL_FOUND_MAE,
    FL_N_FOUND
} FlFound;

typedef enum {
    FL_TRACE_ROC,    /* false-positive rate, true-positive rate */
    FL_TRACE_PR,     /* recall, precision */
    FL_TRACE_TIMING, /* false-alarm rate, a NoC's mean delay or else the median lead */
    FL_TRACE_RECALL, /* false-alarm rate, recall */
    FL_TRACE_EVENTS, /* a NoC's delay or else the lead, whether caught */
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
    char *feature;
    double rank; /* the best is 1 */
} FlRank;

/* A part of a detector that ranked its features. */
typedef struct {
    char *name;
    GArray *ranks; /* FlRank */
} FlRankingFindings;

typedef struct {
    char *name;
    GPtrArray *parts;    /* FlPartFindings */
    GPtrArray *rankings; /* FlRankingFindings */
    FlRange metrics[FL_N_FOUND];
    GArray *traces[FL_N_TRACES]; /* FlVertex, in the file's order */
} FlDetectorFindings;

typedef struct {
    double time, actual;
    FlForecast forecast;
} FlForecastRow;

typedef struct FlSettingFindings FlSettingFindings;

/* One point of a sweep. */
typedef struct {
    char *label;          /* "key = value, key = value"; empty without a sweep */
    GPtrArray *detectors; /* FlDetectorFindings */
    FlSettingFindings *setting;
    /* The rest is for hosts. */
    char *horizon; /* as the user spelt it */
    FlTime horizon_seconds;
    const FlDetectorFindings *forecaster; /* the one to show; may be NULL */
    GArray *forecasts;                    /* FlForecastRow: its forecasts of the setting's host */
} FlPointFindings;

/* The points that differ in their horizon alone. Other than for hosts, that is a single point. */
struct FlSettingFindings {
    size_t index;
    char *label;       /* as a point's, without the horizon */
    GPtrArray *points; /* FlPointFindings, by horizon */
    char *host;        /* the first in forecasts.csv; may be NULL */
};

typedef struct {
    GPtrArray *swept_keys; /* for hosts the last is "horizon" */
    GPtrArray *settings;   /* FlSettingFindings, in the order of summary.csv */
    char *time_unit, *false_alarm_unit;
    FlTaskKind task;
    bool has_alarms; /* hosts without faults have none */
} FlFindings;

/* Only the first `most_settings` get their traces. Without detectors there are no settings. */
FlFindings *
fl_findings_read(const char *results_dir, size_t most_settings, GError **error);

/* Moves the point to its place among those of its setting. */
gboolean
fl_findings_set_horizon(FlPointFindings *point, const char *text, GError **error);

/* NULL if the point has none of that name. */
FlDetectorFindings *
fl_findings_detector(const FlPointFindings *point, const char *name);

void
fl_findings_free(FlFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlFindings, fl_findings_free)

#endif
