#include "study/export.h"

#include <math.h>

typedef struct {
    const FlSchema *schema;
    FlCsvWriter *series, *faults;
} Export;

static gboolean
write_episode(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    const Export *export = listener;
    const FlSeries *series = &episode->example.series;
    for (size_t row = 0; row < series->n_rows; row++) {
        fl_csv_put_text(export->series, episode->id);
        fl_csv_put_int(export->series, fl_series_time(series, row));
        for (size_t channel = 0; channel < series->n_channels; channel++)
            fl_csv_put_real(export->series, fl_series_row(series, row)[channel]);
        fl_csv_end_row(export->series);
    }
    for (size_t i = 0; i < episode->example.n_tickets; i++) {
        const FlTicket *ticket = &episode->example.tickets[i];
        const FlTruth *truth = &episode->truths[i];
        fl_csv_put_text(export->faults, episode->id);
        fl_csv_put_int(export->faults, ticket->time);
        fl_csv_put_text(export->faults, export->schema->sites[ticket->site].name);
        fl_csv_put_text(export->faults, truth->mode);
        fl_csv_put_real(export->faults,
                        truth->onset == FL_NO_ONSET ? (double)NAN : (double)truth->onset);
        fl_csv_put_int(export->faults, truth->exercised);
        fl_csv_end_row(export->faults);
    }
    return TRUE;
}

static gboolean
open_series(Export *export, FlTables *tables, GError **error)
{
    export->series = fl_tables_get(tables, "series.csv", NULL, error);
    export->faults = export->series ? fl_tables_get(tables, "faults.csv", NULL, error) : NULL;
    if (!export->faults)
        return FALSE;
    fl_csv_put_cells(export->series, (const char *const[]){"id", "time", NULL});
    for (size_t channel = 0; channel < export->schema->n_channels; channel++)
        fl_csv_put_text(export->series, export->schema->channels[channel].name);
    fl_csv_end_row(export->series);
    fl_csv_put_cells(export->faults, (const char *const[]){"id", "time", "site", "mode", "onset",
                                                           "exercised", NULL});
    fl_csv_end_row(export->faults);
    return TRUE;
}

gboolean
fl_export_experiment(FlExperiment *experiment, bool series, bool packets, FlTables *tables,
                     GError **error)
{
    Export export = {.schema = experiment->layout->schema};
    FlWorldSink sink = {.episode = series ? write_episode : NULL, .listener = &export};
    if (series && !open_series(&export, tables, error))
        return FALSE;
    if (packets) {
        sink.packets = fl_tables_get(tables, "packets.csv", NULL, error);
        if (!sink.packets)
            return FALSE;
    }
    return fl_experiment_export(experiment, sink, error);
}
