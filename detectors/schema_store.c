#include "detectors/schema_store.h"

#include "core/error.h"

enum {
    PERIOD,
    WIDTH,
    HEIGHT,
    N_SLOTS,
    N_SITES,
    N_CHANNELS,
    N_SIZES,
};

enum {
    MOST_PLACES = 1 << 20 /* for sites: far beyond any world, and small enough to allocate */
};

static void
put_member(FlStore *store, const char *kind, size_t index, const char *name, const char *quantity,
           int64_t place)
{
    g_autoptr(FlStore) member = fl_store_new();
    fl_store_put_text(member, "name", name);
    if (quantity)
        fl_store_put_text(member, "quantity", quantity);
    fl_store_put_array(member, "place", FL_STORE_INT64, &place, 1);
    fl_store_put_child(store, kind, index, member);
}

void
fl_schema_save(const FlSchema *schema, FlStore *store)
{
    const int64_t sizes[N_SIZES] = {schema->period,           (int64_t)schema->width,
                                    (int64_t)schema->height,  (int64_t)schema->n_slots,
                                    (int64_t)schema->n_sites, (int64_t)schema->n_channels};
    fl_store_put_array(store, "sizes", FL_STORE_INT64, sizes, N_SIZES);
    fl_store_put_text(store, "time_unit", schema->time_unit);
    for (size_t i = 0; i < schema->n_sites; i++) {
        const FlSite *site = &schema->sites[i];
        put_member(store, "site", i, site->name, NULL,
                   (int64_t)(site->owner * schema->n_slots + site->slot));
    }
    for (size_t i = 0; i < schema->n_channels; i++) {
        const FlChannel *channel = &schema->channels[i];
        put_member(store, "channel", i, channel->name, channel->quantity,
                   channel->site == FL_NO_SITE ? -1 : (int64_t)channel->site);
    }
}

/* Returns the member's name, having checked that its place is from `least` to below `limit`. */
static const char *
get_member(const FlStore *member, int64_t least, size_t limit, int64_t *place, GError **error)
{
    if (!member || !fl_store_get_array(member, "place", FL_STORE_INT64, place, 1, error))
        return NULL;
    if (*place >= least && *place < (int64_t)limit)
        return fl_store_get_text(member, "name", error);
    fl_fail(error, FL_ERROR_INPUT, "the model has a site or a channel outside its grid");
    return NULL;
}

static gboolean
load_site(FlSchema *schema, const FlStore *store, GError **error)
{
    g_autoptr(FlStore) site = fl_store_get_child(store, "site", schema->n_sites, error);
    const size_t n_slots = schema->n_slots;
    int64_t place = 0;
    const char *name = get_member(site, 0, schema->width * schema->height * n_slots, &place, error);
    if (name)
        fl_schema_add_site(schema, name, (size_t)place / n_slots, (size_t)place % n_slots);
    return name != NULL;
}

static gboolean
load_channel(FlSchema *schema, const FlStore *store, GError **error)
{
    g_autoptr(FlStore) channel = fl_store_get_child(store, "channel", schema->n_channels, error);
    int64_t site = 0;
    const char *name = get_member(channel, -1, schema->n_sites, &site, error);
    const char *quantity = name ? fl_store_get_text(channel, "quantity", error) : NULL;
    if (quantity)
        fl_schema_add_channel(schema, name, quantity, site < 0 ? FL_NO_SITE : (size_t)site);
    return quantity != NULL;
}

static gboolean
check_sizes(const int64_t *sizes, GError **error)
{
    int64_t least = 1;
    for (size_t i = 0; i < N_SIZES; i++)
        least = MIN(least, sizes[i]);
    const double places = (double)sizes[WIDTH] * (double)sizes[HEIGHT] * (double)sizes[N_SLOTS];
    return (least == 1 && places <= MOST_PLACES) ||
           fl_fail(error, FL_ERROR_INPUT, "the model's schema has an impossible size");
}

FlSchema *
fl_schema_load(const FlStore *store, GError **error)
{
    int64_t sizes[N_SIZES];
    const char *time_unit = fl_store_get_text(store, "time_unit", error);
    if (!time_unit || !fl_store_get_array(store, "sizes", FL_STORE_INT64, sizes, N_SIZES, error) ||
        !check_sizes(sizes, error))
        return NULL;
    g_autoptr(FlSchema) schema = fl_schema_new(time_unit, sizes[PERIOD], (size_t)sizes[WIDTH],
                                               (size_t)sizes[HEIGHT], (size_t)sizes[N_SLOTS]);
    for (int64_t i = 0; i < sizes[N_SITES]; i++) {
        if (!load_site(schema, store, error))
            return NULL;
    }
    for (int64_t i = 0; i < sizes[N_CHANNELS]; i++) {
        if (!load_channel(schema, store, error))
            return NULL;
    }
    return g_steal_pointer(&schema);
}
