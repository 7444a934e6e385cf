#include "core/parallel.h"
#include "core/error.h"
#include "tests/harness.h"

typedef struct {
    size_t first_failure;
    GString *order;
} Job;

static void *
spell(void *data, size_t index, GError **error)
{
    const Job *job = data;
    g_usleep(index * 7919 % 500);
    if (index >= job->first_failure)
        fl_fail(error, FL_ERROR_FAILED, "item %zu", index);
    return g_strdup_printf("%c", (char)('a' + index));
}

static gboolean
append(void *data, G_GNUC_UNUSED size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    g_string_append(((Job *)data)->order, result);
    return TRUE;
}

TEST(collects_in_order_and_stops_at_the_lowest_failure)
{
    for (size_t jobs = 1; jobs <= 5; jobs++) {
        g_autoptr(GString) order = g_string_new(NULL);
        g_autoptr(GError) error = NULL;
        const FlRunner runner = {.jobs = jobs};
        Job job = {26, order};
        const FlBatch batch = {"spelling", 26, spell, append, g_free, &job};
        CHECK(fl_runner_run(&runner, &batch, &error));
        CHECK_TEXT(order->str, "abcdefghijklmnopqrstuvwxyz");

        job.first_failure = 9;
        g_string_truncate(order, 0);
        REQUIRE(!fl_runner_run(&runner, &batch, &error));
        CHECK_TEXT(order->str, "abcdefghi");
        CHECK_TEXT(error->message, "item 9");
    }
}
