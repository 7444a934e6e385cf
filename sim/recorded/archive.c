#include "sim/recorded/archive.h"

#include <string.h>

#include "core/error.h"
#include "core/smart.h"
#include "sim/recorded/cleaning.h"
#include "sim/recorded/files.h"

enum {
    DRIVES_PER_ITEM = 256,
};

typedef struct {
    FlArchivedDrive facts;
    size_t width;
    FlKey *keys;          /* in one block with the id and the bytes */
    const uint8_t *bytes; /* as FlCleanDrive packs them */
} Drive;

struct FlArchive {
    GArray *drives;
    FlSchema *schema;
    size_t coverage[FL_MOST_KEYS];   /* by key */
    size_t channel_of[FL_MOST_KEYS]; /* for each key with any coverage */
    FlKey key_of[FL_MOST_KEYS];
    GArray *cleaning;
    GStrv files;
};

typedef struct {
    FlArchive *archive;
    FlLedger *ledger;
    GPtrArray *logs;
    bool needs_model;
} Making;

/* What one item of work yields. */
typedef struct {
    Drive drives[DRIVES_PER_ITEM];
    guint n_drives;
    FlTally tally;
    size_t coverage[FL_MOST_KEYS];
} Part;

static void
clear_drive(void *data)
{
    Drive *drive = data;
    g_free(drive->keys);
}

/* Takes over the memory of the packed log, so that a fleet is never held twice. */
static Drive
keep_drive(FlDriveLog *log, const FlCleanDrive *clean)
{
    const size_t keys_size = log->width * sizeof(FlKey);
    const size_t id_size = strlen(log->id) + 1;
    Drive drive = {clean->drive, log->width,
                   g_realloc(g_steal_pointer(&log->packed.bytes),
                             keys_size + id_size + clean->packed.size + FL_PACKED_SLACK_BYTES)};
    char *id = memcpy(drive.keys + log->width, log->id, id_size);
    drive.facts.id = id;
    drive.facts.model = log->model ? log->model->name : "";
    if (clean->packed.size) {
        memcpy(drive.keys, log->keys, keys_size);
        drive.bytes = memcpy(id + id_size, clean->packed.bytes, clean->packed.size);
    }
    return drive;
}

static void *
clean_part(void *data, size_t index, GError **error G_GNUC_UNUSED)
{
    const Making *making = data;
    Part *part = g_new0(Part, 1);
    const size_t end = MIN((index + 1) * DRIVES_PER_ITEM, making->logs->len);
    FlCleanDrive clean = {0};
    for (size_t i = index * DRIVES_PER_ITEM; i < end; i++) {
        FlDriveLog *log = g_steal_pointer(&making->logs->pdata[i]);
        if (i + 1 < end)
            fl_drive_log_prefetch(making->logs->pdata[i + 1]);
        if (making->needs_model && !log->model)
            part->tally.counts[FL_TALLY_OTHER_MODEL] += log->n_entries;
        else if (fl_clean_drive(making->ledger, log, &clean, &part->tally, part->coverage))
            part->drives[part->n_drives++] = keep_drive(log, &clean);
        fl_drive_log_free(log);
    }
    g_free(clean.packed.bytes);
    return part;
}

static gboolean
collect_part(void *data, size_t index G_GNUC_UNUSED, void *result, GError **error G_GNUC_UNUSED)
{
    const Making *making = data;
    const Part *part = result;
    g_array_append_vals(making->archive->drives, part->drives, part->n_drives);
    fl_tally_add(&making->ledger->tally, &part->tally);
    for (size_t key = 0; key < FL_MOST_KEYS; key++)
        making->archive->coverage[key] += part->coverage[key];
    return TRUE;
}

static void
add_channel(FlArchive *archive, FlKey key, const char *name, const char *quantity)
{
    if (!archive->coverage[key])
        return;
    archive->channel_of[key] = archive->schema->n_channels;
    archive->key_of[archive->schema->n_channels] = key;
    fl_schema_add_channel(archive->schema, name, quantity, 0);
}

static int
compare_key_names(const void *a, const void *b, void *names)
{
    return strcmp(((char **)names)[*(const FlKey *)a], ((char **)names)[*(const FlKey *)b]);
}

static void
make_schema(FlArchive *archive, const GPtrArray *names)
{
    archive->schema = fl_smart_schema(NULL, 0);
    for (unsigned key = 0; key < FL_FIRST_NAMED_KEY; key++) {
        const char *quantity = key % 2 ? FL_SMART_RAW : FL_SMART_NORMALIZED;
        g_autofree char *name = fl_smart_channel_name(key / 2, quantity);
        add_channel(archive, (FlKey)key, name, quantity);
    }
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(FlKey));
    for (FlKey i = 0; i < names->len; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_key_names, names->pdata);
    for (size_t i = 0; i < order->len; i++) {
        const FlKey index = g_array_index(order, FlKey, i);
        add_channel(archive, (FlKey)(FL_FIRST_NAMED_KEY + index), names->pdata[index],
                    FL_SMART_RAW);
    }
}

