/* The result files that evaluation fills. Each row starts with cells that the caller gives. */
#ifndef FL_EVAL_RESULTS_H
#define FL_EVAL_RESULTS_H

#include "core/csv_writer.h"
#include "eval/verdict.h"

typedef enum {
    FL_RESULT_ROC,
    FL_RESULT_PR,
    FL_RESULT_DELAY,
    FL_RESULT_EVENTS,
    FL_N_RESULTS,                        /* that every study has */
    FL_RESULT_THRESHOLDS = FL_N_RESULTS, /* a fleet's alone */
    FL_N_FLEET_RESULTS,
} FlResult;

/* Texts of neighbouring cells, NULL-terminated. */
typedef const char *const *FlCells;

/* "roc.csv" */
const char *
fl_result_file_name(FlResult result);

/* `leading` names the swept keys and then "detector"; `stratum_columns` names what tells strata
 * apart ("pattern", "rate"), which only events.csv shows. */
void
fl_result_write_columns(FlResult result, FlCsvWriter *writer, const FlProtocol *protocol,
                        FlCells leading, FlCells stratum_columns);

/* `leading` and each of `strata`, one for each stratum, hold the values of those columns. */
void
fl_result_write_rows(FlResult result, FlCsvWriter *writer, const FlVerdict *verdict,
                     FlCells leading, const FlCells *strata);

#endif
