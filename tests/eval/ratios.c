#include "eval/ratios.h"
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
