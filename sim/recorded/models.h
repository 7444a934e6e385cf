/* The drive models that were met, and which of them the user wants. Names are the same whatever
 * their letter case and spacing. */
#ifndef FL_SIM_RECORDED_MODELS_H
#define FL_SIM_RECORDED_MODELS_H

#include <stdbool.h>

#include "core/options.h"

typedef struct {
    const char *name; /* interned; of its spellings, the first in byte order */
    bool is_wanted, is_seagate_disk;
} FlDriveModel;

typedef struct FlDriveModels FlDriveModels;

/* Wants those that the key `models` names, or all. `options` outlive the result. */
FlDriveModels *
fl_drive_models_new(const FlOptions *options);

void
fl_drive_models_free(FlDriveModels *models);

/* The name "" stands for a model that is not stated, and is wanted only if all are. */
FlDriveModel *
fl_drive_models_meet(FlDriveModels *models, const char *spelling);

/* An order that does not depend on which spelling was met first. */
int
fl_drive_model_compare(const FlDriveModel *a, const FlDriveModel *b);

size_t
fl_drive_models_count_respelt(const FlDriveModels *models);

/* Fails, with a suggestion, if a wanted model was never met. */
gboolean
fl_drive_models_check(const FlDriveModels *models, GError **error);

#endif
