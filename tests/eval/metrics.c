#include "eval/classes.h"
#include "tests/eval/fixture.h"

#define VALUE(name) metric_named(metrics, name).value

TEST(figures_equal_a_calculation_by_hand)
{
    g_autoptr(Bench) bench = bench_new("");
    const double faults[] = {9, 7, 5, 2};
    const double healthy[] = {8, 5, 3, 1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        bench_add_stretch(bench, faults[i], true);
    for (size_t i = 0; i < G_N_ELEMENTS(healthy); i++)
        bench_add_stretch(bench, healthy[i], false);
    bench_end_group(bench, 0);
    bench->verdict.threshold = 5;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("auc"), (5 + 4 + 3.5 + 2) / 20, 1e-12);
    /* Each stretch has two more rows, at -INFINITY: 8 faulty and 10 healthy ones. */
    CHECK_NEAR(VALUE("sample_auc"), (14.5 + 4 * 10 + 8 * 10 * 0.5) / (12 * 15), 1e-12);
    CHECK_NEAR(VALUE("average_precision"), (1 + 2. / 3 + 3. / 5 + 4. / 7) / 4, 1e-12);
    CHECK_EQUAL(VALUE("tp"), 3);
    CHECK_EQUAL(VALUE("fn"), 1);
    CHECK_EQUAL(VALUE("fp"), 2);
    CHECK_EQUAL(VALUE("tn"), 3);
    CHECK_NEAR(VALUE("recall"), 0.75, 1e-12);
    CHECK_NEAR(VALUE("precision"), 0.6, 1e-12);
    CHECK_NEAR(VALUE("f05"), 1.25 * 0.6 * 0.75 / (0.25 * 0.6 + 0.75), 1e-12);
    CHECK_NEAR(VALUE("false_alarm_rate"), 2 / 150. * 1e6, 1e-6);
    CHECK(isnan(metric_named(metrics, "recall").low)); /* one group shows no variance */
}

TEST(the_first_alarm_within_the_deadline_gives_delay_and_location)
{
    g_autoptr(Bench) bench = bench_new("");
    /* clang-format off */
    const double scores[] = {9, 9, 9, 9,  /* 10 */
                             0, 1, 0, 0,  /* 20 */
                             0, 5, 6, 6,  /* 30: the first of tied sites is taken */
                             8, 0, 0, 0,  /* 40 */
                             0, 0, 0, 0,  /* 50 */
                             0, 0, 0, 0,  /* 60 */
                             0, 0, 0, 0,  /* 70 */
                             0, 0, 0, 7}; /* 80 */
    /* clang-format on */
    bench_add_fault(bench, scores, 8, (FlTicket){10, 3}, true);  /* 20 + 3 + 6, located */
    bench_add_fault(bench, scores, 8, (FlTicket){14, 1}, true);  /* 16 + 3 + 6, elsewhere */
    bench_add_fault(bench, scores, 8, (FlTicket){50, 2}, false); /* 30 + 4 + 6, located */
    bench_add_fault(bench, scores, 8, (FlTicket){49, 2}, true);  /* one cycle too late */
    bench_end_group(bench, 0);
    bench->verdict.threshold = 5;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_EQUAL(VALUE("recall"), 0.75);
    CHECK_EQUAL(VALUE("located"), 0.5);
    CHECK_NEAR(VALUE("recall_exercised"), 2. / 3, 1e-12);
    CHECK_NEAR(VALUE("located_exercised"), 1. / 3, 1e-12);
    CHECK_NEAR(VALUE("delay_mean"), (29 + 25 + 40) / 3., 1e-12);
    CHECK_EQUAL(VALUE("delay_median"), 29);
    CHECK_NEAR(VALUE("delay_p95"), 29 + 0.9 * 11, 1e-12);
    CHECK_NEAR(VALUE("delay_wait"), 22, 1e-12);
    CHECK_NEAR(VALUE("delay_transport"), 10. / 3, 1e-12);
    CHECK_EQUAL(VALUE("delay_compute"), 6);
}

TEST(healthy_runs_are_tiled_after_the_context_and_no_faults_leave_the_rest_empty)
{
    g_autoptr(Bench) bench = bench_new("");
    /* Two rows of context, three stretches, and two rows left over. */
    const double peaks[] = {1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1};
    double scores[G_N_ELEMENTS(peaks)][BENCH_SITES] = {{0}};
    for (size_t row = 0; row < G_N_ELEMENTS(peaks); row++)
        scores[row][row % BENCH_SITES] = peaks[row];
    bench_add_healthy(bench, (const double *)scores, G_N_ELEMENTS(peaks), 2);
    bench_end_group(bench, 0);
    bench->verdict.threshold = 1;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_EQUAL(VALUE("fp"), 2);
    CHECK_EQUAL(VALUE("tn"), 1);
    const char *const empty[] = {
        "auc", "sample_auc", "average_precision", "recall",     "precision",
        "f05", "tp",         "located",           "delay_mean", "delay_p95"};
    for (size_t i = 0; i < G_N_ELEMENTS(empty); i++)
        CHECK_THAT(isnan(VALUE(empty[i])), "%s is not empty", empty[i]);
}

