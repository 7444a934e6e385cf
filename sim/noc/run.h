/* Carries out one plan: the healthy run, and a branch from it for each fault. */
#ifndef FL_SIM_NOC_RUN_H
#define FL_SIM_NOC_RUN_H

#include "sim/noc/campaign.h"

gboolean
fl_noc_run(const FlNocConfig *config, const FlNocPlan *plan, const FlWorldSink *sink,
           GError **error);

#endif
