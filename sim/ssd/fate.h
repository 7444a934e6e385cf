/* How a drive would end if it were kept for ever: the first of several competing risks. */
#ifndef FL_SIM_SSD_FATE_H
#define FL_SIM_SSD_FATE_H

#include "sim/ssd/drive.h"

typedef enum {
    FL_SSD_INFANT,
    FL_SSD_WEAROUT,
    FL_SSD_MEDIA,
    FL_SSD_SUDDEN,
    FL_SSD_BURST,
    FL_SSD_MODES,
} FlSsdMode;

extern const char *const fl_ssd_mode_names[FL_SSD_MODES];

/* Failures a day: of a new drive, a worn-out one, one at the model's temperature, and any. */
typedef struct {
    double infant, wearout, media, sudden, node_bursts, rack_bursts;
} FlSsdHazards;

typedef struct {
    FlSsdMode mode;
    double onset;   /* of the defect that kills it; infinite if there is none */
    double failure; /* may lie long after the study, or be infinite */
} FlSsdFate;

/* The hazards that give a fleet of `model` its afr and its weights of modes over `days`. */
FlSsdHazards
fl_ssd_hazards(const FlSsdModel *model, double days);

FlSsdFate
fl_ssd_fate(const FlSsdDrive *drive, const FlSsdHazards *hazards);

/* The days from the first error of a defect to its end, whether that is fatal or not. */
double
fl_ssd_defect_course(const FlSsdModel *model, const gsl_rng *rng);

#endif
