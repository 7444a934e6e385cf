#include "study/score/output.h"

#include "core/error.h"
#include "study/score/feeds.h"
#include "study/score/listing.h"
#include "study/tables.h"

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

static FlWatchlist *
stage_scores(const FlScoreJob *job, const FlArchive *archive, const FlFolder *folder,
             GError **error)
{
    g_autoptr(FlTables) tables = fl_tables_new(folder);
    FlCsvWriter *writer = fl_tables_get(tables, "scores.csv", NULL, error);
    if (!writer)
        return NULL;
    fl_csv_put_cells(writer, (const char *const[]){"id", "time", "score", NULL});
    fl_csv_end_row(writer);
    g_autoptr(FlWatchlist) list =
        fl_watchlist_new(job->model, archive, &job->runner, writer, error);
    if (!list || !fl_tables_finish(tables, error))
        return NULL;
    if (job->json) {
        g_autofree char *path = fl_folder_stage(folder, "scores.json");
        g_autofree char *text = fl_feed_json(list);
        if (!write_text(path, text, error))
            return NULL;
    }
    return g_steal_pointer(&list);
}

char *
fl_score_run(const FlScoreJob *job, char **notes, GError **error)
{
    g_autofree char *feed_path = g_build_filename(job->folder, "scores.prom", NULL);
    g_autoptr(FlFolder) folder = fl_folder_open(job->folder, error);
    if (!folder || (job->prometheus && !check_feed_is_ours(feed_path, error)))
        return NULL;
    g_autoptr(FlArchive) archive = fl_archive_read(job->inputs, &job->runner, error);
    if (!archive)
        return NULL;
    for (const char *const *path = fl_archive_files(archive); *path; path++)
        fl_folder_protect(folder, *path);
    g_autoptr(FlWatchlist) list = stage_scores(job, archive, folder, error);
    if (!list || !fl_folder_commit(folder, "scores.", notes, error))
        return NULL;
    /* A commit moves the old file away before the new one comes, and a scrape could fall between.
     */
    g_autofree char *feed = job->prometheus ? fl_feed_prometheus(list) : NULL;
    if (feed && !write_text(feed_path, feed, error))
        return NULL;
    return fl_listing_format(list, job->top);
}
