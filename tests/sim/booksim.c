/* Against measurements of BookSim2; see tests/data/README.md. */
#include "core/table.h"
#include "sim/noc/config.h"
#include "tests/sim/fixture.h"

static const struct {
    const char *file;
    int side, vcs, buffer_flits, packet_flits;
} traces[] = {
    {"k4_vc2_buf5_pkt5_uniform_0.5.csv", 4, 2, 5, 5},
    {"k8_vc1_buf5_pkt5_uniform_0.15.csv", 8, 1, 5, 5},
    {"k8_vc2_buf5_pkt5_transpose_0.2.csv", 8, 2, 5, 5},
    {"k8_vc2_buf5_pkt5_uniform_0.1.csv", 8, 2, 5, 5},
    {"k3_vc8_buf1_pkt2_uniform_0.9.csv", 3, 8, 1, 2},
    {"k9_vc3_buf3_pkt17_uniform_0.9.csv", 9, 3, 3, 17},
};

static TestWorld
replay_world(size_t trace)
{
    return test_world(&test_alone,
                      "width = %d; height = %d; vcs = %d; buffer = %d; traffic = "
                      "{ pattern = \"trace\"; file = \"" DATA_DIR "%s\"; packet_flits = %d; };",
                      traces[trace].side, traces[trace].side, traces[trace].vcs,
                      traces[trace].buffer_flits, traces[trace].file, traces[trace].packet_flits);
}

TEST(traces_replay_to_the_cycle)
{
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        g_auto(TestWorld) world = replay_world(i);
        g_array_unref(test_world_measure(&world, test_path("packets.csv")));
        const char *wanted = test_read(test_keep(g_strconcat(DATA_DIR, traces[i].file, NULL)));
        CHECK_THAT(g_str_equal(test_read(test_path("packets.csv")), wanted), "%s differs",
                   traces[i].file);
    }
}

/* The test above ties the widest vectors to BookSim2. */
TEST(traces_replay_alike_at_every_vector_width)
{
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        g_auto(TestWorld) world = replay_world(i);
        g_autoptr(FlNocConfig) config = fl_noc_config_new(world.options, &test_alone, NULL);
        TestLog logs[FL_VECTORS_64 + 1] = {0};
        for (FlVectors vectors = 0; vectors <= fl_mesh_widest_vectors(); vectors++) {
            config->shape.vectors = vectors;
            g_autoptr(FlMesh) mesh = fl_mesh_new(&config->shape, config->loads[0].workload, 0);
            test_run(mesh, FL_NEVER, &logs[vectors]);
            CHECK(logs[vectors].delivered > 0 && logs[vectors].digest == logs[0].digest);
        }
    }
}

static double
cell(FlTable *table, const char *column)
{
    double value;
    GError *error = NULL;
    REQUIRE_OK(fl_table_real(table, fl_table_column(table, column), &value, &error), error);
    return value;
}

static void
check_average(FlTable *table, double ours, const char *mean_column, const char *spread_column)
{
    const double theirs = cell(table, mean_column);
    const double tolerance = fmax(0.03 * theirs, 3 * cell(table, spread_column));
    CHECK_THAT(isnan(theirs) ? isnan(ours) : fabs(ours - theirs) <= tolerance,
               "line %zu: %s is %g, not %g", fl_table_line(table), mean_column, ours, theirs);
}

TEST(averages_and_saturation_agree)
{
    GError *error = NULL;
    g_autoptr(FlTable) table =
        fl_table_open(DATA_DIR "averages.csv", (const char *const[]){"pattern", NULL}, &error);
    REQUIRE_OK(table, error);
    size_t n_rows = 0;
    for (; fl_table_next(table, &error); n_rows++) {
        g_auto(TestWorld) world = test_world(
            &test_alone, "warmup = 2000; cycles = 12000; traffic = {pattern = \"%s\"; rate = %g;};",
            fl_table_text(table, fl_table_column(table, "pattern")),
            cell(table, "offered_flit_rate"));
        g_autoptr(GArray) ours = test_world_measure(&world, NULL);
        CHECK_EQUAL(test_statistic(ours, "saturated"), cell(table, "saturated"));
        check_average(table, test_statistic(ours, "packet_latency"), "mean_packet_latency",
                      "packet_latency_sd");
        check_average(table, test_statistic(ours, "network_latency"), "mean_network_latency",
                      "network_latency_sd");
        check_average(table, test_statistic(ours, "accepted_rate"), "accepted_flit_rate",
                      "accepted_sd");
    }
    REQUIRE_OK(!error && n_rows > 0, error);
}
