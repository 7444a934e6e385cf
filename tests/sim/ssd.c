#include "core/random.h"
#include "tests/sim/ssd_fixture.h"

/* Everything happens often, and the spare blocks run out. */
#define HARSH                                                                                      \
    "drives = 600; days = 200; models = ({ name = \"harsh\"; afr = 0.5; joining = 1; leaving = 1;" \
    "missing = 0.2; harmless = 2; noisy_cables = 0.5; interface = 0.3; spare_blocks = 50;"         \
    "endurance = 100; wearout = 0.3; infant = 5; temperature = 15;"                                \
    "attributes = [1, 5, 9, 12, 170, 171, 172, 173, 174, 175, 180, 183, 184, 187, 188, 190, 192,"  \
    "194, 195, 196, 197, 198, 199, 233, 241, 242]; });"

static const char *
attribute_ids(const char *settings)
{
    g_auto(TestFleet) fleet = test_fleet(settings, 1);
    GString *ids = g_string_new(NULL);
    for (size_t channel = 0; channel < fleet.layout->schema->n_channels; channel += 2) {
        g_auto(GStrv) words = g_strsplit(fleet.layout->schema->channels[channel].name, "_", 0);
        g_string_append_printf(ids, "%s%s", channel ? " " : "", words[1]);
    }
    return test_keep(g_string_free(ids, FALSE));
}

TEST(models_report_their_attributes)
{
    CHECK_TEXT(attribute_ids("model = \"ma2\";"),
               "5 9 12 170 171 172 174 175 183 184 187 190 192 194 197 199 233 241 242");
    CHECK_TEXT(attribute_ids(""),
               "1 5 9 12 170 171 172 173 174 180 183 184 187 188 194 195 196 197 198");
    CHECK_TEXT(attribute_ids("models = ({ name = \"a\"; attributes = [241, 9, 9]; },"
                             "{ name = \"b\"; attributes = [194, 5]; });"),
               "5 9 194 241");
}

static bool
row_is_sound(const TestFleet *fleet, const double *row, const double *before)
{
    static const char *const may_fall[] = {"smart_180_raw", "smart_190_raw", "smart_194_raw",
                                           "smart_197_raw", NULL};
    const FlSchema *schema = fleet->layout->schema;
    bool sound = true;
    for (size_t i = 0; i < schema->n_channels; i++) {
        if (isnan(row[0]))
            sound &= isnan(row[i]) != 0;
        else if (i % 2 == 0)
            sound &= row[i] == floor(row[i]) && row[i] >= 1 && row[i] <= 100;
        else
            sound &= row[i] == floor(row[i]) && row[i] >= 0 &&
                     (row[i] >= before[i] || g_strv_contains(may_fall, schema->channels[i].name));
    }
    return sound;
}

TEST(values_are_whole_and_counters_never_fall)
{
    g_auto(TestFleet) fleet = test_fleet(HARSH, 1);
    const size_t hours = test_fleet_raw(&fleet, 9), pending = test_fleet_raw(&fleet, 197);
    size_t missed = 0, cleared = 0, unsound = 0;
    for (size_t group = 0; group < fleet.layout->n_groups; group++) {
        g_auto(TestDrive) drive = test_drive(&fleet, group);
        const double *first = drive.series.values, *before = first;
        CHECK_EQUAL(test_drive_last_row(&drive)[hours] - first[hours],
                    24.0 * (double)(drive.series.n_rows - 1));
        for (size_t i = 0; i < drive.series.n_rows; i++) {
            const double *row = fl_series_row(&drive.series, i);
            unsound += !row_is_sound(&fleet, row, before);
            cleared += row[pending] < before[pending];
            missed += isnan(row[0]) != 0;
            before = isnan(row[0]) ? before : row;
        }
    }
    CHECK(unsound == 0 && missed > 0 && cleared > 0);
}

