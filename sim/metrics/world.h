#ifndef FL_SIM_METRICS_WORLD_H
#define FL_SIM_METRICS_WORLD_H

#include "sim/world.h"

extern const FlWorldType fl_metrics_world;

#endif
