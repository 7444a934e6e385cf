#include "study/score/watchlist.h"

#include <math.h>

#include "core/date.h"
#include "core/random.h"
#include "detectors/gaps.h"
#include "study/score/changes.h"
#include "study/score/suitability.h"

typedef struct {
    FlWatchlist *list;
    const FlArchive *archive;
    const size_t *sources; /* the archive's channel for each of the model's */
    const FlSignal *signals;
    FlCsvWriter *writer;
} Scoring;

typedef struct {
    FlStanding standing;
    size_t n_days;
    struct {
        FlTime day;
        double score;
    } days[]; /* the recorded ones */
} Scored;

/* Some detectors score a part of the history that they ask for. More of it could only raise such a
 * score, so it can flag a drive but not clear one. */
static FlState
judge(const Scoring *scoring, const FlStanding *standing, const FlSeries *series, bool is_scorable)
{
    if (standing->drive->failed)
        return FL_STATE_FAILED;
    if (standing->drive->censored)
        return FL_STATE_GONE;
    if (standing->score >= scoring->list->model->threshold)
        return FL_STATE_FLAGGED;
    if (!is_scorable)
        return FL_STATE_LACKS_ATTRIBUTES;
    const size_t n_days =
        series->n_rows - fl_rows_leading_blanks(series->values, series->n_rows, series->n_channels);
    return isnan(standing->score) || n_days < scoring->list->days_needed ? FL_STATE_TOO_YOUNG
                                                                         : FL_STATE_FINE;
}

/* `scores` is NULL if there are none. */
static Scored *
keep_recorded_days(const FlArchivedDrive *drive, const FlSeries *recorded, const double *scores)
{
    Scored *scored = g_malloc(sizeof *scored + recorded->n_rows * sizeof *scored->days);
    *scored = (Scored){{.drive = drive, .score = (double)NAN}, 0};
    for (size_t row = 0; row < recorded->n_rows; row++) {
        if (fl_row_is_blank(fl_series_row(recorded, row), recorded->n_channels))
            continue;
        scored->standing.score = scores && scores[row] > -HUGE_VAL ? scores[row] : (double)NAN;
        scored->days[scored->n_days].day = fl_series_time(recorded, row);
        scored->days[scored->n_days++].score = scored->standing.score;
    }
    return scored;
}

static void *
score_drive(void *data, size_t index, GError **error)
{
    const Scoring *scoring = data;
    const FlModel *model = scoring->list->model;
    const FlSchema *schema = fl_archive_schema(scoring->archive);
    const FlArchivedDrive *drive = fl_archive_drive(scoring->archive, index);
    const size_t n_rows = (size_t)(drive->last_day - drive->first_day + 1);
    g_autofree double *rows = fl_archive_expand(scoring->archive, index);
    const FlSeries recorded = {drive->first_day, 1, n_rows, schema->n_channels, .values = rows};
    const size_t width = model->schema->n_channels;
    g_autofree double *values = fl_suitability_arrange(&recorded, scoring->sources, width);
    const FlSeries series = {drive->first_day, 1, n_rows, width, .values = values};

    const bool is_scorable = fl_needs_met_by(fl_detector_needs(model->detector), &series);
    g_autofree double *scores = is_scorable ? g_new(double, n_rows) : NULL;
    if (scores && !fl_detector_score(model->detector, &series, fl_seed_derive(0, drive->id, 0),
                                     scores, error)) {
        g_prefix_error(error, "drive %s: ", drive->id);
        return NULL;
    }
    Scored *scored = keep_recorded_days(drive, &recorded, scores);
    scored->standing.state = judge(scoring, &scored->standing, &series, is_scorable);
    scored->standing.changes = fl_changes_describe(schema, scoring->signals, &recorded);
    return scored;
}

static gboolean
collect_drive(void *data, G_GNUC_UNUSED size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    const Scoring *scoring = data;
    Scored *scored = result;
    for (size_t i = 0; i < scored->n_days; i++) {
        fl_csv_put_text(scoring->writer, scored->standing.drive->id);
        fl_csv_put_date(scoring->writer, scored->days[i].day);
        fl_csv_put_real(scoring->writer, scored->days[i].score);
        fl_csv_end_row(scoring->writer);
    }
    scoring->list->n_in_state[scored->standing.state]++;
    g_array_append_vals(scoring->list->standings, &scored->standing, 1);
    scored->standing.changes = NULL;
    return TRUE;
}

static void
free_scored(void *scored)
{
    g_free(((Scored *)scored)->standing.changes);
    g_free(scored);
}

static void
clear_standing(void *standing)
{
    g_free(((FlStanding *)standing)->changes);
}

/* The sort is stable, so equal drives stay in the order of their ids. */
static int
compare_standings(const void *first, const void *second)
{
    const FlStanding *a = first;
    const FlStanding *b = second;
    if (a->state != b->state)
        return a->state < b->state ? -1 : 1;
    return fl_scores_compare(a->score, b->score);
}

FlWatchlist *
fl_watchlist_new(const FlModel *model, const FlArchive *archive, const FlRunner *runner,
                 FlCsvWriter *scores, GError **error)
{
    g_autofree size_t *sources = fl_suitability_match(model, fl_archive_schema(archive), error);
    if (!sources)
        return NULL;
    g_autoptr(FlWatchlist) list = g_new(FlWatchlist, 1);
    *list = (FlWatchlist){model, MAX(fl_detector_cost(model->detector).history_rows, 1),
                          .standings = g_array_new(FALSE, FALSE, sizeof(FlStanding))};
    g_array_set_clear_func(list->standings, clear_standing);
    g_autofree FlSignal *signals = fl_changes_classify(fl_archive_schema(archive));
    Scoring scoring = {list, archive, sources, signals, scores};
    const FlBatch batch = {
        "scoring", fl_archive_count(archive), score_drive, collect_drive, free_scored, &scoring};
    if (!fl_runner_run(runner, &batch, error))
        return NULL;
    g_array_sort(list->standings, compare_standings);
    return g_steal_pointer(&list);
}

void
fl_watchlist_free(FlWatchlist *list)
{
    if (list)
        g_array_unref(list->standings);
    g_free(list);
}

const char *
fl_state_name(FlState state)
{
    static const char *const names[FL_N_STATES] = {
        [FL_STATE_FLAGGED] = "flagged",   [FL_STATE_FINE] = "fine",
        [FL_STATE_TOO_YOUNG] = "unknown", [FL_STATE_LACKS_ATTRIBUTES] = "unknown",
        [FL_STATE_FAILED] = "failed",     [FL_STATE_GONE] = "gone"};
    return names[state];
}
