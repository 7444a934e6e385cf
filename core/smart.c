#include "core/smart.h"

#include <math.h>

#define YEAR_DAYS 365.0

const char *const fl_smart_default_detectors[] = {"gal", NULL};
const char *const fl_smart_baselines[] = {"threshold", "random", NULL};

char *
fl_smart_channel_name(unsigned id, const char *quantity)
{
    return g_strdup_printf("smart_%u_%s", id, quantity);
}

FlSchema *
fl_smart_schema(const unsigned *ids, size_t n_ids)
{
    static const char *const quantities[] = {FL_SMART_NORMALIZED, FL_SMART_RAW};
    FlSchema *schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_schema_add_site(schema, "drive", 0, 0);
    for (size_t i = 0; i < n_ids; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(quantities); j++) {
            g_autofree char *name = fl_smart_channel_name(ids[i], quantities[j]);
            fl_schema_add_channel(schema, name, quantities[j], 0);
        }
    }
    return schema;
}

bool
fl_smart_counts_errors(unsigned id)
{
    return id == 5 || id == 171 || id == 172 || id == 183 || id == 184 || id == 187 || id == 197;
}

void
fl_smart_add_statistics(GArray *statistics, bool failed, double days, double weight, double errors)
{
    const FlRatio ratios[] = {
        {"drives", 1, 1, .is_total = true},
        {"failures", failed, 1, .is_total = true},
        {"afr", failed, days / YEAR_DAYS * weight, .most = YEAR_DAYS, .counts_events = true},
        {"silent_share", failed && errors == 0, failed && !isnan(errors), .most = 1,
         .counts_events = true},
    };
    g_array_append_vals(statistics, ratios, G_N_ELEMENTS(ratios));
}
