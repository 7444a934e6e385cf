/* What a detector would take to build in hardware. Detectors state it; evaluation prices it. */
#ifndef FL_CORE_COST_H
#define FL_CORE_COST_H

#include <stddef.h>

typedef struct {
    size_t units;         /* copies that work side by side: one for each region */
    size_t weights;       /* stored numbers, in all units */
    size_t multiply_adds; /* for one row, in all units */
    size_t neurons;       /* in all units */
    size_t layers;        /* steps that a row passes through one after another */
    size_t history_rows;  /* rows that a score depends on */
} FlCost;

#endif
