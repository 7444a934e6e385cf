#include "detectors/needs.h"
#include "tests/harness.h"

static bool
meets(const FlNeeds *needs, const char *set)
{
    double rows[2][4];
    for (size_t i = 0; i < 4; i++) {
        rows[i % 2][i] = set[i] == FL_IN_SET ? 0 : NAN;
        rows[1 - i % 2][i] = NAN;
    }
    return fl_needs_met_by(needs, &(FlSeries){0, 1, 2, 4, 0, (const double *)rows});
}

TEST(a_learner_needs_what_most_drives_had_and_accepts_the_kinds_it_met)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    for (size_t i = 0; i < 100; i++)
        g_ptr_array_add(sets, i < 70 ? "1100" : i < 97 ? "1010" : i < 99 ? "0001" : NULL);
    g_autoptr(FlNeeds) learnt = fl_needs_new(4);
    fl_needs_learn(learnt, sets);
    g_autoptr(FlStore) store = fl_store_new();
    fl_needs_save(learnt, store);
    g_autoptr(FlNeeds) needs = fl_needs_new(4);
    REQUIRE(fl_needs_load(needs, store, NULL));
    CHECK_TEXT(needs->channels, "1100");
    CHECK(meets(needs, "1100") && meets(needs, "1010") && meets(needs, "1011"));
    CHECK(!meets(needs, "1000") && !meets(needs, "0001") && !meets(needs, "0111"));

    g_autoptr(FlNeeds) wider = fl_needs_new(5);
    CHECK(!fl_needs_load(wider, store, NULL));
}

TEST(a_rule_scores_a_drive_with_any_of_its_attributes)
{
    g_autoptr(FlNeeds) needs = fl_needs_new(4);
    CHECK(meets(needs, "0001"));
    fl_needs_add(needs, 0);
    fl_needs_add(needs, 2);
    CHECK_TEXT(needs->channels, "1010");
    CHECK(meets(needs, "0010") && !meets(needs, "0101"));
}
