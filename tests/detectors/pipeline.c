#include "detectors/pipeline.h"
#include "core/error.h"
#include "detectors/view.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

static FlCost
cost_of(const char *settings, size_t width, size_t height)
{
    g_autoptr(FlSchema) schema = source_schema(width, height);
    g_autoptr(FlOptions) options = source_options(settings);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE_OK(detector, error);
    return fl_detector_cost(detector);
}

TEST(ann_is_four_networks_of_80_19_20)
{
    const FlCost cost = cost_of("type = \"ann\";", 8, 8);
    CHECK_EQUAL(cost.units, 4);
    CHECK_EQUAL(cost.multiply_adds, 4 * (80 * 19 + 19 * 20));
    CHECK_EQUAL(cost.weights, 4 * (81 * 19 + 20 * 20));
    CHECK_EQUAL(cost.neurons, 4 * 39);
    CHECK_EQUAL(cost.layers, 2);
    CHECK_EQUAL(cost_of("type = \"ann\"; outputs = \"region\";", 8, 8).neurons, 4 * 20);
    CHECK_EQUAL(cost_of("type = \"ann\";", 2, 3).multiply_adds, 24 * 19 + 19 * 6);
    CHECK_EQUAL(cost_of("type = \"watchdog\";", 9, 11).units, 3 * 3);
    CHECK_EQUAL(cost_of("type = \"watchdog\"; partition = \" 2 X 8\";", 8, 8).units, 4);
    CHECK_EQUAL(cost_of("type = \"watchdog\"; partition = \"None\";", 8, 8).units, 1);
}

TEST(regions_overlap_and_hops_lead_to_the_farther_centre)
{
    g_autoptr(FlSchema) schema = source_schema(8, 8);
    g_autoptr(FlOptions) options =
        fl_options_parse(fl_partition_options, "partition = \"4x5\";", NULL);
    g_autofree FlPartition *partition = fl_partition_new(options, schema, NULL);
    REQUIRE(partition->n_regions == 4);
    for (size_t i = 0; i < 4; i++)
        CHECK(partition->regions[i].x == i % 2 * 4 && partition->regions[i].y == i / 2 * 3);
    /* The centres lie in columns 1 and 5 and in rows 2 and 5; rows 3 and 4 are shared. */
    const size_t across[] = {1, 0, 1, 2, 1, 0, 1, 2};
    const size_t down[] = {2, 1, 0, 2, 2, 0, 1, 2};
    for (size_t site = 0; site < schema->n_sites; site++) {
        const size_t owner = schema->sites[site].owner;
        CHECK(fl_partition_hops(partition, site) == across[owner % 8] + down[owner / 8]);
    }
}

TEST(a_shared_site_takes_the_higher_score)
{
    g_autoptr(FlSchema) schema = source_schema(3, 1);
    double scores[] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    const float outputs[2][2] = {{1, 7}, {5, 3}};
    for (size_t x = 0; x < 2; x++) {
        FlView *view = fl_view_new(schema, (FlRegion){x, 0, 2, 1}, false);
        fl_view_scatter(view, outputs[x], 1, scores);
        fl_view_free(view);
    }
    CHECK(scores[0] == 1 && scores[1] == 7 && scores[2] == 7 && scores[3] == 3);
}

TEST(ann_names_the_faulty_router)
{
    g_autoptr(FlSchema) schema = source_schema(4, 4);
    g_autoptr(FlOptions) options = source_options("type = \"ann\"; partition = \"3x3\";");
    g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
    REQUIRE(source_fit(detector, &(Source){schema, 160, false}, 1, NULL));
    for (size_t dead = 0; dead < schema->n_sites; dead++) {
        const FlSeries series = source_series(schema, SOURCE_ROWS, dead, dead);
        const double *scores =
            source_scores(detector, &series, 0) + (SOURCE_ROWS - 1) * schema->n_sites;
        size_t worst = 0;
        for (size_t site = 0; site < schema->n_sites; site++)
            worst = scores[site] > scores[worst] ? site : worst;
        CHECK_EQUAL(schema->sites[worst].owner, schema->sites[dead].owner);
    }
}

static const char *
refusal(const char *settings, const FlSchema *schema, size_t n_episodes)
{
    g_autoptr(FlOptions) options = source_options(settings);
    g_autoptr(GError) error = NULL;
    g_autoptr(FlDetector) detector = source_detector(options, schema, &error);
    REQUIRE(!detector || !source_fit(detector, &(Source){schema, n_episodes, false}, 2, &error));
    CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return test_keep(g_strdup(error->message));
}

