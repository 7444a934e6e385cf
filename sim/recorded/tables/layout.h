/* What the columns of a table of drives mean. */
#ifndef FL_SIM_RECORDED_TABLES_LAYOUT_H
#define FL_SIM_RECORDED_TABLES_LAYOUT_H

#include "core/options.h"
#include "core/table.h"
#include "sim/recorded/reading.h"

typedef struct {
    FlTable *table;
    FlDateOrder date_order;
    size_t id, time;
    size_t model, failure, capacity; /* or FL_NO_COLUMN */
    bool id_needs_model;             /* Alibaba numbers the drives of each model from 1 */
    bool time_is_failure;            /* each row tells of one */
    bool is_export;                  /* faultlab's series.csv or faults.csv */

    GArray *channels;  /* uint32_t: the columns that hold one */
    GArray *undecided; /* uint32_t: those that do if they turn out to hold numbers */
    FlKey *keys;       /* by column */
} FlDriveLayout;

/* Finds the header. With `is_labels` there are no channels. */
FlDriveLayout *
fl_drive_layout_open(FlSource *source, const FlOptions *options, bool is_labels, GError **error);

void
fl_drive_layout_free(FlDriveLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlDriveLayout, fl_drive_layout_free)

/* Makes channels of the undecided columns that have shown numbers, and drops those with text. */
gboolean
fl_drive_layout_decide(FlDriveLayout *layout, FlIntake *intake, GError **error);

#endif
