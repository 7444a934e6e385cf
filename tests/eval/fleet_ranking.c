#include "eval/alarms.h"
#include "tests/eval/fleet_fixture.h"

#define VALUE(name) metric_named(metrics, name).value

static void
fill(double *scores, size_t n_days, double missed, FlRandom *random)
{
    for (size_t day = 0; day < n_days; day++)
        scores[day] = fl_random_uniform(random) < missed ? (double)NAN : fl_random_uniform(random);
}

static double
highest_of(const double *scores, size_t count)
{
    double highest = -HUGE_VAL;
    for (size_t i = 0; i < count; i++)
        highest = fmax(highest, scores[i]);
    return highest;
}

/* Against whole stretches of 30 days, these failures would get about 0.2. */
TEST(random_scores_get_an_auc_of_a_half_however_few_rows_a_failure_has)
{
    const char *const settings[] = {"", "labels = \"whole_history\";"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(Bench) fleet = fleet_new(settings[i]);
        FlRandom random = {1};
        double scores[60];
        for (size_t drive = 0; drive < 6000; drive++) {
            const bool fails = drive % 2;
            const size_t n_days = fails && drive % 8 != 1 ? 1 + fl_random_below(&random, 12) : 60;
            fill(scores, n_days, fails ? 0.3 : 0.02, &random);
            fleet_add(fleet, (Drive){scores, n_days, fails ? "infant" : NULL});
        }
        g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
        CHECK_NEAR(VALUE("auc"), 0.5, 0.015);
        CHECK_NEAR(VALUE("sample_auc"), 0.5, 0.01);
    }
}

TEST(the_auc_equals_a_count_over_every_stretch)
{
    enum {
        DRIVES = 40,
        LONGEST = 12,
        HORIZON = 5
    };
    g_autoptr(Bench) fleet = fleet_new("horizon = \"5d\";");
    FlRandom random = {2};
    double scores[DRIVES][LONGEST];
    size_t days[DRIVES];
    for (size_t i = 0; i < DRIVES; i++) {
        days[i] = 1 + fl_random_below(&random, LONGEST);
        for (size_t day = 0; day < days[i]; day++)
            scores[i][day] = (double)(fl_random_below(&random, 9) + i % 2);
        fleet_add(fleet, (Drive){scores[i], days[i], i % 2 ? "wear" : NULL});
    }
    double sum = 0;
    for (size_t failed = 1; failed < DRIVES; failed += 2) {
        const size_t own = MIN(days[failed], HORIZON);
        const double score = highest_of(scores[failed] + days[failed] - own, own);
        for (size_t model = 1; model < DRIVES; model += 2) {
            const size_t length = MIN(days[model], HORIZON);
            double won = 0, stretches = 0;
            for (size_t healthy = 0; healthy < DRIVES; healthy += 2) {
                for (size_t first = 0; first + length <= days[healthy]; first++) {
                    const double other = highest_of(scores[healthy] + first, length);
                    won += (score > other) + 0.5 * (score == other);
                    stretches++;
                }
            }
            sum += won / stretches;
        }
    }
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    CHECK_NEAR(VALUE("auc"), sum / (DRIVES * DRIVES / 4.0), 1e-6);
}

TEST(a_failure_is_shortened_to_the_longest_healthy_stretch)
{
    g_autoptr(Bench) fleet = fleet_new("");
    fleet_add(fleet, (Drive){DAYS(9, 1, 1), "wear"});
    fleet_add(fleet, (Drive){DAYS(1, 1)});
    g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
    CHECK(VALUE("auc") == 0.5 && VALUE("recall") == 1);
}

TEST(thinning_leaves_rare_false_alarms_exact_and_common_ones_close)
{
    g_autoptr(Bench) fleet = fleet_new("");
    FlRandom random = {3};
    const double thresholds[] = {0.9999, 0.5};
    double alarms[2][2] = {{0}}; /* by threshold, then healthy and failed */
    double scores[300];
    for (size_t drive = 0; drive < 1600; drive++) {
        const bool fails = drive % 16 == 0;
        const size_t n_days = fails ? 30 : 300;
        fill(scores, n_days, 0, &random);
        for (size_t day = 0; day < n_days; day++) {
            scores[day] += fails ? 0.01 : 0;
            for (size_t i = 0; i < 2; i++)
                alarms[i][fails] += scores[day] >= thresholds[i];
        }
        fleet_add(fleet, (Drive){scores, n_days, fails ? "wear" : NULL});
    }
    CHECK(fleet->split->healthy_rows->len <= 100000 && fleet->split->high_rows->len <= 50000);
    for (size_t i = 0; i < 2; i++) {
        fleet->verdict.threshold = thresholds[i];
        g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, 0, 1);
        const double precision = alarms[i][1] / (alarms[i][0] + alarms[i][1]);
        CHECK_NEAR(VALUE("sample_precision"), precision, precision * (i ? 0.02 : 1e-9));
        CHECK_NEAR(VALUE("stretch_false_positive_rate"), 1 - pow(thresholds[i], 30), 0.002);
    }
}

TEST(leads_and_delays_at_any_threshold_equal_a_scan_of_the_scores)
{
    enum {
        DRIVES = 200,
        N_DAYS = 9,
        HORIZON = 4
    };
    g_autoptr(Bench) fleet = fleet_new("horizon = \"4d\";");
    FlRandom random = {4};
    double scores[DRIVES][N_DAYS];
    for (size_t i = 0; i < DRIVES; i++) {
        fill(scores[i], N_DAYS, 0.2, &random);
        fleet_add(fleet, (Drive){scores[i], N_DAYS, "wear", (FlTime)i % (N_DAYS + 1)});
    }
    g_autoptr(FlTimings) delays = fl_timings_new(&fleet->verdict, FL_FACT_DELAY);
    g_autoptr(FlTimings) leads = fl_timings_new(&fleet->verdict, FL_FACT_LEAD);
    for (int tenths = 1; tenths < 10; tenths += 2) {
        const double threshold = fleet->verdict.threshold = tenths / 10.0;
        double caught = 0, lead = 0, delayed = 0, delay = 0;
        for (int i = 0; i < DRIVES; i++) {
            const int onset = i % (N_DAYS + 1);
            int alarm = 0, noticed = 0;
            for (int day = N_DAYS; day > 0; day--) {
                alarm = scores[i][day - 1] >= threshold && day > N_DAYS - HORIZON ? day : alarm;
                noticed = scores[i][day - 1] >= threshold && day >= onset ? day : noticed;
            }
            caught += alarm > 0;
            lead += alarm ? N_DAYS - alarm : 0;
            delayed += alarm && onset && noticed;
            delay += alarm && onset && noticed ? noticed - onset : 0;
        }
        g_autoptr(GArray) metrics = fl_verdict_metrics(&fleet->verdict, FL_ALL_STRATA, 1);
        CHECK_NEAR(VALUE("lead_mean"), lead / caught, 1e-9);
        CHECK_NEAR(VALUE("delay_mean"), delay / delayed, 1e-9);
        CHECK_NEAR(fl_timings_at(leads, threshold).mean, lead / caught, 1e-9);
        CHECK_NEAR(fl_timings_at(delays, threshold).mean, delay / delayed, 1e-9);
    }
}
