/* The values in one report of smartctl, by channel. */
#ifndef FL_SIM_RECORDED_JSON_CHANNELS_H
#define FL_SIM_RECORDED_JSON_CHANNELS_H

#include <json-glib/json-glib.h>

#include "sim/recorded/reading.h"

typedef struct {
    bool is_decoded;
    size_t count;
    FlKey keys[FL_MOST_KEYS];
    double values[FL_MOST_KEYS];
} FlReportValues;

gboolean
fl_report_values_read(FlReportValues *values, JsonObject *report, FlIntake *intake, GError **error);

#endif
