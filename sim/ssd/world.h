#ifndef FL_SIM_SSD_WORLD_H
#define FL_SIM_SSD_WORLD_H

#include "sim/world.h"

extern const FlWorldType fl_ssd_world;

#endif
