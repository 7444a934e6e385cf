#include "study/inspect.h"

#include <string.h>

#include "core/date.h"
#include "core/smart.h"
#include "study/export.h"

typedef struct {
    const char *model;
    size_t drives, failures, censored, records;
    FlTime first_day, last_day;
} Census;

static void
count_drive(Census *census, const FlArchivedDrive *drive)
{
    const bool is_first = census->drives++ == 0;
    census->failures += drive->failed;
    census->censored += drive->censored;
    census->records += drive->n_records;
    census->first_day = is_first ? drive->first_day : MIN(census->first_day, drive->first_day);
    census->last_day = is_first ? drive->last_day : MAX(census->last_day, drive->last_day);
}

static void
describe_totals(GString *text, const FlArchive *archive, const Census *all)
{
    char first[FL_DATE_SIZE];
    char last[FL_DATE_SIZE];
    fl_date_format(all->first_day, first);
    fl_date_format(all->last_day, last);
    size_t n_files = 0;
    while (fl_archive_files(archive)[n_files])
        n_files++;
    const FlTime days = all->last_day - all->first_day + 1;
    g_string_append_printf(text,
                           "Files     %zu\n"
                           "Dates     %s to %s, %" G_GINT64_FORMAT " day%s\n"
                           "Drives    %zu\n"
                           "Failures  %zu\n"
                           "Left      %zu (gone before the end without a failure)\n"
                           "Records   %zu (one for each drive and day with values)\n",
                           n_files, first, last, days, days == 1 ? "" : "s", all->drives,
                           all->failures, all->censored, all->records);
}

void
fl_inspect_end_line(GString *text, const char *name)
{
    for (; *name; name++)
        g_string_append_c(text, g_ascii_iscntrl(*name) ? '?' : *name);
    g_string_append_c(text, '\n');
}

static int
compare_models(const void *first, const void *second)
{
    const Census *a = first;
    const Census *b = second;
    if (a->drives != b->drives)
        return a->drives > b->drives ? -1 : 1;
    return strcmp(a->model, b->model);
}

static void
describe_models(GString *text, const FlArchive *archive)
{
    g_autoptr(GHashTable) by_model = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < fl_archive_count(archive); i++) {
        const FlArchivedDrive *drive = fl_archive_drive(archive, i);
        Census *census = g_hash_table_lookup(by_model, drive->model);
        if (!census) {
            census = g_new0(Census, 1);
            census->model = drive->model;
            g_hash_table_insert(by_model, g_strdup(drive->model), census);
        }
        count_drive(census, drive);
    }
    g_autoptr(GList) models = g_list_sort(g_hash_table_get_values(by_model), compare_models);
    g_string_append_printf(text, "\nModels\n%10s %10s %10s  model\n", "drives", "failures",
                           "records");
    for (const GList *link = models; link; link = link->next) {
        const Census *census = link->data;
        g_string_append_printf(text, "%10zu %10zu %10zu  ", census->drives, census->failures,
                               census->records);
        fl_inspect_end_line(text, *census->model ? census->model : "(not given)");
    }
}

/* Only all is 100%, and only none is "-". */
static void
append_share(GString *text, size_t part, size_t whole)
{
    const double percent = 100 * (double)part / (double)whole;
    if (part == 0)
        g_string_append_printf(text, "%10s ", "-");
    else
        g_string_append_printf(text, "%9.1f%% ", part == whole ? 100 : CLAMP(percent, 0.1, 99.9));
}

/* "smart_5" for both channels of that attribute; any other channel's own name. */
static char *
attribute_of(const FlChannel *channel)
{
    const bool is_smart = g_str_has_suffix(channel->name, "_" FL_SMART_RAW) ||
                          g_str_has_suffix(channel->name, "_" FL_SMART_NORMALIZED);
    return is_smart
               ? g_strndup(channel->name, (size_t)(strrchr(channel->name, '_') - channel->name))
               : g_strdup(channel->name);
}

static void
describe_coverage(GString *text, const FlArchive *archive, size_t records)
{
    const FlSchema *schema = fl_archive_schema(archive);
    g_string_append_printf(text, "\nShare of the records that have an attribute\n%10s %10s  %s\n",
                           FL_SMART_RAW, FL_SMART_NORMALIZED, "attribute");
    for (size_t i = 0; i < schema->n_channels;) {
        g_autofree char *attribute = attribute_of(&schema->channels[i]);
        size_t raw = 0;
        size_t normalized = 0;
        for (; i < schema->n_channels; i++) {
            g_autofree char *next = attribute_of(&schema->channels[i]);
            if (!g_str_equal(next, attribute))
                break;
            if (g_str_has_suffix(schema->channels[i].name, "_" FL_SMART_NORMALIZED))
                normalized = fl_archive_coverage(archive, i);
            else
                raw = fl_archive_coverage(archive, i);
        }
        append_share(text, raw, records);
        append_share(text, normalized, records);
        g_string_append_c(text, ' ');
        fl_inspect_end_line(text, attribute);
    }
}

void
fl_inspect_list_cleaning(GString *text, const GArray *counts)
{
    g_string_append(text, "\nDropped or changed\n");
    for (guint i = 0; i < counts->len; i++) {
        const FlCleaningCount *entry = &g_array_index(counts, FlCleaningCount, i);
        g_string_append_printf(text, "%10zu  ", entry->count);
        fl_inspect_end_line(text, entry->what);
    }
    if (counts->len == 0)
        g_string_append_printf(text, "%10s\n", "nothing");
}

char *
fl_inspect_describe(const FlArchive *archive)
{
    Census all = {0};
    for (size_t i = 0; i < fl_archive_count(archive); i++)
        count_drive(&all, fl_archive_drive(archive, i));
    GString *text = g_string_new(NULL);
    describe_totals(text, archive, &all);
    describe_models(text, archive);
    describe_coverage(text, archive, all.records);
    fl_inspect_list_cleaning(text, fl_archive_cleaning(archive));
    return g_string_free(text, FALSE);
}

gboolean
fl_inspect_export(const FlArchive *archive, FlFolder *folder, char **notes, GError **error)
{
    for (const char *const *path = fl_archive_files(archive); *path; path++)
        fl_folder_protect(folder, *path);
    g_autoptr(FlTables) tables = fl_tables_new(folder);
    return fl_export_archive(archive, tables, error) && fl_tables_finish(tables, error) &&
           fl_folder_commit(folder, "series.csv", notes, error);
}
