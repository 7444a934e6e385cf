#include "core/random.h"
#include "sim/recorded/world.h"
#include "tests/sim/recorded_fixture.h"

static void *
create_world(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options =
        fl_options_parse(fl_drives_world.module.options, settings, &error);
    REQUIRE_OK(options, error);
    void *world = fl_drives_world.create(options, &(FlWorldContext){0}, &error);
    REQUIRE_OK(world, error);
    return world;
}

static gboolean
describe(void *text, const FlEpisode *episode, GError **error G_GNUC_UNUSED)
{
    const FlSeries *series = &episode->example.series;
    g_string_append_printf(text, "%s %d+%zu %g", episode->id, (int)series->start, series->n_rows,
                           series->values[0]);
    if (episode->example.n_tickets) {
        g_string_append_printf(text, " ticket %d", (int)episode->example.tickets->time);
        CHECK(episode->truths->onset == FL_NO_ONSET);
    }
    g_string_append(text, episode->example.censored ? " left\n" : "\n");
    return TRUE;
}

static double
figure(const GArray *statistics, const char *name)
{
    double amount = 0;
    double count = 0;
    for (size_t i = 0; i < statistics->len; i++) {
        const FlRatio *ratio = &g_array_index(statistics, FlRatio, i);
        if (g_str_equal(ratio->name, name)) {
            amount += ratio->amount;
            count = ratio->is_total ? 1 : count + ratio->count;
        }
    }
    return amount / count;
}

TEST(each_drive_is_an_episode_and_sampled_ones_weigh_more)
{
    void *world = create_world(test_archive_settings(
        TEST_DRIVE_COLUMNS
        "smart_5_raw\n2020-01-01,D,X,0,4\n2020-01-02,C,Y,0,3\n2020-01-10,C,Y,0,3\n"
        "2020-01-03,B,X,1,0\n2020-01-03,A,X,0,1\n2020-01-04,A,X,1,\n",
        "healthy_weight = 4;"));
    const FlWorldLayout *layout = fl_drives_world.layout(world);
    CHECK(layout->span.after == 18261 && layout->span.until == 18271);
    CHECK(layout->has_dates && layout->has_faults && layout->healthy_weight == 4);
    CHECK(layout->groups[2].key == fl_seed_derive(0, "C", 0));
    CHECK_TEXT(layout->strata[layout->groups[2].stratum][0], "Y");
    CHECK_HOLDS(layout->notes[0], "1 readings without a value");

    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) healthy = g_string_new(NULL);
    g_autoptr(GArray) statistics = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    const FlWorldSink sinks[] = {
        {describe, all}, {describe, healthy, true}, {.statistics = statistics}};
    for (size_t group = 0; group < layout->n_groups; group++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sinks); i++)
            CHECK(fl_drives_world.generate(world, group, &sinks[i], NULL));
    }
    CHECK_TEXT(all->str, "A 18264+2 1 ticket 18265\nB 18264+1 0 ticket 18264\n"
                         "C 18263+9 3\nD 18262+1 4 left\n");
    CHECK_TEXT(healthy->str, "C 18263+9 3\nD 18262+1 4 left\n");
    CHECK_EQUAL(figure(statistics, "drives"), 4);
    CHECK_EQUAL(figure(statistics, "failures"), 2);
    CHECK_NEAR(figure(statistics, "afr"), 2 * 365.0 / (3 + 4 * 10), 1e-9);
    CHECK_EQUAL(figure(statistics, "silent_share"), 0.5);
    fl_drives_world.destroy(world);
}

TEST(the_rarest_models_share_a_stratum)
{
    g_autoptr(GString) data = g_string_new(TEST_DRIVE_COLUMNS "smart_5_raw\n");
    for (size_t i = 0; i < 26; i++)
        g_string_append_printf(data, "2020-01-01,D%02zu,M%02zu,0,0\n", i, MIN(i, 24));
    void *world = create_world(test_archive_settings(data->str, ""));
    const FlWorldLayout *layout = fl_drives_world.layout(world);
    CHECK(layout->n_strata == 20 && !layout->has_faults && !layout->notes[0]);
    CHECK_TEXT(layout->strata[layout->groups[17].stratum][0], "M17");
    CHECK_TEXT(layout->strata[layout->groups[18].stratum][0], "other");
    CHECK_TEXT(layout->strata[layout->groups[25].stratum][0], "M24");
    fl_drives_world.destroy(world);
}
