/* Reads what the picture shows of forecasts.csv: one host, and one forecaster at each horizon. */
#include <math.h>
#include <string.h>

#include "plots/findings_reader.h"

static const FlFindingsSource source = {"forecasts.csv",
                                        {"id", "time", "actual", "forecast", "low", "high"}};

static const FlDetectorFindings *
choose_forecaster(const FlPointFindings *point)
{
    const FlDetectorFindings *best = NULL;
    for (guint i = 0; i < point->detectors->len; i++) {
        const FlDetectorFindings *detector = point->detectors->pdata[i];
        const double error = detector->metrics[FL_FOUND_MAE].value;
        if (isnan(error))
            continue;
        if (strcmp(detector->name, "forecast") == 0)
            return detector;
        if (!best || error < best->metrics[FL_FOUND_MAE].value)
            best = detector;
    }
    return best;
}

static gboolean
take_row(const FlFoundRow *row, G_GNUC_UNUSED const void *data, GError **error)
{
    if (row->detector != row->point->forecaster)
        return TRUE;
    FlSettingFindings *setting = row->point->setting;
    const char *host = fl_table_text(row->table, row->columns[0]);
    if (!setting->host)
        setting->host = g_strdup(host);
    if (strcmp(host, setting->host) != 0)
        return TRUE;
    FlForecastRow kept;
    int64_t time = 0;
    if (!fl_table_int(row->table, row->columns[1], &time, error))
        return FALSE;
    kept.time = (double)time;
    double *const numbers[] = {&kept.actual, &kept.forecast.value, &kept.forecast.low,
                               &kept.forecast.high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (!fl_table_real(row->table, row->columns[i + 2], numbers[i], error))
            return FALSE;
    g_array_append_val(row->point->forecasts, kept);
    return TRUE;
}

gboolean
fl_findings_read_forecasts(const FlFindingsReader *reader, GError **error)
{
    const GPtrArray *settings = reader->findings->settings;
    for (guint i = 0; i < settings->len; i++) {
        const GPtrArray *points = ((const FlSettingFindings *)settings->pdata[i])->points;
        for (guint j = 0; j < points->len; j++) {
            FlPointFindings *point = points->pdata[j];
            point->forecaster = choose_forecaster(point);
        }
    }
    return !fl_findings_has_file(reader, source.file) ||
           fl_findings_read_rows(reader, &source, take_row, NULL, error);
}
