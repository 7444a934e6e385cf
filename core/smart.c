#include "core/smart.h"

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
