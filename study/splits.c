#include "study/splits.h"

#include "core/random.h"

const FlOption fl_split_options[] = {
    {"split", FL_OPTION_CHOICE, "drive",
     "what is dealt into training, validation and test; \"row\" leaks, and marks all results so",
     .choices =
         (const char *const[]){[FL_SPLIT_BY_GROUP] = "drive", [FL_SPLIT_BY_ROW] = "row", NULL}},
    {"validation", FL_OPTION_REAL, "0.2", "the share that sets the thresholds", .min = 0.01,
     .max = 0.9},
    {"test", FL_OPTION_REAL, "0.3", "the share that gives the figures", .min = 0.01, .max = 0.9},
    {0},
};

gboolean
fl_splits_read(FlSplits *splits, const FlOptions *options, uint64_t seed, GError **error)
{
    *splits =
        (FlSplits){(FlSplitRule)fl_options_choice(options, "split"),
                   fl_options_real(options, "validation"), fl_options_real(options, "test"), seed};
    const double held = splits->validation_share + splits->test_share;
    return held < 0.995 ||
           fl_options_reject(options, "test", error,
                             "validation and test add up to %g, which leaves nothing for "
                             "training; lower one of them",
                             held);
}

static FlSplit
draw_split(const FlSplits *splits, FlRandom *random)
{
    const double lot = fl_random_uniform(random);
    if (lot < splits->test_share)
        return FL_SPLIT_TEST;
    return lot < splits->test_share + splits->validation_share ? FL_SPLIT_VALIDATION
                                                               : FL_SPLIT_TRAINING;
}

bool
fl_splits_include(const FlSplits *splits, FlSplit split, FlGroup group)
{
    if (group.split != FL_SPLIT_ANY)
        return group.split == split;
    FlRandom random = {fl_seed_derive(splits->seed, "split", group.key)};
    return splits->rule == FL_SPLIT_BY_ROW || draw_split(splits, &random) == split;
}

FlCut
fl_splits_cut(const FlSplits *splits, FlSplit split, const FlEpisode *whole)
{
    FlCut cut = {.episode = *whole};
    FlSeries *series = &cut.episode.example.series;
    if (splits->rule == FL_SPLIT_BY_ROW) {
        FlRandom random = {fl_seed_derive(splits->seed, whole->id, 0)};
        series->foreign = cut.foreign = g_new(bool, series->n_rows);
        for (size_t row = 0; row < series->n_rows; row++)
            cut.foreign[row] = draw_split(splits, &random) != split;
    }
    return cut;
}

void
fl_cut_clear(FlCut *cut)
{
    g_free(cut->foreign);
}
