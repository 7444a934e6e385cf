#include "traffic/trace.h"

#include "core/error.h"
#include "tests/harness.h"

TEST(packets_are_sorted_and_ties_keep_their_order)
{
    g_autoptr(GString) text = g_string_new("dst,created,src\n");
    for (int i = 0; i < 300; i++)
        g_string_append_printf(text, "%d,%d,%d\n", 4095 - i, 2 - i % 3, i);
    GError *error = NULL;
    g_autoptr(GArray) packets = fl_trace_read(test_write("t.csv", text->str), 64, 64, &error);
    REQUIRE_OK(packets && packets->len == 300, error);
    for (int i = 0; i < 300; i++) {
        const FlTracePacket packet = g_array_index(packets, FlTracePacket, i);
        const int row = i % 100 * 3 + 2 - i / 100;
        CHECK(packet.created == i / 100 && packet.source == row &&
              packet.destination == 4095 - row);
    }
}

TEST(bad_rows_are_named)
{
    const char *const cases[][2] = {
        {"0,1,11\n5,12,1\n", "t.csv:3: column src: there is no router 12 in the 4x3 mesh; use ids "
                             "from 0 to 11, or set world.width and world.height"},
        {"0,1,-1\n", "t.csv:2: column dst: there is no router -1"},
        {"0,1,65537\n", "there is no router 65537"},
        {"-1,1,2\n", "t.csv:2: column created: cycle -1 is not from 0 to 2^53"},
        {"9007199254740992,1,2\n9007199254740993,1,2\n", "t.csv:3: column created"},
        {"\n,,\n", "t.csv:1: the trace has no packets"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *text = test_keep(g_strconcat("created,src,dst\n", cases[i][0], NULL));
        g_autoptr(GError) error = NULL;
        REQUIRE(!fl_trace_read(test_write("t.csv", text), 4, 3, &error));
        CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}
