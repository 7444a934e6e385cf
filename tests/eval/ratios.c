#include "eval/ratios.h"
#include "core/smart.h"
#include "tests/harness.h"

static GArray *
samples_of(const double *amounts, size_t count)
{
    GArray *ratios = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(ratios, &(FlRatio){"x", amounts[i], 1, HUGE_VAL, false}, 1);
    return ratios;
}

TEST(equal_counts_give_the_textbook_t_interval_within_strata)
{
    g_autoptr(GArray) low = samples_of((const double[]){9, 10, 11}, 3);
    g_autoptr(GArray) high = samples_of((const double[]){109, 110, 111}, 3);
    g_autoptr(GArray) one = fl_ratios_summarise(&low, 1);
    const FlMetric alone = g_array_index(one, FlMetric, 0);
    CHECK_EQUAL(alone.value, 10);
    CHECK_NEAR(alone.high, 10 + 4.302653 / sqrt(3), 1e-5);

    g_autoptr(GArray) both = fl_ratios_summarise((GArray *[]){low, high}, 2);
    const FlMetric mixed = g_array_index(both, FlMetric, 0);
    CHECK_EQUAL(mixed.n, 6);
    CHECK_NEAR(mixed.low, 60 - 2.776445 / sqrt(6), 1e-5);
}

/* The world's figures for 100 drives of a year each, of which `failures` fail without errors. */
static GArray *
fleet_figures(size_t failures)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    for (size_t i = 0; i < 100; i++)
        fl_smart_add_statistics(ratios, i < failures, 365, 1, 0);
    return fl_ratios_summarise(&ratios, 1);
}

/* Exact limits: Poisson's are 3.69 for no event, and 0.62 and 8.77 for three; the binomial's lower
 * one for three of three is 0.29. Wilson's are near them. */
TEST(few_failures_leave_a_fleets_rates_uncertain)
{
    enum {
        AFR = 2,
        SILENT_SHARE
    };
    g_autoptr(GArray) none = fleet_figures(0);
    CHECK_EQUAL(g_array_index(none, FlMetric, AFR).low, 0);
    CHECK_NEAR(g_array_index(none, FlMetric, AFR).high, 0.0369, 0.012);
    CHECK(isnan(g_array_index(none, FlMetric, SILENT_SHARE).high));

    g_autoptr(GArray) three = fleet_figures(3);
    CHECK_NEAR(g_array_index(three, FlMetric, AFR).low, 0.0062, 0.002);
    CHECK_NEAR(g_array_index(three, FlMetric, AFR).high, 0.0877, 0.01);
    CHECK_NEAR(g_array_index(three, FlMetric, SILENT_SHARE).low, 0.29, 0.03);
    CHECK_EQUAL(g_array_index(three, FlMetric, SILENT_SHARE).high, 1);
}
