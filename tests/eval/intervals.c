#include "eval/interval.h"
#include "tests/eval/fixture.h"

/* Newcombe, Statistics in Medicine 17 (1998), method 4. */
TEST(shares_of_independent_items_get_wilsons_interval)
{
    const double cases[][4] = {
        {81, 263, 0.2535, 0.3682}, {15, 148, 0.0598, 0.1644}, {0, 20, 0, 0.2005}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const FlEstimate share = {cases[i][0] / cases[i][1], 0, 3};
        const FlMetric metric = fl_interval_of_share("", share, (size_t)cases[i][1]);
        CHECK_NEAR(metric.low, cases[i][2], 1e-4);
        CHECK_NEAR(metric.high, cases[i][3], 1e-4);
    }
}

static void
measure_sum(void *data, const double *weights, double *statistics)
{
    statistics[0] = 0;
    for (size_t i = 0; i < 8; i++)
        statistics[0] += weights[i] * ((const double *)data)[i];
}

TEST(the_variance_of_a_stratified_total_equals_the_formula)
{
    double values[] = {1, 100, 2, 100, 3, 100, 6, 100};
    size_t strata[] = {0, 5, 0, 5, 0, 5, 0, 5};
    const FlBootstrap bootstrap = {8, strata, 40000, 1, 1, measure_sum, values};
    FlEstimate total;
    fl_bootstrap_run(&bootstrap, &total);
    CHECK_EQUAL(total.value, 412);
    CHECK_NEAR(total.variance, 4 * 14. / 3, 0.6);
    CHECK_NEAR(total.degrees, 3, 1e-9); /* one stratum has all the variance */
    strata[7] = 9;
    fl_bootstrap_run(&bootstrap, &total);
    CHECK_NEAR(total.variance, 8 * (40050 - 412. * 412 / 8) / 7, 700);
}

TEST(a_perfect_detector_has_no_interval_of_zero_width)
{
    g_autoptr(Bench) bench = bench_new("");
    for (size_t i = 0; i < 448; i++) {
        bench_add_stretch(bench, i % 2 ? 1 : 0, i % 2);
        if (i % 112 == 111)
            bench_end_group(bench, 0);
    }
    bench->verdict.threshold = 1;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    const char *const names[] = {"auc",    "average_precision", "recall", "precision", "f05",
                                 "located"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const FlMetric metric = metric_named(metrics, names[i]);
        CHECK(metric.value == 1 && metric.high == 1);
        CHECK_NEAR(metric.low, 0.98, 0.005);
    }
    const FlMetric rate = metric_named(metrics, "false_alarm_rate");
    CHECK(rate.value == 0 && rate.low == 0 && rate.high > 3 / (224 * 30e-6));
}

typedef struct {
    size_t n_strata;
    double signal;
    double habit; /* how much the groups of the first stratum differ */
} Design;

static GArray *
simulate(Design design, size_t groups_per_stratum, FlRandom *random)
{
    g_autoptr(Bench) bench = bench_new("resamples = 100;");
    for (size_t group = 0; group < groups_per_stratum * design.n_strata; group++) {
        const size_t stratum = group % design.n_strata;
        const double habit = stratum == 0 ? design.habit * draw_normal(random) : 0;
        for (size_t i = 0; i < 48; i++) {
            const bool faulty = i % 2;
            double scores[BENCH_ROWS * BENCH_SITES] = {0};
            for (size_t row = 0; row < BENCH_ROWS; row++)
                scores[row * BENCH_SITES + fl_random_below(random, 3)] =
                    10 + draw_normal(random) + (faulty ? design.signal - habit : habit);
            if (faulty)
                bench_add_fault(bench, scores, BENCH_ROWS,
                                (FlTicket){(FlTime)fl_random_below(random, 10), 0}, true);
            else
                bench_add_healthy(bench, scores, BENCH_ROWS, 0);
        }
        bench_end_group(bench, stratum);
    }
    bench->verdict.threshold = 11.8;
    return fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, fl_random_next(random));
}

/* The truth is a far larger study. Coverage may fall short by three standard errors. */
static void
check_coverage(Design design, double coverage)
{
    enum {
        TRIALS = 200
    };
    const char *const names[] = {"auc",        "sample_auc",   "average_precision", "recall",
                                 "precision",  "f05",          "false_alarm_rate",  "located",
                                 "delay_mean", "delay_median", "delay_p95"};
    const double fewest = TRIALS * coverage - 3 * sqrt(TRIALS * coverage * (1 - coverage));
    FlRandom random = {11};
    g_autoptr(GArray) truth = simulate(design, 10 * TRIALS / design.n_strata, &random);
    double covered[G_N_ELEMENTS(names)] = {0};
    double auc_width = 0, auc_squares = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GArray) metrics = simulate(design, 4, &random);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            const FlMetric metric = metric_named(metrics, names[i]);
            const double value = metric_named(truth, names[i]).value;
            covered[i] += metric.low <= value && value <= metric.high;
        }
        const FlMetric auc = metric_named(metrics, "auc");
        auc_width += (auc.high - auc.low) / TRIALS;
        auc_squares += pow(auc.value - metric_named(truth, "auc").value, 2) / TRIALS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        CHECK_THAT(covered[i] >= fewest, "%s is covered in %g of %d trials", names[i], covered[i],
                   TRIALS);
    }
    /* Nor is coverage bought with width: t at three degrees of freedom gives 6.4 deviations. */
    CHECK(auc_width < 8 * sqrt(auc_squares));
}

TEST(four_like_groups_cover_the_truth)
{
    check_coverage((Design){.n_strata = 1, .signal = 1.5, .habit = 0}, 0.95);
}

TEST(four_unlike_groups_cover_the_truth)
{
    check_coverage((Design){.n_strata = 1, .signal = 1.5, .habit = 0.4}, 0.95);
}

TEST(one_erratic_stratum_of_three_costs_little_coverage)
{
    check_coverage((Design){.n_strata = 3, .signal = 1.5, .habit = 0.7}, 0.90);
}
