/* Continues a counter that wraps or resets. A value depends on earlier values alone. */
#ifndef FL_SIM_RECORDED_COUNTER_H
#define FL_SIM_RECORDED_COUNTER_H

#include "sim/recorded/tally.h"

/* Changes `count` values that lie `stride` apart. */
void
fl_counter_continue(double *values, size_t count, size_t stride, FlTally *tally);

#endif
