#include <stdio.h>

#include "cli/command.h"
#include "core/error.h"
#include "study/catalogue.h"

void
fl_print_usage(void)
{
    puts("faultlab simulates failing systems and judges fault detectors on them.\n");
    for (const FlCommand *const *command = fl_commands; *command; command++) {
        g_autofree char *call = g_strjoin(" ", (*command)->name, (*command)->operand, NULL);
        printf("  faultlab %-19s %s\n", call, (*command)->summary);
    }
    puts("\nSCENARIO is a file or a name from `faultlab list`. Try: faultlab run noc-quickstart\n"
         "`faultlab COMMAND --help` gives a command's options, --version the version.");
}

static char *
describe_module(const FlModule *module)
{
    g_autofree char *options =
        module->options ? fl_options_help(module->options) : g_strdup("It has no options.\n");
    return g_strdup_printf("%s: %s\n\n%s", module->name, module->summary, options);
}

static char *
describe_scenario(const char *name, GError **error)
{
    g_autofree char *path = fl_catalogue_find_scenario(name, error);
    g_autofree char *text = NULL;
    if (!path || !g_file_get_contents(path, &text, NULL, error))
        return NULL;
    return g_strdup_printf("# %s\n%s", path, text);
}

static char *
describe(const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (const FlShelf *shelf = fl_catalogue; shelf->title; shelf++) {
        for (const FlModule *const *module = shelf->modules; *module; module++) {
            if (g_ascii_strcasecmp((*module)->name, name) == 0)
                return describe_module(*module);
            g_ptr_array_add(known, g_strdup((*module)->name));
        }
    }
    for (const FlCommand *const *command = fl_commands; *command; command++) {
        if (g_str_equal((*command)->name, name))
            return fl_command_help(*command);
        g_ptr_array_add(known, g_strdup((*command)->name));
    }
    g_auto(GStrv) scenarios = fl_catalogue_scenarios();
    for (char **scenario = scenarios; *scenario; scenario++) {
        if (g_str_equal(*scenario, name))
            return describe_scenario(name, error);
        g_ptr_array_add(known, g_strdup(*scenario));
    }
    g_ptr_array_add(known, NULL);
    g_autofree char *suggestion = fl_suggest(name, (const char *const *)known->pdata);
    fl_fail(error, FL_ERROR_INPUT, "there is no help on \"%s\"; %s", name, suggestion);
    return NULL;
}

static gboolean
help(const FlArguments *arguments, GError **error)
{
    if (!arguments->operands[0]) {
        fl_print_usage();
        return TRUE;
    }
    g_autofree char *text = describe(arguments->operands[0], error);
    if (text)
        fputs(text, stdout);
    return text != NULL;
}

const FlCommand fl_help_command = {"help", "[NAME]",
                                   "the options of a world, a detector or a command", 0, help};
