/* A world of two routers with two links each, sampled every 10 cycles, with a deadline of 30. */
#ifndef FL_TESTS_EVAL_FIXTURE_H
#define FL_TESTS_EVAL_FIXTURE_H

#include "core/random.h"
#include "eval/metrics.h"
#include "eval/results.h"
#include "tests/harness.h"

enum {
    BENCH_SITES = 4,
    BENCH_ROWS = 3 /* in a stretch */
};

typedef struct {
    FlSchema *schema;
    FlProtocol protocol;
    FlTally *group, *split;
    FlVerdict verdict; /* on `split`; two layers, and 1 to 4 hops */
    size_t n_episodes;
} Bench;

/* `settings` are further keys of the evaluation group. */
Bench *
bench_new(const char *settings);

void
bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

/* Rows are stamped 10, 20 and so on. */
void
bench_add_healthy(Bench *bench, const double *scores, size_t n_rows, size_t n_context_rows);

void
bench_add_fault(Bench *bench, const double *scores, size_t n_rows, FlTicket ticket, bool exercised);

/* A stretch whose highest score is `score`: in its first row, at site 0. */
void
bench_add_stretch(Bench *bench, double score, bool faulty);

void
bench_end_group(Bench *bench, size_t stratum);

/* The text of a result file. */
const char *
bench_file(const Bench *bench, FlResult result);

FlMetric
metric_named(const GArray *metrics, const char *name);

double
draw_normal(FlRandom *random);

#endif
