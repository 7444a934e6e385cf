#include "tests/eval/fixture.h"

Bench *
bench_new(const char *settings)
{
    static const size_t hops[BENCH_SITES] = {1, 2, 3, 4};
    static const char *const names[BENCH_SITES] = {"0>1", "0>2", "1>0", "1>3"};
    g_autofree char *text = g_strconcat("deadline = 30; ", settings, NULL);
    GError *error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_evaluation_options, text, &error);
    REQUIRE_OK(options, error);
    Bench *bench = g_new0(Bench, 1);
    bench->schema = fl_schema_new("cycles", 10, 2, 1, 2);
    for (size_t site = 0; site < BENCH_SITES; site++)
        fl_schema_add_site(bench->schema, names[site], site / 2, site % 2);
    bench->protocol = fl_protocol_read(options);
    bench->group = fl_tally_new(&bench->protocol, bench->schema);
    bench->split = fl_tally_new(&bench->protocol, bench->schema);
    bench->verdict = (FlVerdict){.test = bench->split, .cost = {.layers = 2}, .hops = hops};
    return bench;
}

void
bench_free(Bench *bench)
{
    fl_tally_free(bench->group);
    fl_tally_free(bench->split);
    fl_schema_free(bench->schema);
    g_free(bench);
}

static void
add_episode(Bench *bench, FlExample example, const FlTruth *truth, const double *scores)
{
    g_autofree char *id = g_strdup_printf("e%zu", bench->n_episodes++);
    example.series.start = example.series.period = 10;
    fl_tally_add_episode(bench->group, &(FlEpisode){id, example, truth}, scores);
}

void
bench_add_healthy(Bench *bench, const double *scores, size_t n_rows, size_t n_context_rows)
{
    add_episode(bench, (FlExample){.series = {.n_rows = n_rows, .n_context_rows = n_context_rows}},
                NULL, scores);
}

void
bench_add_fault(Bench *bench, const double *scores, size_t n_rows, FlTicket ticket, bool exercised)
{
    add_episode(bench, (FlExample){{.n_rows = n_rows}, 1, &ticket},
                &(FlTruth){ticket.time, "dead", exercised}, scores);
}

void
bench_add_stretch(Bench *bench, double score, bool faulty)
{
    double scores[BENCH_ROWS * BENCH_SITES] = {score};
    for (size_t i = 1; i < G_N_ELEMENTS(scores); i++)
        scores[i] = -INFINITY;
    if (faulty)
        bench_add_fault(bench, scores, BENCH_ROWS, (FlTicket){0, 0}, true);
    else
        bench_add_healthy(bench, scores, BENCH_ROWS, 0);
}

void
bench_end_group(Bench *bench, size_t stratum)
{
    fl_tally_append(bench->split, bench->group, stratum);
    fl_tally_free(bench->group);
    bench->group = fl_tally_new(&bench->protocol, bench->schema);
}

const char *
bench_file(const Bench *bench, FlResult result)
{
    const char *path = test_path(fl_result_file_name(result));
    g_autoptr(FlCsvWriter) writer = fl_csv_writer_open(path, NULL);
    const FlCells strata[] = {(const char *[]){"uniform", NULL}, (const char *[]){"tornado", NULL}};
    fl_result_write_columns(result, writer, &bench->protocol,
                            (const char *[]){"seed", "detector", NULL},
                            (const char *[]){"pattern", NULL});
    fl_result_write_rows(result, writer, &bench->verdict, (const char *[]){"1", "d", NULL}, strata);
    REQUIRE(fl_csv_writer_finish(writer, NULL));
    return test_read(path);
}

FlMetric
metric_named(const GArray *metrics, const char *name)
{
    for (guint i = 0; i < metrics->len; i++)
        if (strcmp(g_array_index(metrics, FlMetric, i).name, name) == 0)
            return g_array_index(metrics, FlMetric, i);
    test_abandon(__FILE__, __LINE__, name, NULL);
}

double
draw_normal(FlRandom *random)
{
    const double radius = sqrt(-2 * log(1 - fl_random_uniform(random)));
    return radius * cos(2 * G_PI * fl_random_uniform(random));
}
