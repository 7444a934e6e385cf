/* A model of drive together with the way it is used: a preset, or a user's changes to one. */
#ifndef FL_SIM_SSD_MODEL_H
#define FL_SIM_SSD_MODEL_H

#include "core/options.h"
#include "sim/ssd/attributes.h"
#include "traffic/drive_load.h"

#define FL_SSD_MOST_AFR 0.5

/* The fields are explained by the rows of fl_ssd_model_options. */
typedef struct {
    bool reports[FL_SSD_ATTRIBUTES];
    double capacity_gb, endurance_tb, spare_blocks;
    FlDriveTraffic traffic;
    double celsius, power_losses_per_year;
    double age_days, age_shape, joining_per_year, leaving_per_year, missing;
    double afr, infant;
    double wearout, media, sudden, node_bursts, rack_bursts; /* they add up to 1 */
    double abrupt, warning_days, defect_blocks, defect_spread;
    double interface, uncorrectable, program_fails;
    double harmless, noisy_cables;
} FlSsdModel;

/* NULL-terminated. */
extern const char *const fl_ssd_preset_names[];

extern const FlOption fl_ssd_model_options[];

FlSsdModel
fl_ssd_model_preset(size_t preset);

/* Reads one group of fl_ssd_model_options. */
gboolean
fl_ssd_model_read(FlSsdModel *model, const FlOptions *options, GError **error);

#endif
