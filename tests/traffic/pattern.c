#include "traffic/pattern.h"

#include <stdlib.h>

#include "tests/harness.h"

TEST(patterns_on_8x8_are_those_of_booksim)
{
    const struct {
        FlPattern pattern;
        size_t from_13, self_senders;
        double mean_links;
    } cases[] = {
        {FL_PATTERN_TRANSPOSE, 41, 8, 5.25}, {FL_PATTERN_TORNADO, 32, 0, 7.5},
        {FL_PATTERN_NEIGHBOR, 22, 0, 3.5},   {FL_PATTERN_BITCOMP, 50, 0, 8},
        {FL_PATTERN_BITREV, 44, 8, 5.25},    {FL_PATTERN_SHUFFLE, 26, 2, 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        size_t self_senders = 0;
        int links = 0;
        for (int from = 0; from < 64; from++) {
            const int to = (int)fl_pattern_destination(cases[i].pattern, 8, 8, (size_t)from);
            self_senders += to == from;
            links += abs(to % 8 - from % 8) + abs(to / 8 - from / 8);
        }
        CHECK_EQUAL(fl_pattern_destination(cases[i].pattern, 8, 8, 13), cases[i].from_13);
        CHECK_EQUAL(self_senders, cases[i].self_senders);
        CHECK_EQUAL(links / 64.0, cases[i].mean_links);
    }
}

TEST(tornado_goes_just_under_half_way_round_each_dimension)
{
    CHECK_EQUAL(fl_pattern_destination(FL_PATTERN_TORNADO, 9, 4, 0), 4 + 9 * 1);
    CHECK_EQUAL(fl_pattern_destination(FL_PATTERN_TORNADO, 2, 3, 5), 1);
}

TEST(a_pattern_permutes_every_mesh_that_it_accepts)
{
    for (FlPattern pattern = FL_PATTERN_TRANSPOSE; pattern < FL_PATTERN_TRACE; pattern++) {
        for (size_t size = 0; size < (size_t)16 * 16; size++) {
            const size_t width = 2 + size % 16;
            const size_t height = 2 + size / 16;
            if (fl_pattern_unmet_need(pattern, width, height))
                continue;
            gboolean reached[17 * 17] = {0};
            size_t n_reached = 0;
            for (size_t from = 0; from < width * height; from++) {
                const size_t to = fl_pattern_destination(pattern, width, height, from);
                REQUIRE(to < width * height);
                n_reached += !reached[to];
                reached[to] = TRUE;
            }
            CHECK_EQUAL(n_reached, width * height);
        }
    }
}
