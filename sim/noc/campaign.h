/* Which runs a campaign has, and which faults branch from each. */
#ifndef FL_SIM_NOC_CAMPAIGN_H
#define FL_SIM_NOC_CAMPAIGN_H

#include "sim/noc/config.h"

/* One healthy run, from an empty network. */
typedef struct {
    const FlNocLoad *load;
    char *name; /* "uniform-0.1/test-3" */
    uint64_t seed;
    FlStretch window;
    GArray *faults; /* FlTicket */
} FlNocPlan;

/* A split's faults are shuffled and dealt among its runs. No plan depends on the other loads. */
FlNocPlan
fl_noc_plan(const FlNocConfig *config, FlGroup group, size_t seed_index);

void
fl_noc_plan_clear(FlNocPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlNocPlan, fl_noc_plan_clear)

#endif
