#include "core/schema.h"

FlSchema *
fl_schema_new(const char *time_unit, FlTime period, size_t width, size_t height, size_t n_slots)
{
    FlSchema *schema = g_new(FlSchema, 1);
    *schema = (FlSchema){.time_unit = g_intern_string(time_unit),
                         .period = period,
                         .width = width,
                         .height = height,
                         .n_slots = n_slots};
    return schema;
}

FlSchema *
fl_schema_new_like(const FlSchema *schema)
{
    FlSchema *like = fl_schema_new(schema->time_unit, schema->period, schema->width, schema->height,
                                   schema->n_slots);
    for (size_t i = 0; i < schema->n_sites; i++) {
        const FlSite *site = &schema->sites[i];
        fl_schema_add_site(like, site->name, site->owner, site->slot);
    }
    return like;
}

void
fl_schema_free(FlSchema *schema)
{
    if (!schema)
        return;
    for (size_t i = 0; i < schema->n_sites; i++)
        g_free(schema->sites[i].name);
    for (size_t i = 0; i < schema->n_channels; i++)
        g_free(schema->channels[i].name);
    g_free(schema->sites);
    g_free(schema->channels);
    g_free(schema);
}

/* Makes room for one more item. The array doubles whenever its count is a power of two. */
static void *
grown(void *items, size_t count, size_t item_size)
{
    return (count & (count - 1)) == 0 ? g_realloc_n(items, MAX(1, 2 * count), item_size) : items;
}

void
fl_schema_add_site(FlSchema *schema, const char *name, size_t owner, size_t slot)
{
    schema->sites = grown(schema->sites, schema->n_sites, sizeof(FlSite));
    schema->sites[schema->n_sites++] = (FlSite){g_strdup(name), owner, slot};
}

void
fl_schema_add_channel(FlSchema *schema, const char *name, const char *quantity, size_t site)
{
    schema->channels = grown(schema->channels, schema->n_channels, sizeof(FlChannel));
    schema->channels[schema->n_channels++] =
        (FlChannel){g_strdup(name), g_intern_string(quantity), site};
}
