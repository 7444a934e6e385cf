/* Reads the losses and feature ranks of training.csv. */
#include <math.h>
#include <string.h>

#include "plots/findings_reader.h"

static const FlFindingsSource source = {"training.csv", {"step", "value", "part", "quantity"}};

enum {
    COLUMN_VALUE = 1,
    COLUMN_PART,
    COLUMN_QUANTITY
};

static const char *const loss_names[FL_N_LOSSES] = {
    [FL_LOSS_TRAINING] = "loss",
    [FL_LOSS_HELD_OUT] = "held_out_loss",
};

void
fl_findings_free_part(void *data)
{
    FlPartFindings *part = data;
    for (size_t i = 0; i < FL_N_LOSSES; i++)
        g_array_unref(part->losses[i]);
    g_free(part->name);
    g_free(part);
}

void
fl_findings_free_ranking(void *data)
{
    FlRankingFindings *ranking = data;
    for (guint i = 0; i < ranking->ranks->len; i++)
        g_free(g_array_index(ranking->ranks, FlRank, i).feature);
    g_array_unref(ranking->ranks);
    g_free(ranking->name);
    g_free(ranking);
}

static FlPartFindings *
get_part(GPtrArray *parts, const char *name)
{
    for (guint i = 0; i < parts->len; i++)
        if (strcmp(((const FlPartFindings *)parts->pdata[i])->name, name) == 0)
            return parts->pdata[i];
    FlPartFindings *part = g_new(FlPartFindings, 1);
    part->name = g_strdup(name);
    for (size_t i = 0; i < FL_N_LOSSES; i++)
        part->losses[i] = g_array_new(FALSE, FALSE, sizeof(FlVertex));
    g_ptr_array_add(parts, part);
    return part;
}

static FlRankingFindings *
get_ranking(GPtrArray *rankings, const char *name)
{
    for (guint i = 0; i < rankings->len; i++)
        if (strcmp(((const FlRankingFindings *)rankings->pdata[i])->name, name) == 0)
            return rankings->pdata[i];
    FlRankingFindings *ranking = g_new(FlRankingFindings, 1);
    *ranking = (FlRankingFindings){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(FlRank))};
    g_ptr_array_add(rankings, ranking);
    return ranking;
}

static gboolean
take_rank(const FlFoundRow *row, const char *part, GError **error)
{
    const size_t item = fl_table_column(row->table, "item");
    if (item == FL_NO_COLUMN)
        return fl_table_reject(row->table, item, error, "a rank needs the column item");
    FlRank rank = {0};
    if (!fl_table_real(row->table, row->columns[COLUMN_VALUE], &rank.rank, error))
        return FALSE;
    if (!isfinite(rank.rank))
        return TRUE;
    rank.feature = g_strdup(fl_table_text(row->table, item));
    g_array_append_val(get_ranking(row->detector->rankings, part)->ranks, rank);
    return TRUE;
}

static gboolean
take_row(const FlFoundRow *row, G_GNUC_UNUSED const void *data, GError **error)
{
    const char *quantity = fl_table_text(row->table, row->columns[COLUMN_QUANTITY]);
    const char *part = fl_table_text(row->table, row->columns[COLUMN_PART]);
    for (size_t loss = 0; loss < FL_N_LOSSES; loss++)
        if (g_ascii_strcasecmp(quantity, loss_names[loss]) == 0)
            return fl_findings_add_vertex(row, get_part(row->detector->parts, part)->losses[loss],
                                          error);
    return g_ascii_strcasecmp(quantity, "rank") != 0 || take_rank(row, part, error);
}

gboolean
fl_findings_read_training(const FlFindingsReader *reader, GError **error)
{
    return !fl_findings_has_file(reader, source.file) ||
           fl_findings_read_rows(reader, &source, take_row, NULL, error);
}
