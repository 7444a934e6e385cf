#include "sim/metrics/files.h"

#include <string.h>

#include "core/duration.h"
#include "sim/metrics/hosts.h"
#include "sim/metrics/readers.h"

enum {
    MOST_FILES_PEEKED = 8
};

typedef struct {
    FlMetricsLog *log;
    const GPtrArray *names; /* FlSourceName */
    size_t shared_length;   /* of the path above all their folders */
    FlMetricsFile common;
} Files;

gboolean
fl_metrics_seconds(const FlOptions *options, const char *key, FlTime *seconds, GError **error)
{
    const char *given = fl_options_text(options, key);
    *seconds = 0;
    if (!given)
        return TRUE;
    g_autofree char *text =
        g_strconcat(given, given[strspn(given, "0123456789.")] ? "" : "s", NULL);
    g_autoptr(GError) failure = NULL;
    return fl_duration_parse(text, seconds, &failure) ||
           fl_options_reject(options, key, error, "%s", failure->message);
}

static size_t
shared_length(const GPtrArray *names)
{
    g_autofree char *first = g_path_get_dirname(((const FlSourceName *)names->pdata[0])->name);
    size_t length = strlen(first);
    for (size_t i = 1; i < names->len; i++) {
        g_autofree char *folder = g_path_get_dirname(((const FlSourceName *)names->pdata[i])->name);
        while (strncmp(folder, first, length) != 0)
            length--;
    }
    while (length > 0 && first[length - 1] != '/')
        length--;
    return length;
}

static bool
matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void *
read_file(void *data, size_t index, GError **error)
{
    const Files *files = data;
    const FlSourceName *name = files->names->pdata[index];
    g_autoptr(FlSource) source = fl_source_open(name, error);
    if (!source)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(name->name);
    g_autofree char *host = g_utf8_make_valid(folder + files->shared_length, -1);
    FlMetricsFile file = files->common;
    file.source = source;
    file.is_named = name->is_named;
    file.host = *host ? host : "host";
    g_autoptr(FlMetricsLog) log = fl_metrics_log_new(files->log->options);
    const bool is_json = matches("\\A[\\s[]*\\{", fl_source_peek(source));
    if (!(is_json ? fl_read_prometheus : fl_read_metrics_table)(&file, log, error))
        return NULL;
    log->counts[FL_HOSTS_SKIPPED_FILE] = g_tree_nnodes(log->hosts) == 0;
    return g_steal_pointer(&log);
}

static gboolean
collect_file(void *data, G_GNUC_UNUSED size_t index, void *log, G_GNUC_UNUSED GError **error)
{
    fl_metrics_log_merge(((Files *)data)->log, log);
    return TRUE;
}

static void
add_pattern(const char *path, void *patterns)
{
    g_strv_builder_add(patterns, path);
}

static GPtrArray *
list_files(const FlOptions *options, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    fl_options_foreach_path(options, add_pattern, builder);
    g_auto(GStrv) patterns = g_strv_builder_end(builder);
    if (*patterns)
        return fl_source_list((const char *const *)patterns, error);
    fl_options_reject(options, "files", error, "name the files, folders or globs to read");
    return NULL;
}

GStrv
fl_read_metrics_files(const FlRunner *runner, FlMetricsLog *log, GError **error)
{
    const char *zone_name = fl_options_text(log->options, "time_zone");
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name);
    if (!zone) {
        fl_options_reject(
            log->options, "time_zone", error,
            "\"%s\" is not known here; write one such as \"Europe/Berlin\" or \"+02:00\"",
            zone_name);
        return NULL;
    }
    g_autoptr(GPtrArray) names = list_files(log->options, error);
    if (!names)
        return NULL;
    Files files = {log, names, shared_length(names), {.zone = zone}};
    const FlBatch batch = {
        "reading files", names->len, read_file, collect_file, (GDestroyNotify)fl_metrics_log_free,
        &files};
    if (!fl_metrics_seconds(log->options, "step", &files.common.step, error) ||
        !fl_runner_run(runner, &batch, error))
        return NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    const char *last = "";
    for (size_t i = 0; i < names->len; i++) {
        const char *path = ((const FlSourceName *)names->pdata[i])->path;
        if (!g_str_equal(path, last))
            g_strv_builder_add(paths, path);
        last = path;
    }
    return g_strv_builder_end(paths);
}

static bool
looks_like_hosts(const char *text)
{
    if (matches("\"(resultType|errorType|metric)\"|#datatype|\\b_field\\b|used_percent|Mem(Total|"
                "Available)",
                text))
        return true;
    /* Such words may also be in a table of drives, which has a column for their ids. */
    return matches("mem|(\\b|_)(ram|used|available|percent|fraction)(\\b|_)", text) &&
           !matches("smart|serial|disk_id|(\\A|[,;\\t|\\r\\n])\"?id\\b", text);
}

bool
fl_hosts_recognise(const char *const *patterns)
{
    g_autoptr(GPtrArray) names = fl_source_list(patterns, NULL);
    for (size_t i = 0; names && i < MIN(names->len, MOST_FILES_PEEKED); i++) {
        const FlSourceName *name = names->pdata[i];
        /* A look into a pipe would use up its first bytes. */
        g_autoptr(FlSource) source =
            g_file_test(name->path, G_FILE_TEST_IS_REGULAR) ? fl_source_open(name, NULL) : NULL;
        const bool may_be_prose = !name->is_named && matches("\\.txt$", name->name);
        if (source && !may_be_prose && looks_like_hosts(fl_source_peek(source)))
            return true;
    }
    return false;
}
