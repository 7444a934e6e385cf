#include "study/splits.h"
#include "core/random.h"
#include "tests/harness.h"

static FlSplits
splits_of(const char *settings)
{
    GError *error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_split_options, settings, &error);
    FlSplits splits;
    REQUIRE_OK(options && fl_splits_read(&splits, options, 1, &error) &&
                   fl_splits_lay_out(&splits, options, (FlStretch){-1, 119}, 10, &error),
               error);
    return splits;
}

TEST(each_drive_is_in_one_split_of_a_fold_and_is_tested_once)
{
    enum {
        DRIVES = 20000
    };
    FlSplits splits = splits_of("folds = 3;");
    double counts[FL_SPLITS] = {0};
    size_t wrong = 0;
    for (uint64_t key = 0; key < DRIVES; key++) {
        int tests = 0;
        for (splits.fold = 0; splits.fold < 3; splits.fold++) {
            int places = 0;
            for (FlSplit split = 0; split < FL_SPLITS; split++) {
                const bool in = fl_splits_include(&splits, split, (FlGroup){FL_SPLIT_ANY, 0, key});
                places += in;
                counts[split] += in;
                tests += in && split == FL_SPLIT_TEST;
            }
            wrong += places != 1;
        }
        wrong += tests != 1;
    }
    CHECK_EQUAL(wrong, 0);
    CHECK_NEAR(counts[FL_SPLIT_VALIDATION] / (3 * DRIVES), 0.2, 0.01);
}

static const double values[120] = {[3] = NAN};

static FlEpisode
drive_until(size_t last_day, const FlTicket *ticket)
{
    return (FlEpisode){"d", {{0, 1, last_day + 1, 1, .values = values}, ticket != NULL, ticket}};
}

/* 120 days with gaps of 10: training is days 0-39, validation 50-79 and the test 90-119. */
TEST(a_split_by_time_shows_each_period_only_its_own_days_and_failures)
{
    const FlSplits splits = splits_of("split = \"time\";");
    const struct {
        size_t failure;
        size_t split, first, end, n_tickets;
        bool censored;
    } cases[] = {
        {30, FL_SPLIT_TRAINING, 0, 31, 1, false},    {49, FL_SPLIT_TRAINING, 0, 40, 0, true},
        {50, FL_SPLIT_TRAINING, 0, 40, 0, false},    {49, FL_SPLIT_VALIDATION, 0, 0},
        {79, FL_SPLIT_VALIDATION, 50, 80, 1, false}, {100, FL_SPLIT_VALIDATION, 50, 80, 0, false},
        {100, FL_SPLIT_TEST, 90, 101, 1, false},     {85, FL_SPLIT_TEST, 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const FlTicket ticket = {(FlTime)cases[i].failure};
        const FlEpisode whole = drive_until(cases[i].failure, &ticket);
        g_auto(FlCut) cut = fl_splits_cut(&splits, cases[i].split, &whole);
        const FlExample *part = &cut.episode.example;
        CHECK_EQUAL(cut.is_used, cases[i].end > 0);
        CHECK_THAT(!cut.is_used || (part->series.n_context_rows == cases[i].first &&
                                    part->series.n_rows == cases[i].end &&
                                    part->n_tickets == cases[i].n_tickets &&
                                    part->censored == cases[i].censored),
                   "case %zu", i);
    }
}

TEST(a_row_belongs_to_one_split_and_noise_keeps_the_gaps)
{
    const FlSplits splits = splits_of("split = \"row\"; noise = true;");
    const FlEpisode whole = drive_until(119, NULL);
    int owners[120] = {0};
    for (FlSplit split = 0; split < FL_SPLITS; split++) {
        g_auto(FlCut) cut = fl_splits_cut(&splits, split, &whole);
        const FlSeries *series = &cut.episode.example.series;
        CHECK(isnan(series->values[3]) && series->values[4] != series->values[5]);
        for (size_t row = 0; row < 120; row++)
            owners[row] += !fl_series_is_foreign(series, row);
    }
    for (size_t row = 0; row < 120; row++)
        CHECK_EQUAL(owners[row], 1);
}
