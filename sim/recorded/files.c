#include "sim/recorded/files.h"

#include <string.h>

#include "sim/recorded/archive.h"
#include "sim/recorded/readers.h"

const FlOption fl_archive_options[] = {
    {"files", FL_OPTION_PATH, "[]", "the SMART data: files, folders or globs, also .gz and .zip",
     .list = true},
    {"labels", FL_OPTION_PATH, "[]", "tables of failure tickets, if the data has no failure column",
     .list = true},
    {"models", FL_OPTION_TEXT, "[]", "the drive models to keep; all if there are none",
     .list = true},
    {.type = FL_OPTION_INCLUDE, .table = fl_drive_table_options},
    {0},
};

typedef struct {
    const FlOptions *options;
    FlLedger *ledger;
    GPtrArray *names; /* FlSourceName: the labels, and then the data */
    size_t n_labels;
} Files;

static GPtrArray *
list_sources(const FlOptions *options, const char *key, GError **error)
{
    const size_t count = fl_options_count(options, key);
    g_autofree const char **patterns = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        patterns[i] = fl_options_text_at(options, key, i);
    return fl_source_list(patterns, error);
}

static gboolean
is_same_source(const void *a, const void *b)
{
    const FlSourceName *first = a;
    const FlSourceName *second = b;
    return g_str_equal(first->path, second->path) && g_strcmp0(first->member, second->member) == 0;
}

/* A table's title may start with a bracket too. */
static bool
is_json(const char *text)
{
    text += strspn(text, "[ \t\r\n");
    return *text == '{';
}

static void *
read_file(void *data, size_t index, GError **error)
{
    const Files *files = data;
    const FlSourceName *name = files->names->pdata[index];
    const bool is_labels = index < files->n_labels;
    g_autoptr(FlSource) source = fl_source_open(name, error);
    if (!source)
        return NULL;
    g_autoptr(FlIntake) intake = fl_intake_new(files->ledger);
    if (!is_labels && is_json(fl_source_peek(source)))
        fl_read_drive_json(source, name, intake, error);
    else
        fl_read_drive_table(source, name, files->options, is_labels, intake, error);
    return NULL;
}

static GStrv
distinct_paths(const GPtrArray *names)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < names->len; i++) {
        const FlSourceName *name = names->pdata[i];
        if (g_hash_table_add(seen, name->path))
            g_strv_builder_add(paths, name->path);
    }
    return g_strv_builder_end(paths);
}

GStrv
fl_read_drive_files(const FlOptions *options, const FlRunner *runner, FlLedger *ledger,
                    GError **error)
{
    if (!fl_options_count(options, "files")) {
        fl_options_reject(options, "files", error, "name the files, folders or globs to read");
        return NULL;
    }
    g_autoptr(GPtrArray) data = list_sources(options, "files", error);
    g_autoptr(GPtrArray) labels = data ? list_sources(options, "labels", error) : NULL;
    if (!labels)
        return NULL;

    /* A label file often lies in the folder of the data. */
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_extend(names, labels, NULL, NULL);
    for (size_t i = 0; i < data->len; i++) {
        if (!g_ptr_array_find_with_equal_func(labels, data->pdata[i], is_same_source, NULL))
            g_ptr_array_add(names, data->pdata[i]);
    }
    Files files = {options, ledger, names, labels->len};
    const FlBatch batch = {"reading files", names->len, read_file, .data = &files};
    return fl_runner_run(runner, &batch, error) ? distinct_paths(names) : NULL;
}
