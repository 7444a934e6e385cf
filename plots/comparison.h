/* The pictures that rank detectors, and the choice of a few where all would crowd a picture. */
#ifndef FL_PLOTS_COMPARISON_H
#define FL_PLOTS_COMPARISON_H

#include "plots/chart.h"

/* A new array of those `detectors` whose curves are shown. The chart says if some are left out. */
GPtrArray *
fl_choose_detectors(FlChart *chart, const GPtrArray *detectors);

void
fl_compose_comparison(FlChart *chart, const FlFindings *findings, const FlPointFindings *point);

void
fl_compose_loss(FlChart *chart, const FlFindings *findings, const FlPointFindings *point);

#endif
