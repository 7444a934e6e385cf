/* Runs the built program as a user would, in the test's own folder. */
#ifndef FL_TESTS_PROGRAM_H
#define FL_TESTS_PROGRAM_H

#include "tests/harness.h"

#define FAULTLAB_PROGRAM FL_BUILD_DIR "/faultlab"

/* The harness owns the texts. */
typedef struct {
    int status;
    const char *out, *err;
} Outcome;

/* Runs a line of shell in which `faultlab` is the built program. */
Outcome
run_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same for a line that must succeed; returns its standard output. */
#define SUCCEED(...) require_success(run_shell(__VA_ARGS__), __FILE__, __LINE__)

const char *
require_success(Outcome outcome, const char *file, int line);

/* A cell ("value", "low", "high" or "n") of FOLDER/summary.csv. `detector` is "" for the world. */
double
summary_cell(const char *folder, const char *detector, const char *metric, const char *column);

/* The text of a file in the test's folder. */
const char *
result_text(const char *name);

#endif
