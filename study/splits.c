#include "study/splits.h"

#include <inttypes.h>
#include <math.h>

#include "core/random.h"

#define USUAL_VALIDATION_SHARE 0.2

static const char *const rules[] = {
    [FL_SPLIT_BY_GROUP] = "drive", [FL_SPLIT_BY_TIME] = "time", [FL_SPLIT_BY_ROW] = "row", NULL};

const FlOption fl_split_options[] = {
    {"split", FL_OPTION_CHOICE, "drive",
     "what is dealt into training, validation and test; \"row\" leaks, and marks all results so",
     .choices = rules},
    {"folds", FL_OPTION_INT, "1", "from 2 up, each drive is tested once, by a model of its fold",
     .min = 1, .max = 100},
    {"test", FL_OPTION_REAL, "0.3", "the share that gives the figures, unless there are folds",
     .min = 0.01, .max = 0.9},
    {"validation", FL_OPTION_REAL,
     .help = "the share that sets the thresholds; if unset 0.2, or by time as much as the test",
     .min = 0.01, .max = 0.9},
    {"noise", FL_OPTION_BOOL, "false",
     .help = "a control: replace all values by random ones, so that nothing should beat chance"},
    {0},
};

static gboolean
check_shares(const FlSplits *splits, const FlOptions *options, GError **error)
{
    const double held = splits->validation_share + splits->test_share;
    return held < 0.995 ||
           fl_options_reject(options, "test", error,
                             "validation and test add up to %g, which leaves nothing for "
                             "training; lower one of them",
                             held);
}

gboolean
fl_splits_read(FlSplits *splits, const FlOptions *options, uint64_t seed, GError **error)
{
    *splits = (FlSplits){.rule = (FlSplitRule)fl_options_choice(options, "split"),
                         .validation_share = USUAL_VALIDATION_SHARE,
                         .test_share = fl_options_real(options, "test"),
                         .n_folds = (size_t)fl_options_int(options, "folds"),
                         .is_noise = fl_options_bool(options, "noise"),
                         .seed = seed};
    if (splits->n_folds > 1 && splits->rule != FL_SPLIT_BY_GROUP)
        return fl_options_reject(options, "folds", error,
                                 "folds are made of drives; remove them, or set split = \"drive\"");
    if (splits->n_folds > 1)
        splits->test_share = 1 / (double)splits->n_folds;
    if (fl_options_count(options, "validation"))
        splits->validation_share = fl_options_real(options, "validation");
    /* The longer a drive is watched, the likelier it is ever to be flagged. */
    else if (splits->rule == FL_SPLIT_BY_TIME)
        splits->validation_share = splits->test_share;
    return check_shares(splits, options, error);
}

const FlOption fl_host_split_options[] = {
    {"test", FL_OPTION_REAL, "0.3",
     "the share that gives the figures: of the hosts if there are faults, else of each one's time",
     .min = 0.01, .max = 0.9},
    {"validation", FL_OPTION_REAL, "0.3",
     "with faults, the share of hosts that sets the thresholds", .min = 0.01, .max = 0.9},
    {0},
};

gboolean
fl_splits_read_hosts(FlSplits *splits, const FlOptions *options, uint64_t seed, bool has_faults,
                     FlTime horizon, GError **error)
{
    *splits =
        (FlSplits){.rule = has_faults ? FL_SPLIT_BY_GROUP : FL_SPLIT_BY_OWN_TIME,
                   .validation_share = has_faults ? fl_options_real(options, "validation") : 0,
                   .test_share = fl_options_real(options, "test"),
                   .n_folds = 1,
                   .seed = seed,
                   .gap = horizon};
    return check_shares(splits, options, error);
}

gboolean
fl_splits_lay_out(FlSplits *splits, const FlOptions *options, FlStretch span, FlTime horizon,
                  GError **error)
{
    if (splits->rule != FL_SPLIT_BY_TIME)
        return TRUE;
    const FlTime usable = span.until - span.after - 2 * horizon;
    const FlTime test = (FlTime)(splits->test_share * (double)usable);
    const FlTime validation = (FlTime)(splits->validation_share * (double)usable);
    const FlTime training = usable - test - validation;
    if (test < 1 || validation < 1 || training < 1)
        return fl_options_reject(options, "split", error,
                                 "%" PRId64 " days do not hold three periods with gaps of %" PRId64
                                 " between them; shorten the horizon, or split by drive",
                                 span.until - span.after, horizon);
    const FlTime validation_start = span.after + training + horizon;
    splits->gap = horizon;
    splits->periods[FL_SPLIT_TRAINING] = (FlStretch){span.after, span.after + training};
    splits->periods[FL_SPLIT_VALIDATION] =
        (FlStretch){validation_start, validation_start + validation};
    splits->periods[FL_SPLIT_TEST] = (FlStretch){span.until - test, span.until};
    return TRUE;
}

