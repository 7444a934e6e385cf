#define _XOPEN_SOURCE 700
#include "tests/harness.h"

#include <CUnit/TestRun.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *name;
    CU_TestFunc function;
} Test;

static GArray *tests;
static GPtrArray *kept;
static char *folder;

void
test_register(const char *file, const char *name, CU_TestFunc function)
{
    if (!tests)
        tests = g_array_new(FALSE, FALSE, sizeof(Test));
    const char *stem = g_strrstr(file, "tests/") + strlen("tests/");
    Test test = {g_strdup_printf("%.*s/%s", (int)strlen(stem) - 2, stem, name), function};
    g_array_append_val(tests, test);
}

void
test_check(gboolean passed, const char *file, int line, const char *format, ...)
{
    if (!passed) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *message = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        printf("  %s:%d: %s\n", file, line, message);
    }
    CU_assertImplementation(passed, line, format, file, "", CU_FALSE);
}

void
test_abandon(const char *file, int line, const char *condition, const GError *error)
{
    printf("  %s:%d: %s %s\n", file, line, condition, error ? error->message : "");
    CU_assertImplementation(CU_FALSE, line, condition, file, "", CU_TRUE);
    abort(); /* CUnit has jumped out of the test */
}

void
test_check_near(double actual, double expected, double tolerance, const char *file, int line,
                const char *what)
{
    test_check(actual == expected || fabs(actual - expected) <= tolerance, file, line,
               "%s is %.12g, not %.12g within %g", what, actual, expected, tolerance);
}

void
test_check_text(const char *text, const char *wanted, gboolean whole, const char *file, int line)
{
    test_check(text && (whole ? strcmp(text, wanted) == 0 : strstr(text, wanted) != NULL), file,
               line, "wanted \"%.2000s\" %s \"%.2000s\"", wanted, whole ? "but got" : "within",
               text ? text : "(null)");
}

void *
test_keep(void *memory)
{
    g_ptr_array_add(kept, memory);
    return memory;
}

const char *
test_path(const char *name)
{
    if (!folder)
        folder = g_dir_make_tmp("faultlab-test-XXXXXX", NULL);
    REQUIRE(folder);
    return test_keep(g_build_filename(folder, name, NULL));
}

const char *
test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    REQUIRE(g_mkdir_with_parents(test_keep(g_path_get_dirname(path)), 0700) == 0);
    REQUIRE(g_file_set_contents(path, text, -1, NULL));
    return path;
}

const char *
test_read(const char *path)
{
    char *text = NULL;
    GError *error = NULL;
    REQUIRE_OK(g_file_get_contents(path, &text, NULL, &error), error);
    return test_keep(text);
}

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
             G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static gboolean
is_wanted(const char *name, char **words)
{
    for (char **word = words; *word; word++)
        if (strstr(name, *word))
            return TRUE;
    return words[0] == NULL;
}

int
main(G_GNUC_UNUSED int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (CU_initialize_registry() != CUE_SUCCESS)
        return EXIT_FAILURE;
    CU_pSuite suite = CU_add_suite("faultlab", NULL, NULL);
    kept = g_ptr_array_new_with_free_func(g_free);
    int passed = 0;
    int failed = 0;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        if (!is_wanted(test->name, argv + 1))
            continue;
        const gint64 began = g_get_monotonic_time();
        CU_run_test(suite, CU_add_test(suite, test->name, test->function));
        /* A test that checked nothing has shown nothing. */
        const gboolean ok = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
        printf("%s %s (%.1f s)\n", ok ? "ok  " : "FAIL", test->name,
               (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
        *(ok ? &passed : &failed) += 1;
        if (folder)
            nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
        g_clear_pointer(&folder, g_free);
        g_ptr_array_set_size(kept, 0);
    }
    CU_cleanup_registry();
    printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
