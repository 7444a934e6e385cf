/* Packing, decoding and counters. */
#include "core/random.h"
#include "sim/recorded/counter.h"
#include "sim/recorded/packing.h"
#include "tests/sim/recorded_fixture.h"

static double
any_value(FlRandom *random, double previous)
{
    static const double edges[] = {0,      -0.0,       (double)NAN, (double)INFINITY,
                                   0x1p53, 0x1p53 - 1, -0x1p53,     1 - 0x1p53,
                                   0x1p63, -1e300,     5e-324};
    switch (fl_random_below(random, 5)) {
    case 0:
        return edges[fl_random_below(random, G_N_ELEMENTS(edges))];
    case 1:
        return 2000 * fl_random_uniform(random) - 1000;
    case 2:
        return floor(previous) + (double)fl_random_below(random, 100000) - 50000;
    default:
        return previous;
    }
}

TEST(packing_gives_back_every_bit)
{
    enum {
        ROWS = 200,
        MOST_WIDTH = 130
    };
    FlRandom random = {1};
    for (size_t width = 1; width <= MOST_WIDTH; width++) {
        double rows[ROWS][MOST_WIDTH];
        int64_t integers[ROWS] = {INT64_MIN, INT64_MAX};
        double state[MOST_WIDTH];
        FlPacked packed = {0};
        fl_fill_missing(state, width);
        for (size_t row = 0; row < ROWS; row++) {
            for (size_t i = 0; i < width; i++)
                rows[row][i] = any_value(&random, state[i]);
            if (row > 1)
                integers[row] = (int64_t)(fl_random_next(&random) >> row % 64);
            fl_pack_integer(&packed, integers[row]);
            fl_pack_row(&packed, state, rows[row], width);
        }
        packed.bytes = g_realloc(packed.bytes, packed.size + FL_PACKED_SLACK_BYTES);
        const uint8_t *cursor = test_keep(packed.bytes);
        fl_fill_missing(state, width);
        for (size_t row = 0; row < ROWS; row++) {
            REQUIRE(fl_unpack_integer(&cursor) == integers[row]);
            fl_unpack_row(&cursor, state, width);
            for (size_t i = 0; i < width; i++)
                REQUIRE(isnan(rows[row][i]) ? isnan(state[i])
                                            : state[i] == rows[row][i] &&
                                                  !signbit(state[i]) == !signbit(rows[row][i]));
        }
        CHECK(cursor == packed.bytes + packed.size);
    }
}

typedef struct {
    const char *model, *channel, *read, *cleaned;
    const char *report; /* a part of it; NULL if it is empty */
} Case;

static void
check_cases(const Case *cases, size_t count)
{
    for (const Case *item = cases; item < cases + count; item++) {
        g_autoptr(GString) data = g_string_new(TEST_DRIVE_COLUMNS "smart_3_raw,");
        g_string_append_printf(data, "%s\n", item->channel);
        g_auto(GStrv) values = g_strsplit(item->read, " ", -1);
        for (size_t i = 0; values[i]; i++)
            g_string_append_printf(data, "2020-01-%02zu,A,%s,0,0,%s\n", i + 1, item->model,
                                   g_str_equal(values[i], "-") ? "" : values[i]);
        g_autoptr(FlArchive) archive = test_archive(test_archive_settings(data->str, ""), 1);
        CHECK_TEXT(test_archive_column(archive, 0, item->channel), item->cleaned);
        if (item->report)
            CHECK_HOLDS(test_archive_report(archive), item->report);
        else
            CHECK_TEXT(test_archive_report(archive), "");
    }
}

