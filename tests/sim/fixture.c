#include "tests/sim/fixture.h"

const FlWorldContext test_alone = {.seed = 1, .task = {.deadline = 480}, .alone = true};
const FlWorldContext test_study = {.seed = 1, .task = {.deadline = 480}};

TestWorld
test_world(const FlWorldContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = test_keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    GError *error = NULL;
    FlOptions *options = fl_options_parse(fl_noc_world.module.options, text, &error);
    REQUIRE_OK(options, error);
    void *world = fl_noc_world.create(options, context, &error);
    REQUIRE_OK(world, error);
    return (TestWorld){options, world, fl_noc_world.layout(world)};
}

void
test_world_clear(TestWorld *world)
{
    fl_noc_world.destroy(world->world);
    fl_options_free(world->options);
}

GArray *
test_world_measure(const TestWorld *world, const char *packets_path)
{
    GError *error = NULL;
    g_autoptr(FlCsvWriter) writer = packets_path ? fl_csv_writer_open(packets_path, &error) : NULL;
    REQUIRE_OK(!error, error);
    const FlWorldSink sink = {.statistics = g_array_new(FALSE, FALSE, sizeof(FlRatio)),
                              .packets = writer};
    REQUIRE_OK(fl_noc_world.generate(world->world, 0, &sink, &error), error);
    REQUIRE_OK(!writer || fl_csv_writer_finish(writer, &error), error);
    return sink.statistics;
}

double
test_statistic(const GArray *statistics, const char *name)
{
    double amount = 0;
    double count = 0;
    for (guint i = 0; i < statistics->len; i++) {
        const FlRatio *ratio = &g_array_index(statistics, FlRatio, i);
        if (g_str_equal(ratio->name, name)) {
            amount += ratio->amount;
            count += ratio->count;
        }
    }
    return amount / count;
}

static const void *
keep_copy(const void *memory, size_t bytes)
{
    return bytes ? memcpy(test_keep(g_malloc(bytes)), memory, bytes) : NULL;
}

static gboolean
keep_episode(void *episodes, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    FlEpisode copy = *episode;
    FlExample *example = &copy.example;
    const size_t n_values = example->series.n_rows * example->series.n_channels;
    copy.id = test_keep(g_strdup(copy.id));
    copy.truths = keep_copy(copy.truths, example->n_tickets * sizeof(FlTruth));
    example->tickets = keep_copy(example->tickets, example->n_tickets * sizeof(FlTicket));
    example->series.values = keep_copy(example->series.values, n_values * sizeof(double));
    g_array_append_val(episodes, copy);
    return TRUE;
}

GArray *
test_world_episodes(const TestWorld *world, size_t group, bool healthy_only)
{
    GArray *episodes = g_array_new(FALSE, FALSE, sizeof(FlEpisode));
    const FlWorldSink sink = {
        .episode = keep_episode, .listener = episodes, .healthy_only = healthy_only};
    GError *error = NULL;
    REQUIRE_OK(fl_noc_world.generate(world->world, group, &sink, &error), error);
    return episodes;
}

/* Both limits are drawn often, and small values more often than large ones. */
static size_t
draw_size(FlRandom *random, size_t least, size_t most)
{
    const double power = 1.2 * fl_random_uniform(random) - 0.1;
    const size_t size = (size_t)((double)least * pow((double)most / (double)least, power) + 0.5);
    return CLAMP(size, least, most);
}

TestCase
test_case(uint64_t seed)
{
    TestCase test = {.random = {seed}, .seed = seed};
    FlMeshShape *shape = &test.shape;
    shape->width = draw_size(&test.random, 2, FL_MESH_MAX_SIDE);
    shape->height = draw_size(&test.random, 2, FL_MESH_MAX_SIDE);
    shape->vcs = 1 + seed % FL_MESH_MAX_VCS;
    shape->buffer_flits = draw_size(&test.random, 1, FL_MESH_MAX_FLITS);
    shape->vectors = fl_mesh_widest_vectors();
    const uint8_t flits = (uint8_t)draw_size(&test.random, 1, FL_MESH_MAX_FLITS);
    const double rate = (double)draw_size(&test.random, 1, 100) / 100;
    test.schema = fl_mesh_schema(shape, 1);
    test.workload =
        fl_workload_new_synthetic(FL_PATTERN_UNIFORM, shape->width, shape->height, rate, flits);
    const size_t cycles = 100000 / (shape->width * shape->height * shape->vcs);
    test.cycles = (FlTime)CLAMP(cycles, 40, 1500);
    return test;
}

void
test_case_clear(TestCase *test)
{
    fl_schema_free(test->schema);
    fl_workload_free(test->workload);
}

FlMesh *
test_case_mesh(const TestCase *test)
{
    return fl_mesh_new(&test->shape, test->workload, test->seed);
}

const FlSite *
test_case_draw_link(TestCase *test)
{
    return &test->schema->sites[fl_random_below(&test->random, test->schema->n_sites)];
}

static void
on_started(void *listener, const FlPacket *packet)
{
    TestLog *log = listener;
    log->started++;
    log->started_flits += packet->flits;
}

static void
on_delivered(void *listener, const FlPacket *packet, FlTime arrived)
{
    TestLog *log = listener;
    const FlTime facts[] = {packet->source,
                            packet->to_x,
                            packet->to_y,
                            packet->created - log->origin,
                            packet->injected - log->origin,
                            arrived - log->origin};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        log->digest = fl_random_next(&(FlRandom){log->digest + (uint64_t)facts[i]});
    log->delivered++;
}

void
test_run(FlMesh *mesh, FlTime until, TestLog *log)
{
    fl_mesh_run(mesh, until, &(FlMeshObserver){on_started, on_delivered, log});
}

bool
test_samples_agree(const FlSchema *schema, FlMesh *a, FlMesh *b)
{
    g_autofree double *rows = g_new(double, 2 * schema->n_channels);
    fl_mesh_sample(a, schema, 10, rows);
    fl_mesh_sample(b, schema, 10, rows + schema->n_channels);
    return memcmp(rows, rows + schema->n_channels, schema->n_channels * sizeof(double)) == 0;
}
