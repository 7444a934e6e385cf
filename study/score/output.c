#include "study/score/output.h"

#include "core/error.h"
#include "study/score/feeds.h"
#include "study/score/listing.h"
#include "study/score/outlook_text.h"
#include "study/score/text.h"
#include "study/tables.h"

/* What a run has to say beside its tables. A feed that nobody asked for is NULL. */
typedef struct {
    char *listing, *json, *prometheus;
    char *warning; /* a whole line, or NULL */
} Texts;

static void
clear_texts(Texts *texts)
{
    g_free(texts->listing);
    g_free(texts->json);
    g_free(texts->prometheus);
    g_free(texts->warning);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, clear_texts)

static gboolean
write_text(const char *path, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents(path, text, -1, &cause) ||
           fl_fail(error, FL_ERROR_FAILED, "%s", cause->message);
}

static gboolean
check_feed_is_ours(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (g_file_get_contents(path, &text, NULL, NULL) &&
            (!*text || g_str_has_prefix(text, FL_PROMETHEUS_START))) ||
           fl_fail(error, FL_ERROR_INPUT,
                   "%s was not written by faultlab; move it, or choose another folder with --out",
                   path);
}

/* A study of hosts has a result of the same name, which a commit would replace. */
static gboolean
check_no_study_forecasts(const char *folder, GError **error)
{
    g_autofree char *forecasts = g_build_filename(folder, "forecasts.csv", NULL);
    g_autofree char *summary = g_build_filename(folder, "summary.csv", NULL);
    return !g_file_test(forecasts, G_FILE_TEST_EXISTS) ||
           !g_file_test(summary, G_FILE_TEST_EXISTS) ||
           fl_fail(error, FL_ERROR_INPUT,
                   "%s lies among the results of a study; choose another folder with --out",
                   forecasts);
}

static void
protect(FlFolder *folder, const char *const *paths)
{
    for (; *paths; paths++)
        fl_folder_protect(folder, *paths);
}

static FlCsvWriter *
open_table(FlTables *tables, const char *name, const char *const *columns, GError **error)
{
    FlCsvWriter *writer = fl_tables_get(tables, name, NULL, error);
    if (writer) {
        fl_csv_put_cells(writer, columns);
        fl_csv_end_row(writer);
    }
    return writer;
}

static gboolean
score_drives(const FlScoreJob *job, FlFolder *folder, FlCsvWriter *scores, Texts *texts,
             GError **error)
{
    g_autoptr(FlArchive) archive = fl_archive_read(job->inputs, &job->runner, error);
    if (!archive)
        return FALSE;
    protect(folder, fl_archive_files(archive));
    g_autoptr(FlWatchlist) list =
        fl_watchlist_new(job->model, archive, &job->runner, scores, error);
    if (!list)
        return FALSE;
    *texts = (Texts){fl_listing_format(list, job->top), job->json ? fl_feed_json(list) : NULL,
                     job->prometheus ? fl_feed_prometheus(list) : NULL, NULL};
    return TRUE;
}

static gboolean
score_hosts(const FlScoreJob *job, FlFolder *folder, FlTables *tables, FlCsvWriter *scores,
            Texts *texts, GError **error)
{
    if (!check_no_study_forecasts(job->folder, error))
        return FALSE;
    g_autoptr(FlHosts) hosts = fl_hosts_read(job->inputs, &job->runner, error);
    if (!hosts)
        return FALSE;
    protect(folder, fl_hosts_files(hosts));
    g_autoptr(FlOutlooks) list = fl_outlooks_new(job->model, hosts, &job->runner, scores, error);
    FlCsvWriter *forecasts =
        list ? open_table(tables, "forecasts.csv", fl_outlooks_columns, error) : NULL;
    if (!forecasts)
        return FALSE;
    fl_outlooks_write(list, forecasts);
    *texts = (Texts){fl_outlooks_listing(list, job->top), job->json ? fl_outlooks_json(list) : NULL,
                     job->prometheus ? fl_outlooks_prometheus(list) : NULL,
                     fl_outlooks_age_warning(list, g_get_real_time() / G_USEC_PER_SEC)};
    return TRUE;
}

static gboolean
stage_results(const FlScoreJob *job, FlFolder *folder, Texts *texts, GError **error)
{
    g_autoptr(FlTables) tables = fl_tables_new(folder);
    g_autofree char *json_path = fl_folder_stage(folder, "scores.json");
    FlCsvWriter *scores =
        open_table(tables, "scores.csv", (const char *const[]){"id", "time", "score", NULL}, error);
    return scores &&
           (fl_schema_is_host(job->model->schema)
                ? score_hosts(job, folder, tables, scores, texts, error)
                : score_drives(job, folder, scores, texts, error)) &&
           fl_tables_finish(tables, error) &&
           (!texts->json || write_text(json_path, texts->json, error));
}

char *
fl_score_run(const FlScoreJob *job, char **notes, GError **error)
{
    g_autofree char *feed_path = g_build_filename(job->folder, "scores.prom", NULL);
    g_autoptr(FlFolder) folder = fl_folder_open(job->folder, error);
    if (!folder || (job->prometheus && !check_feed_is_ours(feed_path, error)))
        return NULL;
    g_auto(Texts) texts = {0};
    g_autofree char *moves = NULL;
    if (!stage_results(job, folder, &texts, error) ||
        !fl_folder_commit(folder, "scores.", &moves, error))
        return NULL;
    /* A commit moves the old file away before the new one comes, and a scrape could fall between.
     */
    if (texts.prometheus && !write_text(feed_path, texts.prometheus, error))
        return NULL;
    *notes = g_strconcat(moves, texts.warning, NULL);
    return g_steal_pointer(&texts.listing);
}
