#include "core/store.h"

#include <string.h>

#include "core/error.h"

struct FlStore {
    GHashTable *entries; /* from key to GVariant */
};

/* GVariant has no single precision, so a float is kept as its 32 bits. */
static const struct {
    const char *array_type;
    size_t bytes;
} layouts[] = {
    [FL_STORE_INT64] = {"ax", sizeof(int64_t)},
    [FL_STORE_FLOAT] = {"au", sizeof(float)},
    [FL_STORE_DOUBLE] = {"ad", sizeof(double)},
};

FlStore *
fl_store_new(void)
{
    FlStore *store = g_new(FlStore, 1);
    store->entries =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
    return store;
}

void
fl_store_free(FlStore *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->entries);
    g_free(store);
}

static void
put(FlStore *store, const char *key, GVariant *value)
{
    g_hash_table_insert(store->entries, g_strdup(key), g_variant_take_ref(value));
}

static GVariant *
get(const FlStore *store, const char *key, const char *type, GError **error)
{
    GVariant *value = g_hash_table_lookup(store->entries, key);
    if (value && g_variant_is_of_type(value, G_VARIANT_TYPE(type)))
        return value;
    fl_fail(error, FL_ERROR_INPUT, "the model's \"%s\" is %s", key,
            value ? "of the wrong type" : "missing");
    return NULL;
}

static char *
child_key(const char *name, size_t index)
{
    return g_strdup_printf("%s.%zu", name, index);
}

void
fl_store_put_array(FlStore *store, const char *key, FlStoreType type, const void *values,
                   size_t count)
{
    const GVariantType *element = g_variant_type_element(G_VARIANT_TYPE(layouts[type].array_type));
    put(store, key, g_variant_new_fixed_array(element, values, count, layouts[type].bytes));
}

void
fl_store_put_text(FlStore *store, const char *key, const char *text)
{
    put(store, key, g_variant_new_bytestring(text));
}

void
fl_store_put_child(FlStore *store, const char *name, size_t index, const FlStore *child)
{
    g_autofree char *key = child_key(name, index);
    put(store, key, fl_store_to_variant(child));
}

gboolean
fl_store_get_array(const FlStore *store, const char *key, FlStoreType type, void *values,
                   size_t count, GError **error)
{
    GVariant *array = get(store, key, layouts[type].array_type, error);
    if (!array)
        return FALSE;
    size_t found = 0;
    const void *stored = g_variant_get_fixed_array(array, &found, layouts[type].bytes);
    if (found != count)
        return fl_fail(error, FL_ERROR_INPUT, "the model's \"%s\" has %zu values instead of %zu",
                       key, found, count);
    if (count > 0)
        memcpy(values, stored, count * layouts[type].bytes);
    return TRUE;
}

const char *
fl_store_get_text(const FlStore *store, const char *key, GError **error)
{
    GVariant *text = get(store, key, "ay", error);
    return text ? g_variant_get_bytestring(text) : NULL;
}

FlStore *
fl_store_get_child(const FlStore *store, const char *name, size_t index, GError **error)
{
    g_autofree char *key = child_key(name, index);
    GVariant *dictionary = get(store, key, "a{sv}", error);
    return dictionary ? fl_store_from_variant(dictionary) : NULL;
}

static int
compare_keys(const void *a, const void *b)
{
    return strcmp(a, b);
}

GVariant *
fl_store_to_variant(const FlStore *store)
{
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(store->entries), compare_keys);
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE_VARDICT);
    for (const GList *key = keys; key; key = key->next)
        g_variant_builder_add(&builder, "{sv}", key->data,
                              g_hash_table_lookup(store->entries, key->data));
    return g_variant_builder_end(&builder);
}

FlStore *
fl_store_from_variant(GVariant *dictionary)
{
    FlStore *store = fl_store_new();
    GVariantIter entries;
    g_variant_iter_init(&entries, dictionary);
    const char *key = NULL;
    GVariant *value = NULL;
    while (g_variant_iter_next(&entries, "{&sv}", &key, &value))
        put(store, key, value);
    return store;
}
