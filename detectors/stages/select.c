/* Keeps the channels that rank best, best first: the stand-in for WEFR's feature selection. */
#include "core/error.h"
#include "detectors/stages/stages.h"
#include "learn/relevance.h"

static const FlOption select_options[] = {
    {"keep", FL_OPTION_INT, "10", "channels to give, or as many as come in if that is fewer",
     .min = 1, .max = 65536},
    {0},
};

typedef struct {
    const FlSchema *input;
    size_t n_kept;
    uint64_t kept[];
} Select;

static void *
create(const FlOptions *options, const FlSchema *input, FlSchema *output,
       G_GNUC_UNUSED GError **error)
{
    const size_t n_kept = MIN((size_t)fl_options_int(options, "keep"), input->n_channels);
    fl_stage_number_channels("selected", n_kept, output);
    Select *stage = g_malloc0(sizeof *stage + n_kept * sizeof *stage->kept);
    *stage = (Select){input, n_kept};
    return stage;
}

static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    Select *stage = model;
    const FlSchema *input = stage->input;
    g_autofree double *ranks = fl_relevance_ranks(windows, seed, error);
    if (!ranks)
        return FALSE;
    for (size_t i = 0; i < input->n_channels; i++) {
        fl_journal_add(windows->journal, "select", "rank", input->channels[i].name, 0, ranks[i]);
        size_t place = 0;
        for (size_t other = 0; other < input->n_channels; other++)
            place += ranks[other] < ranks[i] || (ranks[other] == ranks[i] && other < i);
        if (place < stage->n_kept)
            stage->kept[place] = i;
    }
    return TRUE;
}

static void
apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const Select *stage = model;
    for (; n_rows > 0; n_rows--, input += stage->input->n_channels) {
        for (size_t i = 0; i < stage->n_kept; i++)
            *output++ = fl_stage_as_sampled(input[stage->kept[i]]);
    }
}

static void
save(const void *model, FlStore *store)
{
    const Select *stage = model;
    fl_store_put_array(store, "kept", FL_STORE_INT64, stage->kept, stage->n_kept);
}

static gboolean
load(void *model, const FlStore *store, GError **error)
{
    Select *stage = model;
    if (!fl_store_get_array(store, "kept", FL_STORE_INT64, stage->kept, stage->n_kept, error))
        return FALSE;
    for (size_t i = 0; i < stage->n_kept; i++) {
        if (stage->kept[i] >= stage->input->n_channels)
            return fl_fail(error, FL_ERROR_INPUT, "the model selects a channel that it lacks");
    }
    return TRUE;
}

const FlStageType fl_select_stage = {
    .module = {"select", "keeps the channels that rank best by correlation, forest and boosting",
               select_options},
    .create = create,
    .destroy = g_free,
    .fit = fit,
    .apply = apply,
    .save = save,
    .load = load,
};
