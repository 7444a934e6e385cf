#include "sim/noc/campaign.h"

#include "tests/sim/fixture.h"

#define SMALL_MESH "width = 3; height = 2; warmup = 1000; cycles = 5000; seeds = 3;"

enum {
    LINKS = 14,
    SEEDS = 3,
    PERIOD = 80
};

/* The FlTicket of every run of a split. Checks that they are dealt evenly. */
static GArray *
split_faults(const TestWorld *world, FlSplit split)
{
    GArray *faults = g_array_new(FALSE, FALSE, sizeof(FlTicket));
    guint most = 0;
    for (size_t group = 0; group < world->layout->n_groups; group++) {
        if (world->layout->groups[group].split != split)
            continue;
        g_autoptr(GArray) episodes = test_world_episodes(world, group, false);
        const guint before = faults->len;
        for (guint i = 0; i < episodes->len; i++) {
            const FlExample *example = &g_array_index(episodes, FlEpisode, i).example;
            g_array_append_vals(faults, example->tickets, example->n_tickets);
        }
        most = MAX(most, faults->len - before);
    }
    CHECK(most == (faults->len + SEEDS - 1) / SEEDS);
    return faults;
}

static size_t
count_faults(const GArray *faults, size_t link, FlTime from, FlTime cycles)
{
    size_t count = 0;
    for (guint i = 0; i < faults->len; i++) {
        const FlTicket *fault = &g_array_index(faults, FlTicket, i);
        count += fault->site == link && fault->time >= from && fault->time < from + cycles;
    }
    return count;
}

static size_t
count_offsets(const GArray *faults)
{
    bool seen[PERIOD] = {0};
    size_t count = 0;
    for (guint i = 0; i < faults->len; i++) {
        const FlTime offset = (g_array_index(faults, FlTicket, i).time - 1000) % PERIOD;
        count += !seen[offset];
        seen[offset] = true;
    }
    return count;
}

TEST(every_link_fails_in_every_split)
{
    for (int aligned = 0; aligned < 2; aligned++) {
        g_auto(TestWorld) world =
            test_world(&test_study, SMALL_MESH "faults = { training = 4; aligned = %s; };",
                       aligned ? "true" : "false");
        REQUIRE(world.layout->schema->n_sites == LINKS);
        for (FlSplit split = 0; split < FL_SPLITS; split++) {
            g_autoptr(GArray) faults = split_faults(&world, split);
            for (size_t link = 0; link < LINKS; link++)
                CHECK_EQUAL(count_faults(faults, link, 1000, 4000),
                            split == FL_SPLIT_TRAINING ? 4 : 1);
            CHECK(aligned ? count_offsets(faults) == 1 : count_offsets(faults) > LINKS / 2);
        }
    }
}

TEST(set_links_and_times_hold_outside_training)
{
    for (int aligned = 0; aligned < 2; aligned++) {
        g_auto(TestWorld) world =
            test_world(&test_study,
                       SMALL_MESH "faults = { links = [\"0>1\", \" 0 -> 3\"]; times = [0, 1234];"
                                  "training = 1; aligned = %s; };",
                       aligned ? "true" : "false");
        for (FlSplit split = FL_SPLIT_VALIDATION; split < FL_SPLITS; split++) {
            g_autoptr(GArray) faults = split_faults(&world, split);
            CHECK_EQUAL(faults->len, 4);
            for (size_t link = 0; link < 2; link++) {
                CHECK_EQUAL(count_faults(faults, link, 1000, aligned ? 1 : PERIOD), 1);
                CHECK_EQUAL(count_faults(faults, link, 2234, aligned ? 1 : PERIOD), 1);
            }
            CHECK_EQUAL(count_offsets(faults) == 2, aligned);
        }
        g_autoptr(GArray) training = split_faults(&world, FL_SPLIT_TRAINING);
        CHECK_EQUAL(training->len, LINKS);
    }
}

TEST(runs_differ_but_do_not_depend_on_other_loads)
{
    g_auto(TestWorld) one = test_world(&test_study, SMALL_MESH "traffic = { rate = 0.2; };");
    g_auto(TestWorld) two = test_world(&test_study, SMALL_MESH "traffic = { rate = [0.1, 0.2]; };");
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    const TestWorld *worlds[] = {&two, &one};
    for (size_t i = 0; i < 2; i++) {
        for (size_t group = 0; group < worlds[i]->layout->n_groups; group++) {
            g_autoptr(GArray) episodes = test_world_episodes(worlds[i], group, true);
            REQUIRE(episodes->len == 1);
            const FlSeries *series = &g_array_index(episodes, FlEpisode, 0).example.series;
            const size_t bytes = series->n_rows * series->n_channels * sizeof(double);
            const bool is_new = g_hash_table_add(seen, g_bytes_new(series->values, bytes));
            CHECK(is_new == (worlds[i] == &two));
        }
    }
}

