#include "sim/metrics/log.h"

#include <math.h>
#include <string.h>

static int
compare_keys(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return strcmp(a, b);
}

static void
free_track(void *data)
{
    FlTrack *track = data;
    g_free(track->name);
    g_array_unref(track->samples);
    g_free(track);
}

static void
free_host(void *data)
{
    FlHostLog *host = data;
    g_tree_unref(host->tracks);
    g_free(host);
}

FlMetricsLog *
fl_metrics_log_new(const FlOptions *options)
{
    FlMetricsLog *log = g_new0(FlMetricsLog, 1);
    log->options = options;
    log->hosts = g_tree_new_full(compare_keys, NULL, g_free, free_host);
    return log;
}

void
fl_metrics_log_free(FlMetricsLog *log)
{
    g_tree_unref(log->hosts);
    g_free(log);
}

FlHostLog *
fl_metrics_log_host(FlMetricsLog *log, const char *id)
{
    FlHostLog *host = g_tree_lookup(log->hosts, id);
    if (!host) {
        host = g_new0(FlHostLog, 1);
        host->tracks = g_tree_new_full(compare_keys, NULL, g_free, free_track);
        g_tree_insert(log->hosts, g_strdup(id), host);
    }
    return host;
}

FlTrack *
fl_metrics_log_track(const FlMetricsLog *log, FlHostLog *host, const char *name)
{
    g_autofree char *key = fl_metric_key(name);
    FlTrack *track = g_tree_lookup(host->tracks, key);
    if (!track) {
        track = g_new(FlTrack, 1);
        *track = (FlTrack){g_strdup(name), fl_metric_role(name, log->options),
                           g_array_new(FALSE, FALSE, sizeof(FlSample))};
        g_tree_insert(host->tracks, g_steal_pointer(&key), track);
    }
    return track;
}

void
fl_metrics_log_add(FlMetricsLog *log, FlTrack *track, FlTime time, unsigned origin, double value)
{
    const FlSample sample = {time, value, origin};
    log->counts[FL_HOSTS_IMPOSSIBLE] += isinf(value) != 0;
    if (isfinite(value))
        g_array_append_val(track->samples, sample);
}

static void
merge_host(const FlMetricsLog *log, FlHostLog *host, const FlHostLog *next)
{
    for (GTreeNode *node = g_tree_node_first(next->tracks); node; node = g_tree_node_next(node)) {
        const FlTrack *track = g_tree_node_value(node);
        GArray *samples = track->samples;
        for (size_t i = 0; next->clock > 0 && i < samples->len; i++)
            g_array_index(samples, FlSample, i).time += host->clock;
        FlTrack *into = fl_metrics_log_track(log, host, track->name);
        if (into->samples->len > 0) {
            g_array_append_vals(into->samples, samples->data, samples->len);
        } else {
            g_array_unref(into->samples);
            into->samples = g_array_ref(samples);
        }
    }
    host->clock += next->clock;
    host->is_export |= next->is_export;
}

void
fl_metrics_log_merge(FlMetricsLog *log, FlMetricsLog *next)
{
    for (GTreeNode *node = g_tree_node_first(next->hosts); node; node = g_tree_node_next(node))
        merge_host(log, fl_metrics_log_host(log, g_tree_node_key(node)), g_tree_node_value(node));
    for (size_t i = 0; i < FL_HOSTS_COUNTS; i++)
        log->counts[i] += next->counts[i];
}
