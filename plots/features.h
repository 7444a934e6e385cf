/* The picture of how detectors ranked their features. */
#ifndef FL_PLOTS_FEATURES_H
#define FL_PLOTS_FEATURES_H

#include "plots/chart.h"

void
fl_compose_ranking(FlChart *chart, const FlSettingFindings *setting);

#endif
