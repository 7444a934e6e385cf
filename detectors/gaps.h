/* The rules for missing data that detectors share, in training and in scoring. */
#ifndef FL_DETECTORS_GAPS_H
#define FL_DETECTORS_GAPS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* A row with nothing known in it is neither learnt from nor scored. */
static inline bool
fl_row_is_blank(const double *row, size_t n_channels)
{
    size_t channel = 0;
    while (channel < n_channels && isnan(row[channel]))
        channel++;
    return channel == n_channels;
}

static inline size_t
fl_rows_leading_blanks(const double *rows, size_t n_rows, size_t n_channels)
{
    size_t row = 0;
    while (row < n_rows && fl_row_is_blank(rows + row * n_channels, n_channels))
        row++;
    return row;
}

/* A missing value takes its channel's last known one. */
static inline double
fl_value_or(double value, double last_known)
{
    return isnan(value) ? last_known : value;
}

/* Sorts the worst score first, and an unknown one last. */
static inline int
fl_scores_compare(double first, double second)
{
    const double a = fl_value_or(first, -HUGE_VAL);
    const double b = fl_value_or(second, -HUGE_VAL);
    return (a < b) - (a > b);
}

#endif
