#include "tests/program.h"

#include <sys/wait.h>

#include "core/table.h"

Outcome
run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = test_keep(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    char *script = test_keep(g_strdup_printf("P=$0; faultlab() { \"$P\" \"$@\"; }; %s", line));
    char *program = FAULTLAB_PROGRAM;
    char *words[] = {"/bin/sh", "-c", script, program, NULL};
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    GError *error = NULL;
    REQUIRE_OK(g_spawn_sync(test_path(""), words, NULL, 0, NULL, NULL, &out, &err, &status, &error),
               error);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, test_keep(out), test_keep(err)};
}

const char *
require_success(Outcome outcome, const char *file, int line)
{
    test_check(outcome.status == 0, file, line, "status %d: %s%s", outcome.status, outcome.out,
               outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

double
summary_cell(const char *folder, const char *detector, const char *metric, const char *column)
{
    const char *const required[] = {"detector", "metric", column, NULL};
    const char *path = test_path(test_keep(g_build_filename(folder, "summary.csv", NULL)));
    GError *error = NULL;
    g_autoptr(FlTable) table = fl_table_open(path, required, &error);
    REQUIRE_OK(table, error);
    while (fl_table_next(table, &error)) {
        if (strcmp(fl_table_text(table, fl_table_column(table, "detector")), detector) != 0 ||
            strcmp(fl_table_text(table, fl_table_column(table, "metric")), metric) != 0)
            continue;
        double value = NAN;
        REQUIRE_OK(fl_table_real(table, fl_table_column(table, column), &value, &error), error);
        return value;
    }
    test_abandon(__FILE__, __LINE__, metric, error);
}

const char *
result_text(const char *name)
{
    return test_read(test_path(name));
}
