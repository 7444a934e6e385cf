/* The life of one host on the event kernel. */
#ifndef FL_SIM_MEMORY_LIFE_H
#define FL_SIM_MEMORY_LIFE_H

#include "sim/memory/meter.h"

/* Gives `meter` every reading until the study ends or the host runs out. Returns whether it did. */
bool
fl_memory_live(const FlMemoryFleet *fleet, size_t host, const FlLeak *leak, FlMemoryMeter *meter);

#endif
