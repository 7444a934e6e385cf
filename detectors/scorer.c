#include "detectors/scorer.h"

#include <string.h>

#include "detectors/gaps.h"

struct FlScorer {
    const FlUnits *units;
    FlWorkspace workspace;
    size_t n_seen; /* rows since the first that was not blank */
    double kept[]; /* for each unit its latest rows, filled in; NaN before the first */
};

/* Even without a history, gaps are filled from the row before. */
static size_t
rows_kept(const FlUnits *units)
{
    return MAX(units->history, 1);
}

FlScorer *
fl_scorer_new(const FlUnits *units)
{
    size_t n_values = 0;
    for (size_t i = 0; i < units->count; i++)
        n_values += rows_kept(units) * units->items[i].view->schema->n_channels;
    FlScorer *scorer = g_malloc(sizeof *scorer + n_values * sizeof(double));
    *scorer = (FlScorer){.units = units};
    for (size_t i = 0; i < n_values; i++)
        scorer->kept[i] = (double)NAN;
    return scorer;
}

void
fl_scorer_free(FlScorer *scorer)
{
    if (scorer)
        fl_workspace_clear(&scorer->workspace);
    g_free(scorer);
}

static void
score_block(FlScorer *scorer, const double *rows, size_t n_rows, double *scores)
{
    const FlUnits *units = scorer->units;
    const size_t n_kept = rows_kept(units);
    const size_t n_early = units->history - MIN(scorer->n_seen, units->history);
    double *kept = scorer->kept;
    for (const FlUnit *unit = units->items; unit < units->items + units->count; unit++) {
        const FlView *view = unit->view;
        const size_t width = view->schema->n_channels;
        double *filled = fl_workspace_reserve(&scorer->workspace, FL_BUFFER_ROWS,
                                              (n_kept + n_rows) * width * sizeof *filled);
        memcpy(filled, kept, n_kept * width * sizeof *kept);
        fl_view_gather(view, rows, n_rows, kept + (n_kept - 1) * width, filled + n_kept * width);
        memcpy(kept, filled + n_rows * width, n_kept * width * sizeof *kept);
        kept += n_kept * width;
        if (n_rows <= n_early)
            continue;
        const float *outputs =
            fl_chain_score(unit->chain, filled + (n_kept + n_early - units->history) * width,
                           n_rows - n_early, &scorer->workspace);
        fl_view_scatter(view, outputs, n_rows - n_early, scores + n_early * view->whole->n_sites);
    }
    scorer->n_seen += n_rows;
}

static void
clear_scores(double *scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        scores[i] = -HUGE_VAL;
}

void
fl_scorer_score(FlScorer *scorer, const double *rows, size_t n_rows, double *scores)
{
    const FlUnits *units = scorer->units;
    const size_t width = units->partition->schema->n_channels;
    const size_t n_sites = units->partition->schema->n_sites;
    clear_scores(scores, n_rows * n_sites);
    const size_t start = scorer->n_seen ? 0 : fl_rows_leading_blanks(rows, n_rows, width);
    for (size_t row = start; row < n_rows; row += units->block_rows)
        score_block(scorer, rows + row * width, MIN(n_rows - row, units->block_rows),
                    scores + row * n_sites);
    for (size_t row = start; row < n_rows; row++) {
        if (fl_row_is_blank(rows + row * width, width))
            clear_scores(scores + row * n_sites, n_sites);
    }
}
