#include "sim/memory/world.h"
#include "sim/metrics/world.h"
#include "sim/noc/world.h"
#include "sim/recorded/world.h"
#include "sim/ssd/world.h"

const FlModule *const fl_world_modules[] = {
    &fl_noc_world.module,    &fl_ssd_world.module,     &fl_drives_world.module,
    &fl_memory_world.module, &fl_metrics_world.module, NULL,
};
