#define _GNU_SOURCE /* NOLINT: the C library names it */

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <locale.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "core/error.h"

enum {
    EXIT_BAD_INPUT = 2
};

const FlCommand *const fl_commands[] = {
    &fl_run_command,  &fl_simulate_command, &fl_inspect_command, &fl_score_command,
    &fl_plot_command, &fl_list_command,     &fl_help_command,    NULL};

#if defined(HAVE_OPENBLAS_SET_NUM_THREADS) && defined(__GLIBC__) && defined(__linux__)
/* As it is loaded, OpenBLAS starts a thread for each further core that the process may use. They
 * spin for a while and never get work. So the libraries are loaded on one core. */
static cpu_set_t allowed_cores;

static void
narrow_to_one_core(void)
{
    const int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof allowed_cores, &allowed_cores) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

/* This runs before the libraries' constructors, and the program's own constructors after them. */
__attribute__((used, section(".preinit_array"))) static void (*const before_libraries)(void) =
    narrow_to_one_core;

__attribute__((constructor)) static void
restore_cores(void)
{
    if (CPU_COUNT(&allowed_cores) > 0)
        sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
}
#endif

static gboolean
dispatch(char **words, GError **error)
{
    if (!words[0])
        return fl_fail(error, FL_ERROR_INPUT,
                       "name a command, as in `faultlab run noc-quickstart`; "
                       "`faultlab --help` lists them");
    if (g_strv_contains((const char *const *)words, "--version")) {
        puts(PACKAGE_STRING);
        return TRUE;
    }
    if (g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h")) {
        fl_print_usage();
        return TRUE;
    }
    const char *names[G_N_ELEMENTS(fl_commands)] = {0};
    for (size_t i = 0; fl_commands[i]; i++) {
        names[i] = fl_commands[i]->name;
        if (g_str_equal(words[0], names[i])) {
            g_auto(FlArguments) arguments = {0};
            return fl_arguments_parse(&arguments, fl_commands[i], words, error) &&
                   fl_commands[i]->run(&arguments, error);
        }
    }
    g_autofree char *suggestion = fl_suggest(words[0], names);
    return fl_fail(error, FL_ERROR_INPUT, "\"%s\" is no command; %s", words[0], suggestion);
}

int
main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Only the character set is the user's: numbers are spelt the same everywhere. */
    setlocale(LC_CTYPE, "");
    gsl_set_error_handler_off();

    g_autoptr(GError) error = NULL;
    if (dispatch(argv + 1, &error) && (fflush(stdout) != 0 || ferror(stdout)))
        fl_fail(&error, FL_ERROR_FAILED, "cannot write to standard output: %s", g_strerror(errno));
    if (!error)
        return EXIT_SUCCESS;
    fprintf(stderr, "faultlab: %s\n", error->message);
    return g_error_matches(error, FL_ERROR, FL_ERROR_INPUT) ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
