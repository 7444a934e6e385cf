/* The pictures of forecasts, which show all horizons together. */
#ifndef FL_PLOTS_FORECASTS_H
#define FL_PLOTS_FORECASTS_H

#include "plots/chart.h"

void
fl_compose_forecast(FlChart *chart, const FlSettingFindings *setting);

void
fl_compose_error(FlChart *chart, const FlSettingFindings *setting);

#endif
