/* Turns a judged experiment into rows of the result files, and of the summary. */
#ifndef FL_STUDY_REPORT_H
#define FL_STUDY_REPORT_H

#include "study/experiment.h"
#include "study/summary.h"
#include "study/tables.h"

gboolean
fl_report_experiment(const FlExperiment *experiment, const char *const *swept_keys,
                     const FlRunner *runner, FlTables *tables, FlSummary *summary, GError **error);

/* "key = value, key = value" */
char *
fl_report_point_label(const char *const *swept_keys, const char *const *values);

#endif
