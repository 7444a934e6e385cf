#ifndef FL_SIM_MEMORY_WORLD_H
#define FL_SIM_MEMORY_WORLD_H

#include "sim/world.h"

extern const FlWorldType fl_memory_world;

#endif
