#include "sim/metrics/hosts.h"

#include <math.h>
#include <string.h>

#include "core/date.h"
#include "core/error.h"
#include "sim/metrics/files.h"
#include "sim/metrics/samples.h"
#include "sim/metrics/target.h"

const FlOption fl_hosts_options[] = {
    {"files", FL_OPTION_PATH, "[]",
     "the memory metrics: files, folders or globs, also .gz and .zip", .list = true},
    {"time", FL_OPTION_TEXT, NULL, "the column of times, if it has no usual name"},
    {"total", FL_OPTION_TEXT, NULL, "the column of total memory, or a size such as \"16 GiB\""},
    {"used", FL_OPTION_TEXT, NULL, "the column of memory in use"},
    {"available", FL_OPTION_TEXT, NULL, "or that of available memory"},
    {"percent", FL_OPTION_TEXT, NULL, "or that of the share in use, from 0 to 100"},
    {"fraction", FL_OPTION_TEXT, NULL, "or that of the share in use, from 0 to 1"},
    {"host", FL_OPTION_TEXT, NULL, "the column or label that tells hosts apart"},
    {"step", FL_OPTION_TEXT, NULL, "the time between rows that have none: \"5min\", or seconds"},
    {"period", FL_OPTION_TEXT, NULL,
     "the time over which readings are averaged; if unset 10min, or up to 1h if they are further "
     "apart"},
    {"time_zone", FL_OPTION_TEXT, "UTC", "of times without a zone: \"Europe/Berlin\", \"+02:00\""},
    {"date_order", FL_OPTION_CHOICE, NULL,
     "which number of 03/04/2018 is the day, if a file does not show it",
     .choices = fl_date_order_names},
    {0},
};

static const char *const COUNT_TEXTS[FL_HOSTS_COUNTS] = {
    [FL_HOSTS_SKIPPED_FILE] = "files without readings, skipped",
    [FL_HOSTS_UNPLACED_ROW] = "rows without a time or a host, dropped",
    [FL_HOSTS_NO_NUMBER] = "values that are no number, taken as missing",
    [FL_HOSTS_REPEATED_TIME] = "further readings at the same time, averaged",
    [FL_HOSTS_WILD_DATE] = "readings with a wild date, dropped",
    [FL_HOSTS_NO_CAPACITY] = "readings with zero capacity, taken as missing",
    [FL_HOSTS_IMPOSSIBLE] = "impossible values, taken as missing",
    [FL_HOSTS_SPARSE] = "hosts read less often than every 10 minutes, so all rows are longer",
    [FL_HOSTS_UNMATCHED] = "periods with a use but no total, taken as missing",
    [FL_HOSTS_GAP] = "periods without a usable reading, left as gaps",
    [FL_HOSTS_UNUSABLE] = "hosts without a usable reading, left out",
};

typedef struct {
    FlHost host;
    char *id;
    double *values;
    GArray *target; /* FlSample */
} Host;

struct FlHosts {
    GArray *hosts;
    FlSchema *schema;
    GArray *cleaning;
    GStrv files;
};

static void
clear_host(void *data)
{
    Host *host = data;
    g_free(host->id);
    g_free(host->values);
    g_array_unref(host->target);
}

static gboolean
check_keys(const FlOptions *options, GError **error)
{
    const char *given = NULL;
    for (FlRole role = FL_ROLE_AVAILABLE; role < FL_ROLE_NONE; role++) {
        if (!fl_options_count(options, fl_role_keys[role]))
            continue;
        if (given)
            return fl_options_reject(options, fl_role_keys[role], error,
                                     "`%s` gives the memory use already; set only one of them",
                                     given);
        given = fl_role_keys[role];
    }
    return TRUE;
}

static FlTime
choose_period(FlMetricsLog *log)
{
    FlTime longest = FL_USUAL_PERIOD_SECONDS;
    for (GTreeNode *node = g_tree_node_first(log->hosts); node; node = g_tree_node_next(node)) {
        const FlTime period = fl_host_usual_period(log, g_tree_node_value(node));
        log->counts[FL_HOSTS_SPARSE] += period > FL_USUAL_PERIOD_SECONDS;
        longest = MAX(longest, period);
    }
    return longest;
}

static gboolean
find_targets(FlHosts *hosts, FlMetricsLog *log, GError **error)
{
    g_autoptr(GError) first_lack = NULL;
    for (GTreeNode *node = g_tree_node_first(log->hosts); node; node = g_tree_node_next(node)) {
        const char *id = g_tree_node_key(node);
        if (g_tree_nnodes(((FlHostLog *)g_tree_node_value(node))->tracks) == 0)
            continue;
        g_autoptr(GArray) target =
            fl_host_target(log, id, hosts->schema->period, first_lack ? NULL : &first_lack, error);
        if (!target)
            return FALSE;
        log->counts[FL_HOSTS_UNUSABLE] += target->len == 0;
        if (target->len > 0) {
            const Host host = {.id = g_strdup(id), .target = g_steal_pointer(&target)};
            g_array_append_val(hosts->hosts, host);
        }
    }
    if (hosts->hosts->len > 0)
        return TRUE;
    return fl_fail(error, FL_ERROR_INPUT, "%s%s: %s", hosts->files[0],
                   hosts->files[1] ? " and the other files" : "",
                   first_lack ? first_lack->message
                              : "there are no readings; export a time and memory use for each");
}

static int
compare_tracks(const void *a, const void *b)
{
    return g_ascii_strcasecmp((*(const FlTrack *const *)a)->name,
                              (*(const FlTrack *const *)b)->name);
}

/* Returns the key of each channel that follows the target. A track that is the target, or has its
 * name, makes no further channel. */