/* Simulates an episode anew from cycle 0, with no copy, and compares each of its rows. */
static void
check_against_straight_run(const FlNocConfig *config, const FlNocPlan *plan,
                           const FlExample *example)
{
    const FlSeries *series = &example->series;
    const FlTicket *fault = example->n_tickets ? example->tickets : NULL;
    g_autoptr(FlMesh) mesh = fl_mesh_new(&config->shape, plan->load->workload, plan->seed);
    g_autofree double *values = g_new(double, series->n_channels);
    for (size_t row = 0; row <= series->n_rows; row++) {
        const FlTime time = fl_series_time(series, row) - series->period;
        if (fault && fault->time < time) {
            const FlSite *link = &config->schema->sites[fault->site];
            fl_mesh_run(mesh, fault->time, NULL);
            fl_mesh_kill_link(mesh, link->owner, link->slot);
        }
        fl_mesh_run(mesh, time, NULL);
        fl_mesh_sample(mesh, config->schema, config->blocked_cycles, values);
        REQUIRE(row == 0 || memcmp(values, fl_series_row(series, row - 1),
                                   series->n_channels * sizeof(double)) == 0);
    }
}

/* Healthy episodes tile the window; a fault's rows run from its onset to its deadline. */
static void
check_episodes(const TestWorld *world, size_t group, size_t least_healthy)
{
    g_autoptr(FlNocConfig) config = fl_noc_config_new(world->options, &test_study, NULL);
    g_auto(FlNocPlan) plan =
        fl_noc_plan(config, world->layout->groups[group], group % config->seeds);
    g_autoptr(GArray) episodes = test_world_episodes(world, group, false);
    const FlTime period = config->schema->period;
    FlTime covered = plan.window.after;
    for (guint i = 0; i < episodes->len; i++) {
        const FlExample *example = &g_array_index(episodes, FlEpisode, i).example;
        const FlSeries *series = &example->series;
        const FlTime after = fl_series_time(series, series->n_context_rows) - period;
        const FlTime until = fl_series_time(series, series->n_rows - 1);
        CHECK(series->n_context_rows == MIN(config->history_rows, (size_t)(after / period)));
        if (example->n_tickets) {
            const FlStretch counted = fl_task_stretch(&test_study.task, example->tickets);
            CHECK(after <= counted.after && counted.after < after + period);
            CHECK(until <= counted.until && counted.until < until + period);
        } else {
            CHECK_EQUAL(after, covered);
            covered = until;
        }
        check_against_straight_run(config, &plan, example);
    }
    CHECK(covered <= plan.window.until && plan.window.until < covered + period);
    CHECK(plan.faults->len > 0 && episodes->len >= plan.faults->len + least_healthy);
}

TEST(each_episode_equals_a_straight_run)
{
    const char *const settings[] = {
        "warmup = 1000;",
        "warmup = 0; faults = { times = [0, 80, 1900]; aligned = true; };",
        "warmup = 170; history = 0; faults = { times = [0]; };",
        "warmup = 333; sampling_period = 300; history = 3; traffic = { rate = 0.9; };",
        "warmup = 50; sampling_period = 7; history = 100; traffic = { rate = 0.002; };",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_auto(TestWorld) world = test_world(
            &test_study, "width = 3; height = 2; cycles = 2000; seeds = 2; %s", settings[i]);
        check_episodes(&world, world.layout->n_groups - 1, 1);
    }
}

TEST(a_long_healthy_run_is_cut_without_gap_or_overlap)
{
    g_auto(TestWorld) world =
        test_world(&test_study, "warmup = 100; cycles = 8000; seeds = 2; sampling_period = 2;"
                                "faults = { links = [\"27>28\"]; times = [3600, 3700]; };");
    check_episodes(&world, world.layout->n_groups - 1, 3);
}

TEST(a_study_cuts_a_trace_into_slices_in_order_of_time)
{
    g_autoptr(GString) trace = g_string_new("created,src,dst\n");
    for (int cycle = 9; cycle < 4800; cycle += 10)
        g_string_append_printf(trace, "%d,%d,%d\n", cycle, cycle / 10 % 4, cycle / 70 % 4);
    g_auto(TestWorld) world = test_world(
        &test_study,
        "width = 2; height = 2; seeds = 2; traffic = { pattern = \"trace\"; file = \"%s\"; };",
        test_write("t.csv", trace->str));
    REQUIRE(world.layout->n_groups == 6);
    for (size_t group = 0; group < 6; group++) {
        g_autoptr(GArray) episodes = test_world_episodes(&world, group, true);
        const FlSeries *series = &g_array_index(episodes, FlEpisode, 0).example.series;
        CHECK(world.layout->groups[group].split == group / 2);
        CHECK_EQUAL(fl_series_time(series, series->n_rows - 1), 800 * (group + 1));
        check_episodes(&world, group, 1);
    }
}

TEST(a_fault_on_an_unused_link_is_not_exercised)
{
    g_auto(TestWorld) world =
        test_world(&test_alone, "width = 4; height = 4; warmup = 200; cycles = 1000;"
                                "traffic = { pattern = \"transpose\"; rate = 0.2; };");
    g_autoptr(GArray) episodes = test_world_episodes(&world, 0, false);
    size_t exercised = 0;
    for (guint i = 0; i < episodes->len; i++) {
        const FlEpisode *episode = &g_array_index(episodes, FlEpisode, i);
        exercised += episode->example.n_tickets && episode->truths->exercised;
    }
    CHECK_EQUAL(episodes->len, 48 + 1);
    CHECK_EQUAL(exercised, 24);
}
