/* What a model has learnt: named arrays, text and further stores. A store may come from a file, so
 * every read checks what it finds. */
#ifndef FL_CORE_STORE_H
#define FL_CORE_STORE_H

#include <glib.h>
#include <stdint.h>

typedef struct FlStore FlStore;

typedef enum {
    FL_STORE_INT64,
    FL_STORE_FLOAT,
    FL_STORE_DOUBLE,
} FlStoreType;

FlStore *
fl_store_new(void);

void
fl_store_free(FlStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlStore, fl_store_free)

void
fl_store_put_array(FlStore *store, const char *key, FlStoreType type, const void *values,
                   size_t count);

void
fl_store_put_text(FlStore *store, const char *key, const char *text);

/* Copies `child` as it is now to the key "NAME.INDEX". */
void
fl_store_put_child(FlStore *store, const char *name, size_t index, const FlStore *child);

/* Fails unless the array has exactly `count` values of that type. */
gboolean
fl_store_get_array(const FlStore *store, const char *key, FlStoreType type, void *values,
                   size_t count, GError **error);

/* The store owns the text. */
const char *
fl_store_get_text(const FlStore *store, const char *key, GError **error);

/* The caller owns the child. */
FlStore *
fl_store_get_child(const FlStore *store, const char *name, size_t index, GError **error);

/* A floating "a{sv}" dictionary with sorted keys, so that equal stores give equal bytes. */
GVariant *
fl_store_to_variant(const FlStore *store);

FlStore *
fl_store_from_variant(GVariant *dictionary);

#endif