static gboolean
check_records(const FlArchive *archive, GError **error)
{
    if (archive->schema->n_channels)
        return TRUE;
    g_autoptr(GString) causes = g_string_new(NULL);
    for (size_t i = 0; i < archive->cleaning->len; i++) {
        const FlCleaningCount *line = &g_array_index(archive->cleaning, FlCleaningCount, i);
        g_string_append_printf(causes, "%s %zu %s", i ? ";" : ":", line->count, line->what);
    }
    const guint n_files = g_strv_length(archive->files);
    g_autofree char *where =
        n_files == 1 ? g_strdup(archive->files[0]) : g_strdup_printf("%u files", n_files);
    return fl_fail(error, FL_ERROR_INPUT, "no usable record of a drive in %s%s", where,
                   causes->str);
}

/* Ids that are spelt in two ways would otherwise give a fleet without failures. */
static gboolean
check_tickets(const FlOptions *options, const GPtrArray *logs, GError **error)
{
    if (!fl_options_count(options, "labels"))
        return TRUE;
    const char *ticket_id = NULL;
    const char *drive_id = NULL;
    for (size_t i = 0; i < logs->len; i++) {
        const FlDriveLog *log = logs->pdata[i];
        if (log->n_tickets && log->n_tickets < log->n_entries)
            return TRUE;
        const char **example = log->n_tickets ? &ticket_id : &drive_id;
        *example = *example ? *example : log->id;
    }
    if (!ticket_id || !drive_id)
        return TRUE;
    g_autofree char *ticket = g_strescape(ticket_id, NULL);
    g_autofree char *drive = g_strescape(drive_id, NULL);
    return fl_options_reject(options, "labels", error,
                             "no ticket matches a drive%s: the labels have ids such as \"%.80s\", "
                             "the data such as \"%.80s\"; spell them alike, or leave the labels "
                             "out if none of these drives failed",
                             fl_options_count(options, "models") ? " of the chosen models" : "",
                             ticket, drive);
}

FlArchive *
fl_archive_read(const FlOptions *options, const FlRunner *runner, GError **error)
{
    static const FlRunner one_job = {.jobs = 1};
    runner = runner ? runner : &one_job;
    g_autoptr(FlLedger) ledger = fl_ledger_new(options);
    g_autoptr(FlArchive) archive = g_new0(FlArchive, 1);
    archive->files = fl_read_drive_files(options, runner, ledger, error);
    if (!archive->files || !fl_drive_models_check(ledger->models, error))
        return NULL;

    g_autoptr(GPtrArray) logs = fl_ledger_close(ledger);
    if (!check_tickets(options, logs, error))
        return NULL;
    archive->drives = g_array_sized_new(FALSE, FALSE, sizeof(Drive), logs->len);
    g_array_set_clear_func(archive->drives, clear_drive);
    Making making = {archive, ledger, logs, fl_options_count(options, "models") > 0};
    const FlBatch batch = {.activity = "cleaning drives",
                           .count = (logs->len + DRIVES_PER_ITEM - 1) / DRIVES_PER_ITEM,
                           .work = clean_part,
                           .collect = collect_part,
                           .free_result = g_free,
                           .data = &making};
    if (!fl_runner_run(runner, &batch, error))
        return NULL;
    make_schema(archive, ledger->key_names);
    archive->cleaning = fl_tally_report(&ledger->tally, ledger->reader_counts);
    return check_records(archive, error) ? g_steal_pointer(&archive) : NULL;
}

void
fl_archive_free(FlArchive *archive)
{
    if (!archive)
        return;
    g_clear_pointer(&archive->drives, g_array_unref);
    g_clear_pointer(&archive->cleaning, g_array_unref);
    fl_schema_free(archive->schema);
    g_strfreev(archive->files);
    g_free(archive);
}

const FlSchema *
fl_archive_schema(const FlArchive *archive)
{
    return archive->schema;
}

size_t
fl_archive_count(const FlArchive *archive)
{
    return archive->drives->len;
}

const FlArchivedDrive *
fl_archive_drive(const FlArchive *archive, size_t index)
{
    g_assert(index < archive->drives->len);
    return &g_array_index(archive->drives, Drive, index).facts;
}

double *
fl_archive_expand(const FlArchive *archive, size_t index)
{
    const FlArchivedDrive *facts = fl_archive_drive(archive, index);
    const Drive *drive = &g_array_index(archive->drives, Drive, index);
    const size_t n_channels = archive->schema->n_channels;
    const size_t n_values = (size_t)(facts->last_day - facts->first_day + 1) * n_channels;
    double *values = g_new(double, n_values);
    fl_fill_missing(values, n_values);

    g_autofree double *columns = g_new(double, drive->width);
    fl_fill_missing(columns, drive->width);
    const uint8_t *cursor = drive->bytes;
    double *row = values;
    for (size_t record = 0; record < facts->n_records; record++) {
        row += (size_t)fl_unpack_integer(&cursor) * n_channels;
        fl_unpack_row(&cursor, columns, drive->width);
        for (size_t i = 0; i < drive->width; i++) {
            if (archive->coverage[drive->keys[i]])
                row[archive->channel_of[drive->keys[i]]] = columns[i];
        }
    }
    return values;
}

FlKey
fl_archive_key(const FlArchive *archive, size_t channel)
{
    g_assert(channel < archive->schema->n_channels);
    return archive->key_of[channel];
}

size_t
fl_archive_coverage(const FlArchive *archive, size_t channel)
{
    return archive->coverage[fl_archive_key(archive, channel)];
}

const GArray *
fl_archive_cleaning(const FlArchive *archive)
{
    return archive->cleaning;
}

const char *const *
fl_archive_files(const FlArchive *archive)
{
    return (const char *const *)archive->files;
}