TEST(packed_raw_values_are_decoded)
{
    static const Case cases[] = {
        {"M", "smart_194_raw", "240518299684 35", "36 35", "1 temperatures"},
        {"M", "smart_190_raw", "240518299684", "36", "1 temperatures"},
        {"M", "smart_188_raw", "4295032833 2", "1 2", "1 command timeouts"},
        {"ST4000DM000", "smart_1_raw", "192564600 13077466488", "0 3", "2 Seagate"},
        {"Seagate st8000NM0055", "smart_7_raw", "192564600", "0", "1 Seagate"},
        {"M", "smart_9_raw", "84490596668896", "21984", "1 hours"},
        {"M", "smart_9_raw", "8.44906E+13 84490596668896", "- 21984", "1 packed values"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(plain_values_and_gauges_are_left_alone)
{
    static const Case cases[] = {
        {"HGST HMS5C4040ALE640", "smart_1_raw", "192564600 7", "192564600 7"},
        {"ST4000DM000", "smart_1_normalized", "117 99", "117 99"},
        {"M", "smart_194_raw", "41 20 -3 36.5", "41 20 -3 36.5"},
        {"M", "smart_197_raw", "0 1 0 8 8 0", "0 1 0 8 8 0"},
        {"M", "smart_180_raw", "6460 6000", "6460 6000"},
        {"M", "smart_5_normalized", "100 50", "100 50"},
        {"M", "smart_5_raw", "3 3 - 3 70000", "3 3 - 3 70000"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(counters_go_on_past_wraps_and_resets)
{
    static const Case cases[] = {
        {"M", "smart_9_raw", "65500 65524 12 36", "65500 65524 65548 65572", "1 wraps"},
        {"M", "smart_9_raw", "65512 0 24", "65512 65512 65536", "1 resets"},
        {"M", "smart_241_raw", "4294967000 704", "4294967000 4294968000", "1 wraps"},
        {"M", "smart_9_raw", "20000 20024 - 5 29", "20000 20024 - 20024 20048", "1 resets"},
        {"M", "smart_9_raw", "9858 9881 8813 8837", "9858 9881 9881 9905", "1 resets"},
        {"M", "smart_187_raw", "0 8 0 0 2", "0 8 8 8 10", "1 resets"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(glitches_of_a_counter_leave_no_trace)
{
    static const Case cases[] = {
        {"M", "smart_9_raw", "20000 0 20048", "20000 20000 20048", "1 passing"},
        {"M", "smart_9_raw", "20000 0 0 20072", "20000 20000 20000 20072", "1 passing"},
        {"M", "smart_9_raw", "900 0 948 0 996", "900 900 948 948 996", "2 passing"},
        {"M", "smart_9_raw", "65530 18 0 66", "65530 65554 65554 65602", "1 passing"},
        {"M", "smart_9_raw", "20000 -1 20048", "20000 - 20048", "1 negative"},
        {"M", "smart_5_raw", "8 65535 8 9", "8 65535 8 9", "1 one-day spikes"},
        {"M", "smart_241_raw", "1.68E+10 16778222614 16801000000",
         "16800000000 16800000000 16801000000", "1 passing"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(a_continued_counter_falls_after_spikes_alone_and_never_looks_ahead)
{
    enum {
        DAYS = 40
    };
    FlRandom random = {2};
    for (size_t round = 0; round < 300; round++) {
        double read[DAYS];
        double count = 65000;
        for (size_t day = 0; day < DAYS; day++) {
            count = fl_random_below(&random, 15) ? fmod(count + 24, 65536) : 0;
            read[day] =
                fl_random_below(&random, 8) ? count : (double)fl_random_below(&random, 2) * 9e4;
        }
        FlTally tally = {0};
        double *whole = test_keep(g_memdup2(read, sizeof read));
        fl_counter_continue(whole, DAYS, 1, &tally);
        size_t n_falls = 0;
        for (size_t day = 1; day < DAYS; day++) {
            n_falls += whole[day] < whole[day - 1];
            g_autofree double *prefix = g_memdup2(read, sizeof read);
            fl_counter_continue(prefix, day, 1, &(FlTally){0});
            REQUIRE(prefix[day - 1] == whole[day - 1]);
        }
        CHECK(n_falls <= tally.counts[FL_TALLY_SPIKE]);
        for (size_t kind = 0; kind < FL_TALLY_KINDS; kind++)
            REQUIRE(tally.counts[kind] < DAYS);
    }
}
