#include "sim/noc/world.h"

const FlModule *const fl_world_modules[] = {&fl_noc_world.module, NULL};
