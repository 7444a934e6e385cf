#include "study/tables.h"

struct FlTables {
    const FlFolder *folder;
    GHashTable *writers; /* by name */
};

FlTables *
fl_tables_new(const FlFolder *folder)
{
    FlTables *tables = g_new(FlTables, 1);
    *tables = (FlTables){folder, g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       (GDestroyNotify)fl_csv_writer_free)};
    return tables;
}

void
fl_tables_free(FlTables *tables)
{
    if (!tables)
        return;
    g_hash_table_unref(tables->writers);
    g_free(tables);
}

FlCsvWriter *
fl_tables_get(FlTables *tables, const char *name, bool *is_new, GError **error)
{
    FlCsvWriter *writer = g_hash_table_lookup(tables->writers, name);
    if (is_new)
        *is_new = !writer;
    if (writer)
        return writer;
    g_autofree char *path = fl_folder_stage(tables->folder, name);
    writer = fl_csv_writer_open(path, error);
    if (writer)
        g_hash_table_insert(tables->writers, g_strdup(name), writer);
    return writer;
}

gboolean
fl_tables_finish(FlTables *tables, GError **error)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, tables->writers);
    for (void *writer; g_hash_table_iter_next(&each, NULL, &writer);)
        if (!fl_csv_writer_finish(writer, error))
            return FALSE;
    return TRUE;
}
