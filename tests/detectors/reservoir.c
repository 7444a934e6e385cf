#include "detectors/reservoir.h"
#include "core/random.h"
#include "tests/harness.h"

enum {
    N_OFFERS = 1000,
    CAPACITY = 100,
};

/* Offers priorities 0 to 999 in random order, every `spacing`th as a positive. */
static void
check_sample(size_t spacing, size_t ratio, double share, size_t n_positives, size_t n_negatives)
{
    size_t order[N_OFFERS];
    fl_random_permutation(&(FlRandom){spacing}, order, N_OFFERS);
    FlReservoir *reservoir = fl_reservoir_new(CAPACITY, 1, 1);
    for (size_t i = 0; i < N_OFFERS; i++) {
        const FlLabel label = order[i] % spacing ? FL_NEGATIVE : FL_POSITIVE;
        const float values[] = {(float)order[i], (float)(label == FL_POSITIVE)};
        if (i == N_OFFERS / 2)
            fl_reservoir_thin(reservoir, share);
        if (order[i] <= fl_reservoir_announce(reservoir, label, 1))
            fl_reservoir_offer(reservoir, &(FlOffer){label, order[i], 0, values});
    }
    const FlWindows windows = fl_reservoir_finish(reservoir, ratio);
    REQUIRE(windows.count == n_positives + n_negatives);
    double weights[FL_N_LABELS] = {0};
    for (size_t i = 0; i < windows.count; i++) {
        const bool positive = i >= n_negatives;
        const size_t rank = (positive ? windows.count : n_negatives) - 1 - i;
        CHECK_EQUAL(windows.items[i].inputs[0],
                    positive ? rank * spacing : rank + 1 + rank / (spacing - 1));
        CHECK_EQUAL(windows.items[i].targets[0], positive);
        weights[positive] += windows.items[i].weight;
    }
    const double all_positives = (double)N_OFFERS / (double)spacing;
    CHECK_NEAR(weights[FL_POSITIVE], all_positives, 1e-3);
    CHECK_NEAR(weights[FL_NEGATIVE], N_OFFERS - all_positives, 1e-3);
    g_free(windows.items);
    fl_reservoir_free(reservoir);
}

TEST(keeps_the_lowest_priorities_and_weighs_them_as_all)
{
    check_sample(500, 20, 1, 2, 40);
    check_sample(50, 20, 1, 20, 80);
    check_sample(4, 20, 1, 50, 50);
    check_sample(50, 20, 30 * 0x1p-64, 20, 30);
}
