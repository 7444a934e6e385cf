#ifndef FL_SIM_RECORDED_WORLD_H
#define FL_SIM_RECORDED_WORLD_H

#include "sim/world.h"

extern const FlWorldType fl_drives_world;

#endif
