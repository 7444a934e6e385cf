/* The files that `smartd --attributelog` keeps, one for each drive. */
#ifndef FL_SIM_RECORDED_TABLES_ATTRIBUTE_LOG_H
#define FL_SIM_RECORDED_TABLES_ATTRIBUTE_LOG_H

#include "core/source.h"
#include "sim/recorded/reading.h"

bool
fl_is_attribute_log(const FlSource *source);

gboolean
fl_read_attribute_log(FlSource *source, const FlSourceName *name, FlIntake *intake, GError **error);

#endif
