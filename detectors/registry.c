#include "detectors/registry.h"

#include "detectors/forecast/forecast.h"
#include "detectors/gal.h"
#include "detectors/naive.h"
#include "detectors/regression/regression.h"
#include "detectors/stage.h"
#include "detectors/stages/gruae.h"
#include "detectors/stages/stages.h"

const FlModule *const fl_detector_modules[] = {
    &fl_random_detector.module,     &fl_watchdog_detector.module,
    &fl_ann_detector.module,        &fl_pipeline_detector.module,
    &fl_threshold_detector.module,  &fl_double_round_detector.module,
    &fl_gal_detector.module,        &fl_last_value_detector.module,
    &fl_seasonal_detector.module,   &fl_weekly_detector.module,
    &fl_regression_detector.module, &fl_xgboost_detector.module,
    &fl_forecast_detector.module,   NULL,
};

const FlModule *const fl_stage_modules[] = {
    &fl_sentinel_stage.module,
    &fl_minmax_stage.module,
    &fl_differences_stage.module,
    &fl_log_stage.module,
    &fl_pca_stage.module,
    &fl_svd_stage.module,
    &fl_fa_stage.module,
    &fl_select_stage.module,
    &fl_gruae_stage.module,
    &fl_repair_stage.module,
    &fl_merge_stage.module,
    &fl_svm_rfe_stage.module,
    NULL,
};
