/* The rows of a table of drives, as readings. */
#ifndef FL_SIM_RECORDED_TABLES_ROWS_H
#define FL_SIM_RECORDED_TABLES_ROWS_H

#include "sim/recorded/tables/layout.h"

gboolean
fl_drive_rows_read(FlDriveLayout *layout, bool is_labels, FlIntake *intake, GError **error);

#endif
