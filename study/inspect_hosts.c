#include "study/inspect_hosts.h"

#include <math.h>

#include "study/export.h"
#include "study/inspect.h"
#include "study/tables.h"

static bool
sets_key(const char *override, const char *key)
{
    g_autoptr(FlSetting) setting = fl_setting_from_override(override, NULL);
    const char *within_world = setting ? fl_key_within(setting->name, "world") : NULL;
    return setting && g_str_equal(within_world ? within_world : setting->name, key);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tables include each other */
static bool
belongs_to(const char *override, const FlOption *table)
{
    for (; table->type != FL_OPTION_END; table++)
        if (table->name ? sets_key(override, table->name) : belongs_to(override, table->table))
            return true;
    return false;
}

bool
fl_inspect_means_hosts(const char *const *files, const char *const *overrides)
{
    for (; overrides && *overrides; overrides++) {
        const bool of_hosts = belongs_to(*overrides, fl_hosts_options);
        if (of_hosts != belongs_to(*overrides, fl_archive_options))
            return of_hosts;
    }
    return fl_hosts_recognise(files);
}

static char *
format_time(FlTime time)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(time);
    return g_date_time_format(moment, time % 60 ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d %H:%M");
}

static void
describe_totals(GString *text, const FlHosts *hosts)
{
    const FlStretch span = fl_hosts_span(hosts);
    const FlTime period = fl_hosts_schema(hosts)->period;
    g_autofree char *from = format_time(span.after);
    g_autofree char *to = format_time(span.until);
    size_t n_files = 0;
    while (fl_hosts_files(hosts)[n_files])
        n_files++;
    g_string_append_printf(text,
                           "Files     %zu\n"
                           "Dates     %s to %s UTC, %.1f days\n"
                           "Hosts     %zu\n"
                           "Rows      means over %g min\n",
                           n_files, from, to, (double)(span.until - span.after) / 86400,
                           fl_hosts_count(hosts), (double)period / 60);
}

static void
describe_use(GString *text, const FlHosts *hosts)
{
    g_string_append_printf(text, "\nMemory in use\n%10s %10s %10s %10s  host\n", "rows", "gaps",
                           "mean", "peak");
    for (size_t i = 0; i < fl_hosts_count(hosts); i++) {
        const FlHost *host = fl_hosts_host(hosts, i);
        const FlHostUse use = fl_host_use(host);
        g_string_append_printf(text, "%10zu %10zu %9.2f%% %9.2f%%  ", host->series.n_rows,
                               host->series.n_rows - use.n_known,
                               use.sum_percent / (double)use.n_known, use.peak_percent);
        fl_inspect_end_line(text, host->id);
    }
}

static void
describe_channels(GString *text, const FlHosts *hosts)
{
    const FlSchema *schema = fl_hosts_schema(hosts);
    g_autofree size_t *known = g_new0(size_t, schema->n_channels);
    for (size_t i = 0; i < fl_hosts_count(hosts); i++) {
        const FlSeries *series = &fl_hosts_host(hosts, i)->series;
        for (size_t row = 0; row < series->n_rows; row++)
            for (size_t channel = 0; channel < schema->n_channels; channel++)
                known[channel] += isnan(fl_series_row(series, row)[channel]) ? 0 : 1;
    }
    g_string_append_printf(text, "\nChannels\n%10s  channel\n", "values");
    for (size_t channel = 0; channel < schema->n_channels; channel++) {
        g_string_append_printf(text, "%10zu  ", known[channel]);
        fl_inspect_end_line(text, schema->channels[channel].name);
    }
}

char *
fl_inspect_describe_hosts(const FlHosts *hosts)
{
    GString *text = g_string_new(NULL);
    describe_totals(text, hosts);
    describe_use(text, hosts);
    describe_channels(text, hosts);
    fl_inspect_list_cleaning(text, fl_hosts_cleaning(hosts));
    return g_string_free(text, FALSE);
}

gboolean
fl_inspect_export_hosts(const FlHosts *hosts, FlFolder *folder, char **notes, GError **error)
{
    for (const char *const *path = fl_hosts_files(hosts); *path; path++)
        fl_folder_protect(folder, *path);
    g_autoptr(FlTables) tables = fl_tables_new(folder);
    return fl_export_hosts(hosts, tables, error) && fl_tables_finish(tables, error) &&
           fl_folder_commit(folder, "series.csv", notes, error);
}
