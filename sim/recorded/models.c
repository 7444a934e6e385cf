#include "sim/recorded/models.h"

#include <string.h>

#include "core/error.h"

typedef struct {
    FlDriveModel model;
    const char *folded; /* its key in the table */
} Entry;

struct FlDriveModels {
    const FlOptions *options;
    GHashTable *entries;   /* by folded name */
    GHashTable *spellings; /* a set */
};

FlDriveModels *
fl_drive_models_new(const FlOptions *options)
{
    FlDriveModels *models = g_new(FlDriveModels, 1);
    *models =
        (FlDriveModels){options, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return models;
}

void
fl_drive_models_free(FlDriveModels *models)
{
    g_hash_table_unref(models->entries);
    g_hash_table_unref(models->spellings);
    g_free(models);
}

static char *
single_spaced(const char *spelling)
{
    GString *name = g_string_new(NULL);
    for (const char *c = spelling; *c; c++) {
        if (!g_ascii_isspace(*c))
            g_string_append_c(name, *c);
        else if (!g_ascii_isspace(c[1]))
            g_string_append_c(name, ' ');
    }
    return g_strstrip(g_string_free(name, FALSE));
}

static char *
fold(const char *spelling)
{
    g_autofree char *name = single_spaced(spelling);
    return g_ascii_strup(name, -1);
}

static bool
is_wanted(const FlOptions *options, const char *folded)
{
    const size_t count = fl_options_count(options, "models");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *wanted = fold(fl_options_text_at(options, "models", i));
        if (g_str_equal(wanted, folded))
            return true;
    }
    return count == 0;
}

FlDriveModel *
fl_drive_models_meet(FlDriveModels *models, const char *spelling)
{
    g_autofree char *name = single_spaced(spelling);
    g_autofree char *folded = fold(spelling);
    Entry *entry = g_hash_table_lookup(models->entries, folded);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){{g_intern_string(name), is_wanted(models->options, folded),
                          g_regex_match_simple("(^|[ _])ST[0-9]", folded, G_REGEX_RAW, 0)},
                         folded};
        g_hash_table_insert(models->entries, g_steal_pointer(&folded), entry);
    } else if (strcmp(name, entry->model.name) < 0) {
        entry->model.name = g_intern_string(name);
    }
    g_hash_table_add(models->spellings, g_strdup(spelling));
    return &entry->model;
}

int
fl_drive_model_compare(const FlDriveModel *a, const FlDriveModel *b)
{
    return strcmp(((const Entry *)a)->folded, ((const Entry *)b)->folded);
}

size_t
fl_drive_models_count_respelt(const FlDriveModels *models)
{
    return g_hash_table_size(models->spellings) - g_hash_table_size(models->entries);
}

static int
compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static gboolean
reject_model(const FlDriveModels *models, const char *wanted, GError **error)
{
    g_autoptr(GArray) names = g_array_new(TRUE, FALSE, sizeof(const char *));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, models->entries);
    for (void *entry; g_hash_table_iter_next(&iterator, NULL, &entry);) {
        const char *name = ((const Entry *)entry)->model.name;
        if (*name)
            g_array_append_val(names, name);
    }
    g_array_sort(names, compare_names);
    g_autofree char *advice = names->len
                                  ? fl_suggest(wanted, &g_array_index(names, const char *, 0))
                                  : g_strdup("the files name no models");
    return fl_options_reject(models->options, "models", error, "no drive is of model \"%s\"; %s",
                             wanted, advice);
}

gboolean
fl_drive_models_check(const FlDriveModels *models, GError **error)
{
    for (size_t i = 0; i < fl_options_count(models->options, "models"); i++) {
        const char *wanted = fl_options_text_at(models->options, "models", i);
        g_autofree char *folded = fold(wanted);
        if (!g_hash_table_contains(models->entries, folded))
            return reject_model(models, wanted, error);
    }
    return TRUE;
}