/* The shares lie around a circle, which each fold turns on by the test's share. */
static FlSplit
draw_split(const FlSplits *splits, FlRandom *random)
{
    const double turns = fl_random_uniform(random) * (double)splits->n_folds;
    const double whole = floor(turns);
    const size_t place = ((size_t)whole + splits->n_folds - splits->fold) % splits->n_folds;
    const double lot = ((double)place + (turns - whole)) / (double)splits->n_folds;
    if (splits->n_folds > 1 ? place == 0 : lot < splits->test_share)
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
    return splits->rule != FL_SPLIT_BY_GROUP || draw_split(splits, &random) == split;
}

/* Earlier rows stay as history. An episode that ends in the gap after the period is censored there,
 * as its last rows may already show why; nothing later than the gap has any effect. */
static void
cut_by_time(FlCut *cut, FlStretch period, FlTime gap)
{
    FlExample *example = &cut->episode.example;
    FlSeries *series = &example->series;
    const FlTime end = fl_series_time(series, series->n_rows) - series->period;
    const FlRows rows = fl_series_rows_within(series, period);
    if (end > period.until) {
        example->censored = (example->censored || example->n_tickets) && end <= period.until + gap;
        example->n_tickets = 0;
    }
    series->n_context_rows = rows.first;
    series->n_rows = rows.end;
    cut->is_used = rows.end > rows.first;
}

/* The test's rows start one gap ahead of its share, as the origins of its forecasts, and training
 * ends there. */
static void
cut_by_own_time(FlCut *cut, const FlSplits *splits, FlSplit split)
{
    FlSeries *series = &cut->episode.example.series;
    /* The margin keeps a whole number from being rounded to just below itself. */
    const size_t first_target = (size_t)((1 - splits->test_share) * (double)series->n_rows + 1e-6);
    const size_t gap_rows = (size_t)(splits->gap / series->period);
    const size_t first_origin = first_target - MIN(gap_rows, first_target);
    if (split == FL_SPLIT_TEST)
        series->n_context_rows = first_origin;
    else
        series->n_rows = first_origin;
    cut->is_used = split != FL_SPLIT_VALIDATION && series->n_rows > series->n_context_rows;
}

static void
replace_by_noise(FlCut *cut, uint64_t seed)
{
    FlSeries *series = &cut->episode.example.series;
    const size_t count = series->n_rows * series->n_channels;
    FlRandom random = {fl_seed_derive(seed, cut->episode.id, 1)};
    cut->noise = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        cut->noise[i] = isnan(series->values[i]) ? (double)NAN : 100 * fl_random_uniform(&random);
    series->values = cut->noise;
}

FlCut
fl_splits_cut(const FlSplits *splits, FlSplit split, const FlEpisode *whole)
{
    FlCut cut = {.is_used = true, .episode = *whole};
    FlSeries *series = &cut.episode.example.series;
    if (splits->rule == FL_SPLIT_BY_TIME)
        cut_by_time(&cut, splits->periods[split], splits->gap);
    if (splits->rule == FL_SPLIT_BY_OWN_TIME)
        cut_by_own_time(&cut, splits, split);
    if (splits->rule == FL_SPLIT_BY_ROW) {
        FlRandom random = {fl_seed_derive(splits->seed, whole->id, 0)};
        series->foreign = cut.foreign = g_new(bool, series->n_rows);
        for (size_t row = 0; row < series->n_rows; row++)
            cut.foreign[row] = draw_split(splits, &random) != split;
    }
    if (splits->is_noise)
        replace_by_noise(&cut, splits->seed);
    return cut;
}

void
fl_cut_clear(FlCut *cut)
{
    g_free(cut->foreign);
    g_free(cut->noise);
}
