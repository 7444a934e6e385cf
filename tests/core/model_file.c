#include "core/model_file.h"
#include "core/error.h"
#include "tests/harness.h"

static GBytes *
small_file(void)
{
    g_autoptr(FlStore) store = fl_store_new();
    fl_store_put_array(store, "w", FL_STORE_FLOAT, (float[]){1, -2}, 2);
    char *bytes = NULL;
    size_t length = 0;
    REQUIRE(fl_model_file_write(test_path("small"), store, NULL));
    REQUIRE(g_file_get_contents(test_path("small"), &bytes, &length, NULL));
    return g_bytes_new_take(bytes, length);
}

static const char *
complaint(const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    REQUIRE(g_file_set_contents(test_path("bad"), bytes, (gssize)length, NULL));
    REQUIRE(!fl_model_file_read(test_path("bad"), &error));
    CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return test_keep(g_strdup(error->message));
}

TEST(the_bytes_are_as_documented)
{
    const char head[] = "faultlab model\n\0\1\0\0\0\0\0\0\0\x15\0\0\0\0\0\0";
    const char body[] = "w\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\0\xc0\0au\x02\x14";
    g_autoptr(GBytes) file = small_file();
    const char *bytes = g_bytes_get_data(file, NULL);
    REQUIRE(g_bytes_get_size(file) == 64 + 0x15);
    CHECK(memcmp(bytes, head, sizeof head) == 0);
    CHECK(memcmp(bytes + 64, body, 0x15) == 0);
}

TEST(every_truncation_and_every_changed_byte_is_refused)
{
    g_autoptr(GBytes) file = small_file();
    size_t length = 0;
    g_autofree char *bytes = g_bytes_unref_to_data(g_steal_pointer(&file), &length);
    for (size_t i = 0; i < length; i++) {
        CHECK_HOLDS(complaint(bytes, i), i ? "truncated" : "not a faultlab model");
        bytes[i] ^= 2;
        const char *causes[] = {"not a faultlab", "not a faultlab", "newer", "truncated"};
        CHECK_HOLDS(complaint(bytes, length), i < 32 ? causes[i / 8] : "corrupt");
        bytes[i] ^= 2;
    }
}

TEST(reads_check_name_type_and_length)
{
    g_autoptr(FlStore) store = fl_store_new();
    fl_store_put_array(store, "x", FL_STORE_DOUBLE, (double[]){0.1, 2}, 2);
    double values[3];
    CHECK(fl_store_get_array(store, "x", FL_STORE_DOUBLE, values, 2, NULL) && values[0] == 0.1);
    CHECK(!fl_store_get_array(store, "x", FL_STORE_DOUBLE, values, 3, NULL));
    CHECK(!fl_store_get_array(store, "x", FL_STORE_INT64, values, 2, NULL));
    CHECK(!fl_store_get_text(store, "y", NULL));
    CHECK(!fl_store_get_child(store, "x", 0, NULL));
}
