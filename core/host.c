#include "core/host.h"

#include <math.h>

FlSchema *
fl_host_schema(FlTime period)
{
    FlSchema *schema = fl_schema_new("seconds", period, 1, 1, 1);
    fl_schema_add_site(schema, "host", 0, 0);
    fl_schema_add_channel(schema, FL_HOST_TARGET_NAME, "percent", 0);
    return schema;
}

bool
fl_schema_is_host(const FlSchema *schema)
{
    return schema->n_channels > 0 &&
           g_str_equal(schema->channels[FL_HOST_TARGET].name, FL_HOST_TARGET_NAME);
}

double
fl_host_naive(const FlSeries *series, size_t row, FlTime lead, FlTime season)
{
    const FlTime step = MAX(season / series->period, 1);
    const FlTime ahead = lead / series->period;
    for (FlTime past = (FlTime)row + ahead - (ahead + step - 1) / step * step; past >= 0;
         past -= step) {
        const double value = fl_series_row(series, (size_t)past)[FL_HOST_TARGET];
        if (!isnan(value))
            return value;
    }
    return NAN;
}
