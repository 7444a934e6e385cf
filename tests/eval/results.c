#include "eval/alarms.h"
#include "eval/classes.h"
#include "eval/curve.h"
#include "tests/eval/fixture.h"

TEST(files_hold_one_row_for_each_score_and_fault)
{
    g_autoptr(Bench) bench = bench_new("");
    bench_add_stretch(bench, 3, true);
    bench_add_stretch(bench, 2, false);
    bench_end_group(bench, 0);
    bench_add_stretch(bench, 2, true);
    bench_add_stretch(bench, -INFINITY, false);
    bench_end_group(bench, 1);
    bench->verdict.threshold = 2.5;
    CHECK_TEXT(bench_file(bench, FL_RESULT_ROC),
               "seed,detector,threshold,false_positive_rate,true_positive_rate,false_alarm_rate\n"
               "1,d,inf,0,0,0\n1,d,2.5,0,0.5,0\n1,d,2,0.5,1,16666.7\n1,d,-inf,1,1,33333.3\n");
    CHECK_TEXT(bench_file(bench, FL_RESULT_PR),
               "seed,detector,threshold,recall,precision\n1,d,2.5,0.5,1\n1,d,2,1,0.666667\n");
    CHECK_TEXT(bench_file(bench, FL_RESULT_DELAY),
               "seed,detector,threshold,false_alarm_rate,recall,delay_mean,delay_median,delay_p95\n"
               "1,d,2.5,0,0.5,17,17,17\n1,d,2,16666.7,1,17,17,17\n");
    CHECK_TEXT(bench_file(bench, FL_RESULT_EVENTS),
               "seed,detector,id,pattern,site,mode,onset,exercised,score,caught,located,alarm_time,"
               "alarm_site,delay,delay_wait,delay_transport,delay_compute\n"
               "1,d,e0,uniform,0>1,dead,0,1,3,1,1,10,0>1,17,10,1,6\n"
               "1,d,e2,tornado,0>1,dead,0,1,2,0,0,,,,,,\n");
}

TEST(the_delay_curve_reaches_the_best_delay_without_false_alarms)
{
    g_autoptr(Bench) bench = bench_new("");
    const double rising[BENCH_ROWS * BENCH_SITES] = {[0] = 3, [BENCH_SITES] = 9};
    bench_add_fault(bench, rising, BENCH_ROWS, (FlTicket){0, 0}, true);
    bench_add_stretch(bench, 1, false);
    bench_end_group(bench, 0);
    bench->verdict.threshold = 5;
    CHECK_HOLDS(bench_file(bench, FL_RESULT_DELAY),
                "1,d,5,0,1,27,27,27\n1,d,1.0000000000000002,0,1,17,17,17\n1,d,1,33333.3,1,17,");
}

TEST(a_thinned_curve_keeps_its_ends_its_area_and_the_operating_point)
{
    g_autoptr(Bench) bench = bench_new("");
    FlRandom random = {4};
    for (size_t i = 0; i < 20000; i++) {
        const double score = draw_normal(&random) + (double)(i % 2);
        bench_add_stretch(bench, fabs(score) < 0.3 ? 0 : score, i % 2);
    }
    bench_end_group(bench, 0);
    bench->verdict.threshold = 0.77;
    g_autoptr(GArray) metrics = fl_verdict_metrics(&bench->verdict, FL_ALL_STRATA, 1);
    g_autoptr(FlRanking) ranking = fl_ranking_of_stretches(bench->split);
    g_autoptr(GArray) curve = fl_curve_trace(ranking, 0.77);
    const FlCurvePoint *points = (const void *)curve->data;
    CHECK(curve->len < 1500);
    CHECK(points[0].recall == 0 && points[0].false_share == 0);
    CHECK(points[curve->len - 1].recall == 1 && points[curve->len - 1].false_share == 1);
    double area = 0, operating_recall = NAN;
    for (guint i = 1; i < curve->len; i++) {
        area += (points[i].false_share - points[i - 1].false_share) *
                (points[i].recall + points[i - 1].recall) / 2;
        if (points[i].threshold == 0.77)
            operating_recall = points[i].recall;
    }
    CHECK_NEAR(area, metric_named(metrics, "auc").value, 5e-5);
    CHECK_EQUAL(operating_recall, metric_named(metrics, "recall").value);
}

TEST(delays_at_any_threshold_equal_a_scan_of_the_scores)
{
    enum {
        FAULTS = 200,
        CELLS = BENCH_ROWS * BENCH_SITES
    };
    g_autoptr(Bench) bench = bench_new("");
    FlRandom random = {6};
    double scores[FAULTS][CELLS];
    for (size_t fault = 0; fault < FAULTS; fault++) {
        for (size_t i = 0; i < CELLS; i++)
            scores[fault][i] = (double)fl_random_below(&random, 30);
        bench_add_fault(bench, scores[fault], BENCH_ROWS, (FlTicket){(FlTime)fault % 10, 0}, true);
    }
    bench_end_group(bench, 0);
    g_autoptr(FlTimings) delays = fl_timings_new(&bench->verdict, FL_FACT_DELAY);
    for (int threshold = 0; threshold < 30; threshold++) {
        double caught = 0, sum = 0;
        for (size_t fault = 0; fault < FAULTS; fault++) {
            size_t first = 0;
            while (first < CELLS && scores[fault][first] < threshold)
                first++;
            if (first == CELLS)
                continue;
            for (size_t i = first + 1; i % BENCH_SITES != 0; i++)
                first = scores[fault][i] > scores[fault][first] ? i : first;
            caught++;
            const size_t wait = 10 * (first / BENCH_SITES + 1) - fault % 10;
            sum += (double)(wait + first % BENCH_SITES + 1 + 6);
        }
        CHECK_EQUAL(fl_timings_at(delays, threshold).count, caught);
        CHECK_NEAR(fl_timings_at(delays, threshold).mean, sum / caught, 1e-9);
    }
}