TEST(refusals_say_what_to_change)
{
    g_autoptr(FlSchema) mesh = source_schema(4, 4);
    g_autoptr(FlSchema) bare = fl_schema_new_like(mesh);
    CHECK_HOLDS(refusal("type = \"ann\";", bare, 0), "\"packets\" and \"blocked\"");
    CHECK_HOLDS(refusal("type = \"watchdog\";", bare, 0), "\"longest_stall\"");
    CHECK_HOLDS(refusal("type = \"ann\"; partition = \"0x5\";", mesh, 0), "not a region size");
    CHECK_HOLDS(refusal("type = \"ann\"; partition = \"4x5x2\";", mesh, 0), "not a region size");
    CHECK_HOLDS(refusal("type = \"ann\";", mesh, 1), "0 faulty and 24 other rows");
    CHECK_HOLDS(refusal("type = \"ann\"; partition = \"1x1\";", mesh, 4), "larger regions");
    CHECK_HOLDS(refusal("type = \"ann\"; window = 9;", mesh, 20), "shorten window");
    CHECK_HOLDS(refusal("type = \"ann\"; partition = \"2x2\"; max_windows = 50;", mesh, 0),
                "raise max_windows");
    CHECK_HOLDS(refusal("type = \"ann\"; learning_rate = 1000;", mesh, 40), "diverged");
}

/* A stage with a history: each value less the one two rows before. */
static void *
lag_create(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    fl_minmax_stage.destroy(fl_minmax_stage.create(options, input, output, error));
    return output;
}

static void
lag_destroy(G_GNUC_UNUSED void *model)
{
}

static size_t
lag_history(G_GNUC_UNUSED const void *model)
{
    return 2;
}

static void
lag_apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const size_t width = ((const FlSchema *)model)->n_channels;
    for (size_t i = 0; i < n_rows * width; i++)
        output[i] = input[i + 2 * width] - input[i];
}

TEST(a_learner_trains_on_the_windows_that_it_will_score)
{
    enum {
        HISTORY = 5,
        N_SAMPLES = 40
    };
    const FlStageType lag = {
        .create = lag_create, .destroy = lag_destroy, .history = lag_history, .apply = lag_apply};
    const FlStageChoice stages[] = {{&lag, NULL}, {&fl_minmax_stage, NULL}, {&lag, NULL}};
    g_autoptr(FlOptions) options = fl_options_parse(fl_mlp_options, "epochs = 1;", NULL);
    g_autoptr(FlSchema) schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_schema_add_channel(schema, "cube", "cube", FL_NO_SITE);
    fl_schema_add_channel(schema, "constant", "constant", FL_NO_SITE);
    g_autoptr(FlChain) chain =
        fl_chain_new(&(FlRecipe){3, stages, &fl_mlp_learner, options}, schema, 2, 1, NULL);
    REQUIRE(fl_chain_history(chain) == HISTORY && fl_chain_sample_size(chain) == 8);

    double rows[HISTORY + N_SAMPLES][2];
    for (size_t t = 0; t < HISTORY + N_SAMPLES; t++) {
        rows[t][0] = (double)(t * t * t);
        rows[t][1] = 9;
    }
    float values[N_SAMPLES][8];
    const float target = 1;
    FlWindow items[N_SAMPLES];
    g_auto(FlWorkspace) workspace = {0};
    for (size_t i = 0; i < N_SAMPLES; i++) {
        memcpy(values[i], fl_chain_sample(chain, rows[i], 1, &workspace), sizeof values[i]);
        items[i] = (FlWindow){values[i], &target, 1, 0};
    }
    REQUIRE(fl_chain_fit(chain, &(FlWindows){.count = N_SAMPLES, 1, items}, 1, NULL));
    /* t^3 lagged once is 6t^2 - 12t + 8, which spans 8 to 11096; lagged twice, 24t - 48. */
    for (size_t i = 0; i < N_SAMPLES; i++) {
        for (size_t step = 0; step < 2; step++) {
            CHECK_NEAR(values[i][2 * step], (24.0 * (double)(i + 4 + step) - 48) / 11088, 1e-6);
            CHECK_EQUAL(values[i][2 * step + 1], 0);
        }
    }
}

TEST(the_sentinel_replaces_the_count_of_a_blocked_port)
{
    const char *settings[] = {"", "counts = \"flits\"; sentinel_value = -1;", "sentinel = false;"};
    const double expected[][2] = {{2, 50}, {10, -1}, {2, 3}};
    const double row[] = {2, 3, 10, 15, 0, 60, 0, 1};
    g_autoptr(FlSchema) input = source_schema(2, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(FlOptions) options = fl_options_parse(fl_sentinel_options, settings[i], NULL);
        g_autoptr(FlSchema) output = fl_schema_new_like(input);
        void *model = fl_sentinel_stage.create(options, input, output, NULL);
        double counts[2];
        fl_sentinel_stage.apply(model, row, 1, counts);
        CHECK(counts[0] == expected[i][0] && counts[1] == expected[i][1]);
        fl_sentinel_stage.destroy(model);
    }
}
