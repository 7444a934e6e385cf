#include "cli/command.h"

#include <string.h>

#include "core/error.h"

typedef struct {
    unsigned sets; /* FlFlags */
    GOptionEntry entry;
} Flag;

/* Values are taken as file names, which GLib leaves as they are in any locale. The long names of
 * the flags are added to `known`, if that is given. */
static GOptionContext *
new_parser(const FlCommand *command, FlArguments *into, GPtrArray *known)
{
    const Flag flags[] = {
        {FL_FLAGS_STUDY | FL_FLAGS_FILES,
         {"out", 'o', 0, G_OPTION_ARG_FILENAME, &into->out,
          "the results folder (default: under results/)", "DIR"}},
        {FL_FLAGS_STUDY,
         {"set", 's', 0, G_OPTION_ARG_FILENAME_ARRAY, &into->overrides,
          "change a dotted key of the scenario; repeatable", "KEY=VALUE"}},
        {FL_FLAGS_FILES,
         {"set", 's', 0, G_OPTION_ARG_FILENAME_ARRAY, &into->overrides,
          "say how to read the files (faultlab help drives, or metrics); repeatable", "KEY=VALUE"}},
        {FL_FLAGS_STUDY,
         {"seed", 0, 0, G_OPTION_ARG_FILENAME, &into->seed, "the same as --set seed=N", "N"}},
        {FL_FLAGS_STUDY | FL_FLAGS_FILES,
         {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &into->jobs,
          "threads; results do not depend on it (default: all cores)", "N"}},
        {FL_FLAGS_STUDY,
         {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &into->dry_run,
          "check the scenario, say what would run, and stop", NULL}},
        {FL_FLAGS_DATA,
         {"export", 0, 0, G_OPTION_ARG_NONE, &into->export,
          "also write series.csv, faults.csv and, for a fleet, backblaze.csv", NULL}},
        {FL_FLAGS_DATA,
         {"packets", 0, 0, G_OPTION_ARG_NONE, &into->packets,
          "also write packets.csv, for the healthy run", NULL}},
        {FL_FLAGS_INSPECT,
         {"labels", 0, 0, G_OPTION_ARG_FILENAME, &into->labels, "a table of failure tickets",
          "FILE"}},
        {FL_FLAGS_INSPECT,
         {"export", 0, 0, G_OPTION_ARG_NONE, &into->export,
          "write the cleaned data as series.csv and faults.csv", NULL}},
        {FL_FLAGS_SCORE,
         {"top", 0, 0, G_OPTION_ARG_FILENAME, &into->top,
          "how many of the riskiest drives or hosts to print", "N"}},
        {FL_FLAGS_SCORE,
         {"json", 0, 0, G_OPTION_ARG_NONE, &into->json, "also write the scores as JSON", NULL}},
        {FL_FLAGS_SCORE,
         {"prometheus", 0, 0, G_OPTION_ARG_NONE, &into->prometheus,
          "also write the scores in Prometheus's text format", NULL}},
        {FL_FLAGS_QUIET,
         {"quiet", 'q', 0, G_OPTION_ARG_NONE, &into->quiet, "print only notes and errors", NULL}},
    };
    GOptionEntry entries[G_N_ELEMENTS(flags) + 2] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &into->operands, NULL, NULL}};
    size_t count = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (!(command->flags & flags[i].sets))
            continue;
        entries[count++] = flags[i].entry;
        if (known)
            g_ptr_array_add(known, g_strconcat("--", flags[i].entry.long_name, NULL));
    }
    g_autofree char *program = g_strconcat("faultlab ", command->name, NULL);
    g_set_prgname(program);
    GOptionContext *parser = g_option_context_new(command->operands);
    g_option_context_set_summary(parser, command->summary);
    g_option_context_add_main_entries(parser, entries, NULL);
    return parser;
}

char *
fl_command_help(const FlCommand *command)
{
    FlArguments unused = {0};
    g_autoptr(GOptionContext) parser = new_parser(command, &unused, NULL);
    return g_option_context_get_help(parser, TRUE, NULL);
}

/* A copy of `words` that spells make's -j2 as GLib needs it. */
static GStrv
spell_out_jobs(char **words)
{
    GStrv copy = g_strdupv(words);
    for (size_t i = 0; words[i]; i++) {
        if (g_str_has_prefix(words[i], "-j") && g_ascii_isdigit(words[i][2])) {
            g_free(copy[i]);
            copy[i] = g_strconcat("--jobs=", words[i] + 2, NULL);
        }
    }
    return copy;
}

static gboolean
check_operands(const FlCommand *command, char **given, GError **error)
{
    g_auto(GStrv) wanted = g_strsplit(command->operands, " ", -1);
    const guint count = g_strv_length(given);
    const guint n_wanted = g_strv_length(wanted);
    if (count > n_wanted && !g_str_has_suffix(command->operands, "..."))
        return fl_fail(error, FL_ERROR_INPUT, "\"%s\" is one word too many; usage: faultlab %s %s",
                       given[n_wanted], command->name, command->operands);
    if (count < n_wanted && *wanted[count] != '[')
        return fl_fail(error, FL_ERROR_INPUT, "%.*s is missing; usage: faultlab %s %s",
                       (int)strcspn(wanted[count], "."), wanted[count], command->name,
                       command->operands);
    return TRUE;
}

gboolean
fl_arguments_parse(FlArguments *arguments, const FlCommand *command, char **words, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) parser = new_parser(command, arguments, known);
    g_ptr_array_add(known, g_strdup("--help"));
    g_ptr_array_add(known, NULL);
    g_auto(GStrv) rest = spell_out_jobs(words);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(parser, &rest, &problem)) {
        const char *flag = strchr(problem->message, '-');
        if (problem->code != G_OPTION_ERROR_UNKNOWN_OPTION || !flag)
            return fl_fail(error, FL_ERROR_INPUT, "%s", problem->message);
        g_autofree char *suggestion = fl_suggest(flag, (const char *const *)known->pdata);
        return fl_fail(error, FL_ERROR_INPUT, "%s has no option %s; %s", command->name, flag,
                       suggestion);
    }
    if (!arguments->operands)
        arguments->operands = g_new0(char *, 1);
    return check_operands(command, arguments->operands, error);
}

gboolean
fl_arguments_read_count(const char *flag, const char *text, size_t most, size_t *count,
                        GError **error)
{
    guint64 number = *count;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, most, &number, NULL))
        return fl_fail(error, FL_ERROR_INPUT, "%s %s: give a whole number from 1 to %zu", flag,
                       text, most);
    *count = number;
    return TRUE;
}

void
fl_arguments_clear(FlArguments *arguments)
{
    g_free(arguments->out);
    g_free(arguments->seed);
    g_free(arguments->jobs);
    g_free(arguments->labels);
    g_free(arguments->top);
    g_strfreev(arguments->overrides);
    g_strfreev(arguments->operands);
}