static GPtrArray *
add_channels(FlHosts *hosts, const FlMetricsLog *log)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    g_hash_table_add(seen, g_strdup(FL_HOST_TARGET_NAME));
    for (size_t i = 0; i < hosts->hosts->len; i++) {
        const FlHostLog *host = g_tree_lookup(log->hosts, g_array_index(hosts->hosts, Host, i).id);
        for (GTreeNode *node = g_tree_node_first(host->tracks); node;
             node = g_tree_node_next(node)) {
            FlTrack *track = g_tree_node_value(node);
            const bool is_share = track->role == FL_ROLE_PERCENT || track->role == FL_ROLE_FRACTION;
            if (track->samples->len > 0 && !is_share &&
                g_hash_table_add(seen, g_strdup(g_tree_node_key(node))))
                g_ptr_array_add(tracks, track);
        }
    }
    g_ptr_array_sort(tracks, compare_tracks);
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < tracks->len; i++) {
        const char *name = ((const FlTrack *)tracks->pdata[i])->name;
        fl_schema_add_channel(hosts->schema, name, name, 0);
        g_ptr_array_add(keys, fl_metric_key(name));
    }
    return keys;
}

static gboolean
fill_rows(Host *host, const GPtrArray *keys, FlTime period, FlMetricsLog *log, GError **error)
{
    const GArray *target = host->target;
    const FlTime start = g_array_index(target, FlSample, 0).time;
    const FlTime end = g_array_index(target, FlSample, target->len - 1).time;
    FlSeries series = {start, period, (size_t)((end - start) / period) + 1, keys->len + 1};
    series.values = host->values = g_try_new(double, series.n_rows *series.n_channels);
    if (!host->values)
        return fl_fail(error, FL_ERROR_INPUT,
                       "host %s: %zu rows of %zu channels do not fit in memory; lengthen `period`, "
                       "or leave out columns",
                       host->id, series.n_rows, series.n_channels);
    host->host = (FlHost){host->id, series};
    log->counts[FL_HOSTS_GAP] += series.n_rows - target->len;
    fl_samples_bin(target, &series, host->values, series.n_channels);
    GTree *tracks = ((FlHostLog *)g_tree_lookup(log->hosts, host->id))->tracks;
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(FlSample));
    for (size_t i = 0; i < keys->len; i++) {
        const FlTrack *track = g_tree_lookup(tracks, keys->pdata[i]);
        fl_samples_bin(track ? track->samples : none, &series, host->values + i + 1,
                       series.n_channels);
    }
    g_tree_remove(log->hosts, host->id);
    return TRUE;
}

FlHosts *
fl_hosts_read(const FlOptions *options, const FlRunner *runner, GError **error)
{
    FlTime period = 0;
    if (!check_keys(options, error) || !fl_metrics_seconds(options, "period", &period, error))
        return NULL;
    g_autoptr(FlHosts) hosts = g_new0(FlHosts, 1);
    hosts->hosts = g_array_new(FALSE, FALSE, sizeof(Host));
    g_array_set_clear_func(hosts->hosts, clear_host);
    hosts->cleaning = g_array_new(FALSE, FALSE, sizeof(FlCleaningCount));
    g_autoptr(FlMetricsLog) log = fl_metrics_log_new(options);
    hosts->files = fl_read_metrics_files(runner, log, error);
    if (!hosts->files)
        return NULL;
    hosts->schema = fl_host_schema(period ? period : choose_period(log));
    if (!find_targets(hosts, log, error))
        return NULL;
    g_autoptr(GPtrArray) keys = add_channels(hosts, log);
    for (size_t i = 0; i < hosts->hosts->len; i++)
        if (!fill_rows(&g_array_index(hosts->hosts, Host, i), keys, hosts->schema->period, log,
                       error))
            return NULL;
    for (size_t i = 0; i < FL_HOSTS_COUNTS; i++)
        if (log->counts[i])
            g_array_append_vals(hosts->cleaning, &(FlCleaningCount){COUNT_TEXTS[i], log->counts[i]},
                                1);
    return g_steal_pointer(&hosts);
}

void
fl_hosts_free(FlHosts *hosts)
{
    if (!hosts)
        return;
    g_array_unref(hosts->hosts);
    g_array_unref(hosts->cleaning);
    fl_schema_free(hosts->schema);
    g_strfreev(hosts->files);
    g_free(hosts);
}

const FlSchema *
fl_hosts_schema(const FlHosts *hosts)
{
    return hosts->schema;
}

size_t
fl_hosts_count(const FlHosts *hosts)
{
    return hosts->hosts->len;
}

const FlHost *
fl_hosts_host(const FlHosts *hosts, size_t index)
{
    g_assert(index < hosts->hosts->len);
    return &g_array_index(hosts->hosts, Host, index).host;
}

const GArray *
fl_hosts_cleaning(const FlHosts *hosts)
{
    return hosts->cleaning;
}

const char *const *
fl_hosts_files(const FlHosts *hosts)
{
    return (const char *const *)hosts->files;
}

FlHostUse
fl_host_use(const FlHost *host)
{
    FlHostUse use = {0};
    for (size_t row = 0; row < host->series.n_rows; row++) {
        const double percent = fl_series_row(&host->series, row)[FL_HOST_TARGET];
        if (isnan(percent))
            continue;
        use.n_known++;
        use.sum_percent += percent;
        use.peak_percent = MAX(use.peak_percent, percent);
    }
    return use;
}

FlStretch
fl_hosts_span(const FlHosts *hosts)
{
    FlStretch span = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < hosts->hosts->len; i++) {
        const FlSeries *series = &fl_hosts_host(hosts, i)->series;
        span.after = MIN(span.after, series->start - series->period);
        span.until = MAX(span.until, fl_series_time(series, series->n_rows - 1));
    }
    return span;
}
