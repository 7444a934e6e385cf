#include "study/export.h"

#include <math.h>

#include "core/date.h"

enum {
    SIMULATED_DAY_ZERO = 17897 /* 2019-01-01 */
};

typedef struct {
    const FlSchema *schema;
    bool has_dates;
    FlCsvWriter *series, *faults;
    /* The rest is for a simulated fleet, whose groups come in order and are one drive each. */
    FlCsvWriter *backblaze;
    const FlWorldLayout *layout;
    size_t n_drives;
} Export;

static void
put_time(const Export *export, FlCsvWriter *writer, FlTime time)
{
    if (export->has_dates)
        fl_csv_put_date(writer, time);
    else
        fl_csv_put_int(writer, time);
}

static bool
is_blank(const FlSeries *series, size_t row)
{
    for (size_t channel = 0; channel < series->n_channels; channel++)
        if (!isnan(fl_series_row(series, row)[channel]))
            return false;
    return true;
}

static void
end_with_values(FlCsvWriter *writer, const FlSeries *series, size_t row)
{
    for (size_t channel = 0; channel < series->n_channels; channel++)
        fl_csv_put_real(writer, fl_series_row(series, row)[channel]);
    fl_csv_end_row(writer);
}

static void
write_faults(const Export *export, const FlEpisode *episode)
{
    for (size_t i = 0; i < episode->example.n_tickets; i++) {
        const FlTicket *ticket = &episode->example.tickets[i];
        const FlTruth *truth = &episode->truths[i];
        fl_csv_put_text(export->faults, episode->id);
        put_time(export, export->faults, ticket->time);
        fl_csv_put_text(export->faults, export->schema->sites[ticket->site].name);
        fl_csv_put_text(export->faults, truth->mode);
        if (truth->onset == FL_NO_ONSET)
            fl_csv_put_text(export->faults, "");
        else
            put_time(export, export->faults, truth->onset);
        fl_csv_put_int(export->faults, truth->exercised);
        fl_csv_end_row(export->faults);
    }
}

static void
write_backblaze(Export *export, const FlEpisode *episode)
{
    const FlWorldLayout *layout = export->layout;
    const char *model = layout->strata[layout->groups[export->n_drives++].stratum][0];
    const FlSeries *series = &episode->example.series;
    for (size_t row = 0; row < series->n_rows; row++) {
        const bool fails = episode->example.n_tickets > 0 && row + 1 == series->n_rows;
        if (!fails && is_blank(series, row))
            continue;
        fl_csv_put_date(export->backblaze, SIMULATED_DAY_ZERO + fl_series_time(series, row));
        fl_csv_put_cells(export->backblaze, (const char *const[]){episode->id, model, "", NULL});
        fl_csv_put_int(export->backblaze, fails);
        end_with_values(export->backblaze, series, row);
    }
}

static void
write_series(const Export *export, const char *id, const FlSeries *series)
{
    for (size_t row = 0; row < series->n_rows; row++) {
        if (is_blank(series, row))
            continue;
        fl_csv_put_text(export->series, id);
        put_time(export, export->series, fl_series_time(series, row));
        end_with_values(export->series, series, row);
    }
}

static gboolean
write_episode(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    Export *export = listener;
    write_series(export, episode->id, &episode->example.series);
    write_faults(export, episode);
    if (export->backblaze)
        write_backblaze(export, episode);
    return TRUE;
}

/* The header is the NULL-terminated `columns`, then the channels of `schema` if that is given. */
static FlCsvWriter *
open_table(FlTables *tables, const char *name, const char *const *columns, const FlSchema *schema,
           GError **error)
{
    FlCsvWriter *writer = fl_tables_get(tables, name, NULL, error);
    if (!writer)
        return NULL;
    fl_csv_put_cells(writer, columns);
    for (size_t channel = 0; schema && channel < schema->n_channels; channel++)
        fl_csv_put_text(writer, schema->channels[channel].name);
    fl_csv_end_row(writer);
    return writer;
}

static gboolean
open_series(Export *export, FlTables *tables, GError **error)
{
    static const char *const columns[] = {"id", "time", NULL};
    export->series = open_table(tables, "series.csv", columns, export->schema, error);
    return export->series != NULL;
}

static gboolean
open_episodes(Export *export, FlTables *tables, GError **error)
{
    static const char *const columns[] = {"id", "time", "site", "mode", "onset", "exercised", NULL};
    if (open_series(export, tables, error))
        export->faults = open_table(tables, "faults.csv", columns, NULL, error);
    return export->faults != NULL;
}

/* Recorded drives are left out: a reader of this layout would decode their values once more. */
static gboolean
open_backblaze(Export *export, const FlExperiment *experiment, FlTables *tables, GError **error)
{
    static const char *const columns[] = {"date",           "serial_number", "model",
                                          "capacity_bytes", "failure",       NULL};
    if (experiment->world_type->task != FL_TASK_PREDICT || export->has_dates)
        return TRUE;
    export->backblaze = open_table(tables, "backblaze.csv", columns, export->schema, error);
    return export->backblaze != NULL;
}

gboolean
fl_export_experiment(FlExperiment *experiment, bool series, bool packets, FlTables *tables,
                     GError **error)
{
    const FlWorldLayout *layout = experiment->layout;
    Export export = {.schema = layout->schema, .has_dates = layout->has_dates, .layout = layout};
    FlWorldSink sink = {.episode = series ? write_episode : NULL, .listener = &export};
    if (series && (!open_episodes(&export, tables, error) ||
                   !open_backblaze(&export, experiment, tables, error)))
        return FALSE;
    if (packets) {
        sink.packets = fl_tables_get(tables, "packets.csv", NULL, error);
        if (!sink.packets)
            return FALSE;
    }
    return fl_experiment_export(experiment, sink, error);
}

gboolean
fl_export_archive(const FlArchive *archive, FlTables *tables, GError **error)
{
    Export export = {.schema = fl_archive_schema(archive), .has_dates = true};
    if (!open_episodes(&export, tables, error))
        return FALSE;
    const FlTruth truth = {.onset = FL_NO_ONSET, .mode = "failure", .exercised = true};
    for (size_t i = 0; i < fl_archive_count(archive); i++) {
        const FlArchivedDrive *drive = fl_archive_drive(archive, i);
        g_autofree double *values = fl_archive_expand(archive, i);
        const FlSeries series = {.start = drive->first_day,
                                 .period = 1,
                                 .n_rows = (size_t)(drive->last_day - drive->first_day) + 1,
                                 .n_channels = export.schema->n_channels,
                                 .values = values};
        const FlTicket ticket = {.time = drive->last_day};
        write_episode(&export, &(FlEpisode){drive->id, {series, drive->failed, &ticket}, &truth},
                      NULL);
    }
    return TRUE;
}

gboolean
fl_export_hosts(const FlHosts *hosts, FlTables *tables, GError **error)
{
    Export export = {.schema = fl_hosts_schema(hosts)};
    if (!open_series(&export, tables, error))
        return FALSE;
    for (size_t i = 0; i < fl_hosts_count(hosts); i++) {
        const FlHost *host = fl_hosts_host(hosts, i);
        write_series(&export, host->id, &host->series);
    }
    return TRUE;
}