TEST(a_series_runs_from_joining_to_failing_or_leaving)
{
    g_auto(TestFleet) fleet = test_fleet(HARSH, 2);
    g_autoptr(GHashTable) modes = g_hash_table_new(g_str_hash, g_str_equal);
    size_t joined = 0, left = 0;
    double rows = 0, failures = 0;
    for (size_t group = 0; group < fleet.layout->n_groups; group++) {
        g_auto(TestDrive) drive = test_drive(&fleet, group);
        const FlTime last = fl_series_time(&drive.series, drive.series.n_rows - 1);
        CHECK(drive.series.start >= 0 && last < 200);
        CHECK(drive.censored == (!drive.failed && last < 196));
        joined += drive.series.start > 0;
        left += drive.censored;
        rows += (double)drive.series.n_rows;
        failures += drive.failed;
        if (!drive.failed)
            continue;
        const char *mode = drive.truth.mode;
        g_hash_table_add(modes, (char *)mode);
        CHECK(drive.ticket.time == last);
        if (g_str_equal(mode, "sudden") || g_str_equal(mode, "burst"))
            CHECK(drive.truth.onset == FL_NO_ONSET);
        else if (!g_str_equal(mode, "infant"))
            CHECK(drive.truth.onset <= last);
    }
    CHECK(joined > 100 && left > 100 && g_hash_table_size(modes) == 5);
    const TestTotals totals = test_fleet_totals(&fleet, 0, fleet.layout->n_groups);
    CHECK_EQUAL(totals.failures, failures);
    CHECK_NEAR(totals.years, rows / 365, 1e-6);
}

static bool
begins_alike(const FlSeries *a, const FlSeries *b, size_t n_rows)
{
    return a->start == b->start && n_rows <= MIN(a->n_rows, b->n_rows) &&
           memcmp(a->values, b->values, n_rows * a->n_channels * sizeof(double)) == 0;
}

/* The twin is the same drive in a fleet where nothing fails. */
TEST(nothing_shows_before_the_onset)
{
    g_auto(TestFleet) fleet = test_fleet("drives = 500; afr = 0.5;", 1);
    g_auto(TestFleet) twins = test_fleet("drives = 500; afr = 0;", 1);
    CHECK(fleet.layout->has_faults && !twins.layout->has_faults);
    size_t with_onset = 0;
    for (size_t group = 0; group < 500; group++) {
        g_auto(TestDrive) drive = test_drive(&fleet, group);
        g_auto(TestDrive) twin = test_drive(&twins, group);
        CHECK(!twin.failed);
        if (!drive.failed)
            continue;
        const FlTime quiet = MIN(drive.truth.onset, drive.ticket.time) - drive.series.start;
        CHECK(quiet < 0 || begins_alike(&drive.series, &twin.series, (size_t)quiet));
        if (drive.truth.onset != FL_NO_ONSET) {
            with_onset++;
            CHECK(!begins_alike(&drive.series, &twin.series, drive.series.n_rows));
        }
    }
    CHECK(with_onset > 30);
}

TEST(a_drive_depends_on_seed_and_index_alone)
{
    g_auto(TestFleet) small = test_fleet("drives = 50; afr = 0.3;", 7);
    g_auto(TestFleet) large = test_fleet("drives = 5000; afr = 0.3;", 7);
    g_auto(TestFleet) other = test_fleet("drives = 50; afr = 0.3;", 8);
    test_fleet_totals(&large, 0, 100);
    for (size_t group = 0; group < 50; group++) {
        g_auto(TestDrive) a = test_drive(&small, group);
        g_auto(TestDrive) b = test_drive(&large, group);
        g_auto(TestDrive) c = test_drive(&other, group);
        CHECK(begins_alike(&a.series, &b.series, b.series.n_rows) && a.failed == b.failed);
        CHECK(!begins_alike(&a.series, &c.series, 1));
        CHECK_TEXT(a.id, test_keep(g_strdup_printf("SSD%07zu", group)));
        CHECK(small.layout->groups[group].split == FL_SPLIT_ANY);
        CHECK(small.layout->groups[group].key == fl_seed_derive(0, a.id, 0));
    }
}

static gboolean
count_episode(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    CHECK(episode->example.n_tickets == 0);
    ++*(double *)listener;
    return TRUE;
}

TEST(a_sink_can_ask_for_healthy_drives_only)
{
    g_auto(TestFleet) fleet = test_fleet("drives = 100; afr = 0.5;", 1);
    double healthy = 0;
    const FlWorldSink sink = {count_episode, &healthy, .healthy_only = true};
    for (size_t group = 0; group < 100; group++)
        CHECK(fl_ssd_world.generate(fleet.world, group, &sink, NULL));
    CHECK_EQUAL(healthy, 100 - test_fleet_totals(&fleet, 0, 100).failures);
}

