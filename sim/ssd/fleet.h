/* The options of the ssd world, checked: which models a fleet holds, and how many of each. */
#ifndef FL_SIM_SSD_FLEET_H
#define FL_SIM_SSD_FLEET_H

#include "sim/ssd/fate.h"
#include "sim/ssd/logbook.h"

/* The drives of one model, which lie side by side. */
typedef struct {
    const char *cells[2]; /* the model's name and NULL, as a stratum */
    FlSsdModel model;
    FlSsdHazards hazards;
    uint64_t seed;
    size_t first, end;
} FlSsdBatch;

typedef struct {
    size_t n_drives;
    FlTime days;
    size_t n_batches;
    FlSsdBatch *batches;
    FlSsdColumns columns; /* what any of the models reports */
} FlSsdFleet;

extern const FlOption fl_ssd_options[];

/* `options` must outlive it. */
FlSsdFleet *
fl_ssd_fleet_new(const FlOptions *options, uint64_t seed, GError **error);

void
fl_ssd_fleet_free(FlSsdFleet *fleet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSsdFleet, fl_ssd_fleet_free)

#endif
