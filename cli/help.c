#include <stdio.h>

#include "cli/command.h"
#include "core/error.h"
#include "study/catalogue.h"

void
fl_print_usage(void)
{
    puts("faultlab simulates failing systems and judges fault detectors on them.\n");
    for (const FlCommand *const *command = fl_commands; *command; command++) {
        g_autofree char *call = g_strjoin(" ", (*command)->name, (*command)->operands, NULL);
        printf("  faultlab %-19s %s\n", call, (*command)->summary);
    }
    puts("\nSCENARIO is a file or a name from `faultlab list`. Try: faultlab run noc-quickstart\n"
         "`faultlab help scenario` shows how to write one.\n"
         "`faultlab COMMAND --help` gives a command's options, --version the version.");
}

static const char scenario_help[] =
    "A scenario is a libconfig file. Every key but world.type has a default.\n\n"
    "  description = \"a line for faultlab list\";\n"
    "  seed = 1;\n"
    "  world = { type = \"noc\"; width = 4; };       # faultlab help noc\n"
    "  detectors = { ann = { hidden = 19; }; };    # faultlab help ann\n"
    "  evaluation = { deadline = 480; };           # faultlab help evaluation\n"
    "  sweep = ( { key = \"world.traffic.rate\"; values = [0.1, 0.2]; } );\n\n"
    "A detector's name is also its type, unless it sets `type`. A sweep repeats the\n"
    "study, training included, for each value. Paths are relative to the file.\n";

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
    static const char *const topics[] = {"scenario", "seed", "sweep", NULL};
    if (g_strv_contains(topics, name))
        return g_strdup(scenario_help);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(known, g_strdup(topics[0]));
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
