#include "tests/sim/ssd_fixture.h"

#include "core/error.h"
#include "core/smart.h"

static TestFleet
try_fleet(const char *settings, uint64_t seed, GError **error)
{
    const FlWorldContext context = {.seed = seed, .task = {FL_TASK_PREDICT, .horizon = 30}};
    TestFleet fleet = {.options = fl_options_parse(fl_ssd_world.module.options, settings, error)};
    if (fleet.options)
        fleet.world = fl_ssd_world.create(fleet.options, &context, error);
    if (fleet.world)
        fleet.layout = fl_ssd_world.layout(fleet.world);
    return fleet;
}

TestFleet
test_fleet(const char *settings, uint64_t seed)
{
    g_autoptr(GError) error = NULL;
    const TestFleet fleet = try_fleet(settings, seed, &error);
    REQUIRE_OK(fleet.world, error);
    return fleet;
}

void
test_fleet_clear(TestFleet *fleet)
{
    g_clear_pointer(&fleet->world, fl_ssd_world.destroy);
    g_clear_pointer(&fleet->options, fl_options_free);
}

const char *
test_fleet_refusal(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_auto(TestFleet) fleet = try_fleet(settings, 1, &error);
    REQUIRE(!fleet.world && g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return test_keep(g_strdup(error->message));
}

TestTotals
test_fleet_totals(const TestFleet *fleet, size_t first, size_t end)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    const FlWorldSink sink = {.statistics = ratios};
    TestTotals totals = {0};
    for (size_t group = first; group < end; group++) {
        g_array_set_size(ratios, 0);
        REQUIRE(fl_ssd_world.generate(fleet->world, group, &sink, NULL));
        for (guint i = 0; i < ratios->len; i++) {
            const FlRatio *ratio = &g_array_index(ratios, FlRatio, i);
            totals.failures += g_str_equal(ratio->name, "failures") ? ratio->amount : 0;
            totals.years += g_str_equal(ratio->name, "afr") ? ratio->count : 0;
            totals.silent += g_str_equal(ratio->name, "silent_share") ? ratio->amount : 0;
        }
    }
    return totals;
}

size_t
test_fleet_raw(const TestFleet *fleet, unsigned id)
{
    const FlSchema *schema = fleet->layout->schema;
    g_autofree char *name = fl_smart_channel_name(id, FL_SMART_RAW);
    size_t channel = 0;
    while (channel < schema->n_channels && !g_str_equal(schema->channels[channel].name, name))
        channel++;
    REQUIRE(channel < schema->n_channels);
    return channel;
}

static gboolean
copy_episode(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    const FlExample *example = &episode->example;
    TestDrive *drive = listener;
    *drive = (TestDrive){.id = g_strdup(episode->id),
                         .series = example->series,
                         .failed = example->n_tickets == 1,
                         .censored = example->censored};
    const size_t size = example->series.n_rows * example->series.n_channels * sizeof(double);
    drive->series.values = memcpy(g_malloc(size), example->series.values, size);
    if (drive->failed) {
        drive->ticket = example->tickets[0];
        drive->truth = episode->truths[0];
    }
    return TRUE;
}

TestDrive
test_drive(const TestFleet *fleet, size_t group)
{
    TestDrive drive = {0};
    const FlWorldSink sink = {.episode = copy_episode, .listener = &drive};
    REQUIRE(fl_ssd_world.generate(fleet->world, group, &sink, NULL) && drive.id);
    return drive;
}

void
test_drive_clear(TestDrive *drive)
{
    g_free(drive->id);
    g_free((double *)drive->series.values);
}
