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

/* The power of two that holds one more than `count`, which keeps appending linear. */
static size_t
room_after(size_t count)
{
    return (size_t)1 << g_bit_storage(count);
}

void
fl_schema_add_site(FlSchema *schema, const char *name, size_t owner, size_t slot)
{
    schema->sites = g_renew(FlSite, schema->sites, room_after(schema->n_sites));
    schema->sites[schema->n_sites++] = (FlSite){g_strdup(name), owner, slot};
}

void
fl_schema_add_channel(FlSchema *schema, const char *name, const char *quantity, size_t site)
{
    schema->channels = g_renew(FlChannel, schema->channels, room_after(schema->n_channels));
    schema->channels[schema->n_channels++] =
        (FlChannel){g_strdup(name), g_intern_string(quantity), site};
}
