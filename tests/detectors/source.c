#include "tests/detectors/source.h"

#include "tests/harness.h"

FlSchema *
source_schema(size_t width, size_t height)
{
    FlSchema *schema = fl_schema_new("cycles", SOURCE_PERIOD, width, height, 4);
    for (size_t owner = 0; owner < width * height; owner++) {
        const size_t x = owner % width;
        const size_t y = owner / width;
        const bool linked[] = {x + 1 < width, x > 0, y + 1 < height, y > 0};
        for (size_t slot = 0; slot < 4; slot++) {
            g_autofree char *name = g_strdup_printf("%zu.%zu", owner, slot);
            if (linked[slot])
                fl_schema_add_site(schema, name, owner, slot);
        }
    }
    const char *quantities[] = {"packets", "flits", "longest_stall", "blocked"};
    for (size_t i = 0; i < SOURCE_N_QUANTITIES * schema->n_sites; i++) {
        const char *quantity = quantities[i / schema->n_sites];
        g_autofree char *name = g_strdup_printf("%s_%zu", quantity, i % schema->n_sites);
        fl_schema_add_channel(schema, name, quantity, i % schema->n_sites);
    }
    return schema;
}

static FlSeries
fill(const FlSchema *schema, size_t n_rows, size_t dead, uint64_t seed, double *values)
{
    FlRandom random = {seed};
    const size_t n_sites = schema->n_sites;
    for (size_t row = 0; row < n_rows; row++) {
        for (size_t site = 0; site < n_sites; site++) {
            const bool stuck = site == dead && row >= SOURCE_CONTEXT_ROWS;
            const double packets = stuck ? 0 : (double)fl_random_below(&random, 6);
            double *value = values + row * schema->n_channels + site;
            value[SOURCE_PACKETS * n_sites] = packets;
            value[SOURCE_FLITS * n_sites] = 5 * packets;
            value[SOURCE_LONGEST_STALL * n_sites] = (double)(stuck ? 10 * row : site % 7);
            value[SOURCE_BLOCKED * n_sites] = stuck;
        }
    }
    return (FlSeries){SOURCE_PERIOD,      SOURCE_PERIOD,       n_rows,
                      schema->n_channels, SOURCE_CONTEXT_ROWS, values};
}

FlSeries
source_series(const FlSchema *schema, size_t n_rows, size_t site, uint64_t seed)
{
    return fill(schema, n_rows, site, seed,
                test_keep(g_new(double, (n_rows * schema->n_channels))));
}

static gboolean
visit(const void *data, size_t group, FlExampleFunc func, void *func_data,
      G_GNUC_UNUSED GError **error)
{
    const Source *source = data;
    const FlSchema *schema = source->schema;
    FlRandom random = {fl_seed_derive(1, "group", group)};
    g_autofree double *values = g_new(double, (SOURCE_ROWS * schema->n_channels));
    for (size_t i = 0; i < source->n_episodes; i++) {
        FlTicket ticket = {SOURCE_CONTEXT_ROWS * SOURCE_PERIOD,
                           fl_random_below(&random, schema->n_sites)};
        const size_t dead = i % 2 ? ticket.site : FL_NO_SITE;
        FlExample example = {fill(schema, SOURCE_ROWS, dead, fl_random_next(&random), values),
                             i % 2, &ticket};
        if (source->shuffled) {
            example.n_tickets = fl_random_below(&random, 2);
            ticket.site = fl_random_below(&random, schema->n_sites);
        }
        func(&example, func_data);
    }
    return TRUE;
}

gboolean
source_fit(FlDetector *detector, const Source *source, size_t jobs, GError **error)
{
    const FlRunner runner = {.jobs = jobs};
    const FlTask task = {.deadline = (SOURCE_ROWS - SOURCE_CONTEXT_ROWS) * SOURCE_PERIOD};
    const FlTraining training = {6, visit, source, task, &runner};
    return fl_detector_fit(detector, &training, error);
}

FlOptions *
source_options(const char *settings)
{
    static const FlOption table[] = {
        {"detector", FL_OPTION_MODULE, "random", "under test", .modules = fl_detector_modules},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strdup_printf("detector = { %s };", settings);
    FlOptions *options = fl_options_parse(table, text, &error);
    REQUIRE_OK(options, error);
    return options;
}

FlDetector *
source_detector(const FlOptions *options, const FlSchema *schema, GError **error)
{
    return fl_detector_new(fl_options_child(options, "detector"), schema, UINT64_MAX - 7, error);
}

const double *
source_scores(const FlDetector *detector, const FlSeries *series, uint64_t key)
{
    const size_t n_sites = fl_detector_setup(detector).schema->n_sites;
    double *scores = test_keep(g_new(double, (series->n_rows * n_sites)));
    g_autoptr(GError) error = NULL;
    REQUIRE_OK(fl_detector_score(detector, series, key, scores, &error), error);
    return scores;
}
