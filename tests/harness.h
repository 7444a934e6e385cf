/* Tests register themselves with CUnit. `tests/run-tests WORD...` runs those whose "file/name"
 * holds one of the words. */
#ifndef FL_TESTS_HARNESS_H
#define FL_TESTS_HARNESS_H

#include <CUnit/CUnit.h>
#include <glib.h>
#include <math.h>
#include <string.h>

void
test_register(const char *file, const char *name, CU_TestFunc function);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* Records a check, and explains it if it failed. */
void
test_check(gboolean passed, const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Fails the running test and leaves it. */
G_GNUC_NORETURN void
test_abandon(const char *file, int line, const char *condition, const GError *error);

void
test_check_near(double actual, double expected, double tolerance, const char *file, int line,
                const char *what);

void
test_check_text(const char *text, const char *wanted, gboolean whole, const char *file, int line);

#define CHECK(condition) test_check(!!(condition), __FILE__, __LINE__, "%s", #condition)
#define CHECK_THAT(condition, ...) test_check(!!(condition), __FILE__, __LINE__, __VA_ARGS__)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__, #actual)
#define CHECK_EQUAL(actual, expected) CHECK_NEAR(actual, expected, 0)
#define CHECK_TEXT(text, wanted) test_check_text(text, wanted, TRUE, __FILE__, __LINE__)
#define CHECK_HOLDS(text, part) test_check_text(text, part, FALSE, __FILE__, __LINE__)
/* These two end the test when they fail. */
#define REQUIRE_OK(condition, error)                                                               \
    ((condition) ? (void)0 : test_abandon(__FILE__, __LINE__, #condition, error))
#define REQUIRE(condition) REQUIRE_OK(condition, NULL)

/* A path within a folder that belongs to the running test. The harness owns path and folder. */
const char *
test_path(const char *name);

/* Writes `text` to test_path(name), making folders as needed, and returns that path. */
const char *
test_write(const char *name, const char *text);

/* The text of a file that must exist. The harness owns it. */
const char *
test_read(const char *path);

/* Frees `memory` with g_free when the test ends, and returns it. */
void *
test_keep(void *memory);

#endif
