/* Keeps the channels that rank best, best first: `select`, the stand-in for WEFR's feature
 * selection, and `svm_rfe`. */
#include "core/error.h"
#include "detectors/stages/stages.h"
#include "learn/relevance.h"
#include "learn/svr.h"

static const FlOption select_options[] = {
    {"keep", FL_OPTION_INT, "10", "channels to give, or as many as come in if that is fewer",
     .min = 1, .max = 65536},
    {0},
};

const FlOption fl_svm_rfe_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = select_options},
    {"keep", FL_OPTION_DEFAULT, .fallback = "9"},
    {"c", FL_OPTION_REAL, "1", "how much the SVM's loss counts against the size of its weights",
     .min = 1e-9, .max = 1e3},
    {0},
};

enum {
    MOST_RFE_CHANNELS = 256 /* the time to fit grows with the cube */
};

typedef struct {
    const FlOptions *options;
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
    *stage = (Select){options, input, n_kept};
    return stage;
}

static void *
create_rfe(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    if (input->n_channels <= MOST_RFE_CHANNELS)
        return create(options, input, output, error);
    fl_options_reject(options, NULL, error,
                      "SVM-RFE takes up to %d channels, not %zu; put \"select\" before it",
                      MOST_RFE_CHANNELS, input->n_channels);
    return NULL;
}

static void
keep_best(Select *stage, const double *ranks, const char *name, FlJournal *journal)
{
    const FlSchema *input = stage->input;
    for (size_t i = 0; i < input->n_channels; i++) {
        fl_journal_add(journal, name, "rank", input->channels[i].name, 0, ranks[i]);
        size_t place = 0;
        for (size_t other = 0; other < input->n_channels; other++)
            place += ranks[other] < ranks[i] || (ranks[other] == ranks[i] && other < i);
        if (place < stage->n_kept)
            stage->kept[place] = i;
    }
}

static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, GError **error)
{
    g_autofree double *ranks = fl_relevance_ranks(windows, seed, error);
    if (ranks)
        keep_best(model, ranks, fl_select_stage.module.name, windows->journal);
    return ranks != NULL;
}

static gboolean
fit_rfe(void *model, const FlWindows *windows, G_GNUC_UNUSED uint64_t seed,
        G_GNUC_UNUSED GError **error)
{
    Select *stage = model;
    g_autofree double *ranks = fl_svr_ranks(windows, fl_options_real(stage->options, "c"));
    keep_best(stage, ranks, fl_svm_rfe_stage.module.name, windows->journal);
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

#define SELECT_ENTRIES .destroy = g_free, .apply = apply, .save = save, .load = load

const FlStageType fl_select_stage = {
    .module = {"select", "keeps the channels that rank best by correlation, forest and boosting",
               select_options},
    .create = create,
    .fit = fit,
    SELECT_ENTRIES,
};

const FlStageType fl_svm_rfe_stage = {
    .module = {"svm_rfe", "keeps the channels that outlast recursive elimination by a linear SVM",
               fl_svm_rfe_options},
    .create = create_rfe,
    .fit = fit_rfe,
    SELECT_ENTRIES,
};
