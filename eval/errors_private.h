/* The inside of a forecaster's errors. */
#ifndef FL_EVAL_ERRORS_PRIVATE_H
#define FL_EVAL_ERRORS_PRIVATE_H

#include "eval/errors.h"

enum {
    FL_N_NAIVE = 3 /* the last value, a day earlier and a week earlier */
};

/* A judged row that has a forecast. */
typedef struct {
    FlTime origin;
    double actual;
    FlForecast forecast;
    double naive[FL_N_NAIVE];
} FlErrorRow;

/* A host that has some. Appending shares it, as there are many rows. */
typedef struct {
    char *id;
    double mean; /* of its actual values */
    size_t n_rows;
    FlErrorRow *rows; /* by time */
} FlHostErrors;

struct FlErrors {
    FlTime horizon;
    size_t resamples;
    size_t n_judged;
    GPtrArray *hosts; /* FlHostErrors, each in an atomic reference-counted box */
};

#endif
