#ifndef FL_SIM_NOC_WORLD_H
#define FL_SIM_NOC_WORLD_H

#include "sim/world.h"

extern const FlWorldType fl_noc_world;

#endif