TEST(afr_holds_for_any_model_and_length)
{
    static const struct {
        const char *settings;
        double afr;
    } cases[] = {
        {"afr = 0.01;", 0.01},
        {"model = \"MA2\"; afr = 0.05;", 0.05},
        {"afr = 0.03; days = 1500;", 0.03},
        {"days = 60; models = ({ name = \"new\"; age = 0; infant = 20; afr = 0.2; });", 0.2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings = g_strconcat(cases[i].settings, "drives = 50000;", NULL);
        g_auto(TestFleet) fleet = test_fleet(settings, i);
        const TestTotals totals = test_fleet_totals(&fleet, 0, 50000);
        const double expected = cases[i].afr * totals.years;
        CHECK_NEAR(totals.failures, expected, 3 * sqrt(2 * expected)); /* bursts double it */
    }
}

TEST(a_mixed_fleet_keeps_each_model_apart)
{
    g_auto(TestFleet) fleet =
        test_fleet("drives = 400; model = [\"MC1\", \"cold\"]; shares = [1, 3];"
                   "models = ({ name = \"Cold\"; like = \"MA2\"; afr = 0; temperature = 15; });",
                   1);
    const FlWorldLayout *layout = fleet.layout;
    REQUIRE(layout->n_strata == 2 && layout->schema->n_channels == 52);
    CHECK_TEXT(layout->stratum_columns[0], "model");
    CHECK_TEXT(layout->strata[0][0], "MC1");
    CHECK_TEXT(layout->strata[1][0], "Cold");
    CHECK(test_fleet_totals(&fleet, 100, 400).failures == 0);
    const size_t only_mc1 = test_fleet_raw(&fleet, 173), only_ma2 = test_fleet_raw(&fleet, 241);
    double celsius = 0;
    for (size_t group = 0; group < 400; group++) {
        g_auto(TestDrive) drive = test_drive(&fleet, group);
        const double *row = drive.series.values;
        const bool cold = group >= 100;
        CHECK(layout->groups[group].stratum == cold);
        CHECK(!isnan(row[only_mc1]) == !cold && !isnan(row[only_ma2]) == cold);
        celsius += cold ? row[test_fleet_raw(&fleet, 194)] / 300 : 0;
    }
    CHECK_NEAR(celsius, 15, 7.5); /* one rack, in winter */
}

TEST(extreme_settings_stay_sound)
{
    static const char *const cases[] = {
        "days = 1; afr = 0.5; models = ({ name = \"x\"; age = 0; joining = 10; infant = 100; });",
        "days = 3650; models = ({ name = \"x\"; age = 3650; age_shape = 1; power_losses = 365;"
        "writes = 1e5; endurance = 1; capacity = 1; leaving = 10; harmless = 10;"
        "defect_blocks = 1e5; defect_spread = 5; spare_blocks = 10000000; temperature = 70; });",
        "models = ({ name = \"x\"; power_losses = 0; reads = 0; writes = 0.001; harmless = 0;"
        "leaving = 0; joining = 0; spare_blocks = 1; infant = 0; afr = 0.5; });",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestFleet) fleet = test_fleet(cases[i], 1);
        for (size_t group = 0; group < 100; group++) {
            g_auto(TestDrive) drive = test_drive(&fleet, group);
            const double *last = test_drive_last_row(&drive);
            CHECK(!isnan(last[0]) && row_is_sound(&fleet, last, drive.series.values));
        }
    }
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {
        {"model = \"MC2\";", "model: unknown model \"MC2\""},
        {"model = [\"MC1\", \"mc1\"];", "listed twice"},
        {"model = [\"MC1\", \"MA2\"]; shares = [1];", "one share for each model: 2, not 1"},
        {"model = [\"MC1\", \"MA2\"]; shares = [1, 0];", "no drive is left for model \"MA2\""},
        {"model = [\"MC1\", \"MA2\"]; shares = [0, 0];", "no drive is left for model \"MC1\""},
        {"model = [\"MC1\", \"MA2\"]; drives = 1;", "drives: no drive is left"},
        {"afr = 5;", "out of range"},
        {"drives = 5000001;", "out of range"},
        {"models = ({ like = \"MA2\"; });", "needs a name"},
        {"models = ({ name = \"ma2\"; });", "there already is a model \"ma2\""},
        {"models = ({ name = \"x\"; attributes = [5, 7]; });", "attribute 7 is not simulated"},
        {"models = ({ name = \"x\"; like = \"MA2\"; wearout = 0; media = 0; sudden = 0;"
         "rack_bursts = 0; });",
         "set afr = 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(test_fleet_refusal(cases[i][0]), cases[i][1]);
}
