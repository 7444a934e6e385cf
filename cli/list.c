#include <stdio.h>

#include "cli/command.h"
#include "study/catalogue.h"

#define ENTRY "  %-20s %s\n"

static gboolean
list(G_GNUC_UNUSED const FlArguments *arguments, GError **error)
{
    for (const FlShelf *shelf = fl_catalogue; shelf->title; shelf++) {
        printf("%s\n", shelf->title);
        for (const FlModule *const *module = shelf->modules; *module; module++)
            printf(ENTRY, (*module)->name, (*module)->summary);
    }
    puts("Scenarios");
    g_auto(GStrv) names = fl_catalogue_scenarios();
    for (char **name = names; *name; name++) {
        g_autofree char *path = fl_catalogue_find_scenario(*name, error);
        g_autofree char *description = path ? fl_scenario_read_description(path, error) : NULL;
        if (!description)
            return FALSE;
        printf(ENTRY, *name, description);
    }
    puts("\n`faultlab help NAME` describes any of them.");
    return TRUE;
}

const FlCommand fl_list_command = {"list", "", "name the worlds, detectors and scenarios", 0, list};