TEST(weighted_areas_equal_brute_force)
{
    enum {
        GROUPS = 7,
        ITEMS = 140
    };
    g_autoptr(Bench) bench = bench_new("");
    FlRandom random = {5};
    double scores[ITEMS], weights[GROUPS];
    for (size_t i = 0; i < ITEMS; i++) {
        scores[i] = i % 11 == 0 ? -INFINITY : round(2 * draw_normal(&random)) + (double)(i % 2);
        bench_add_stretch(bench, scores[i], i % 2);
        if (i % 20 == 19) {
            weights[i / 20] = (double)(i / 20 % 3) * fl_random_uniform(&random);
            bench_end_group(bench, 0);
        }
    }
    double won = 0, pairs = 0, precisions = 0, faults = 0;
    for (size_t i = 1; i < ITEMS; i += 2) {
        double reached[2] = {0};
        for (size_t j = 0; j < ITEMS; j++) {
            const double pair = j % 2 ? 0 : weights[i / 20] * weights[j / 20];
            won += pair * (scores[i] > scores[j] ? 1 : scores[i] == scores[j] ? 0.5 : 0);
            pairs += pair;
            reached[j % 2] += scores[j] >= scores[i] ? weights[j / 20] : 0;
        }
        faults += weights[i / 20];
        if (weights[i / 20] > 0 && isfinite(scores[i]))
            precisions += weights[i / 20] * reached[1] / (reached[0] + reached[1]);
    }
    g_autoptr(FlRanking) ranking = fl_ranking_of_events(bench->split);
    CHECK_NEAR(fl_ranking_areas(ranking, weights).auc, won / pairs, 1e-12);
    CHECK_NEAR(fl_ranking_areas(ranking, weights).average_precision, precisions / faults, 1e-12);
}

TEST(random_scores_get_one_half_however_long_the_healthy_runs)
{
    enum {
        ROWS = 1500
    };
    g_autoptr(Bench) bench = bench_new("");
    FlRandom random = {2};
    double scores[ROWS * BENCH_SITES];
    for (size_t episode = 0; episode < 4000; episode++) {
        const size_t n_rows = episode % 500 == 499 ? ROWS : BENCH_ROWS + 1;
        for (size_t i = 0; i < n_rows * BENCH_SITES; i++)
            scores[i] = fl_random_uniform(&random);
        if (n_rows == ROWS) {
            bench_add_healthy(bench, scores, n_rows, 0);
            bench_end_group(bench, 0);
        } else {
            bench_add_fault(bench, scores, n_rows, (FlTicket){(FlTime)episode % 11, episode % 4},
                            true);
        }
    }
    bench->verdict.threshold = 0.9;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("auc"), 0.5, 0.02);
    CHECK_NEAR(VALUE("sample_auc"), 0.5, 0.02);
    CHECK_NEAR(VALUE("recall"), 1 - pow(0.9, 12), 0.02);
    CHECK_NEAR(VALUE("located"), VALUE("recall") / 2, 0.025);
}

TEST(thinned_rows_keep_each_groups_weight)
{
    g_autoptr(Bench) bench = bench_new("resamples = 100;");
    const size_t lengths[] = {30000, 240000, 30000};
    for (size_t group = 0; group < 3; group++) {
        g_autofree double *scores = g_new0(double, lengths[group] * BENCH_SITES);
        for (size_t row = 0; row < lengths[group]; row++)
            scores[row * BENCH_SITES] = group == 1 ? 0 : 2;
        bench_add_healthy(bench, scores, lengths[group], 0);
        bench_add_fault(bench, (const double[BENCH_SITES]){1}, 1, (FlTicket){0, 0}, true);
        bench_end_group(bench, 0);
    }
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("sample_auc"), 0.8, 0.005);
    CHECK_NEAR(metric_named(metrics, "sample_auc").n, 75000, 1000);
    CHECK_EQUAL(metric_named(metrics, "fp").n, 100000);
}

TEST(a_stratum_equals_a_study_of_its_own)
{
    g_autoptr(Bench) mixed = bench_new("");
    g_autoptr(Bench) alone = bench_new("");
    FlRandom random = {3};
    for (size_t group = 0; group < 9; group++) {
        for (size_t i = 0; i < 40; i++) {
            const double score = draw_normal(&random) + (double)(i % 2 * (group % 3));
            bench_add_stretch(mixed, score, i % 2);
            if (group % 3 == 1)
                bench_add_stretch(alone, score, i % 2);
        }
        bench_end_group(mixed, group % 3);
        if (group % 3 == 1)
            bench_end_group(alone, 0);
    }
    g_autoptr(GArray) part = fl_verdict_metrics(&mixed->verdict, 1, 7);
    g_autoptr(GArray) whole = fl_verdict_metrics(&alone->verdict, FL_ALL_STRATA, 7);
    for (guint i = 0; i < whole->len; i++) {
        const FlMetric expected = g_array_index(whole, FlMetric, i);
        const FlMetric actual = metric_named(part, expected.name);
        CHECK_EQUAL(actual.value, expected.value);
        CHECK(isnan(expected.low) || (actual.low == expected.low && actual.high == expected.high));
    }
    g_autoptr(GArray) metrics = fl_verdict_metrics(&mixed->verdict, 5, 7);
    CHECK(metrics->len == whole->len && isnan(VALUE("false_alarm_rate")));
}

TEST(hardware_follows_the_published_neuron)
{
    g_autoptr(Bench) bench = bench_new("");
    const FlCost neuron = {.units = 1, .multiply_adds = 80, .neurons = 1, .layers = 1};
    /* 19 cycles of 2 ns at 0.00275 mW. */
    CHECK_NEAR(fl_hardware_energy_pj(&bench->protocol.hardware, &neuron), 19 * 2 * 0.00275, 1e-12);
    const FlCost four = {.units = 4, .multiply_adds = 7600, .neurons = 156, .layers = 2};
    CHECK_EQUAL(fl_hardware_gates(&bench->protocol.hardware, &four), 1560000);
    CHECK_EQUAL(fl_hardware_compute_cycles(&bench->protocol.hardware, &four), 6);
    g_autoptr(Bench) narrow = bench_new("hardware = { mac_width = 64; };");
    CHECK_EQUAL(fl_hardware_compute_cycles(&narrow->protocol.hardware, &four), 30 + 6);
}
