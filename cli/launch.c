#include "cli/launch.h"

#include <stdio.h>
#include <string.h>

#include "cli/closing.h"
#include "cli/progress.h"
#include "study/catalogue.h"
#include "study/study.h"

static FlScenario *
load_scenario(const char *path, const FlArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; arguments->overrides && arguments->overrides[i]; i++)
        g_ptr_array_add(overrides, g_strdup(arguments->overrides[i]));
    if (arguments->seed)
        g_ptr_array_add(overrides, g_strconcat("seed=", arguments->seed, NULL));
    g_ptr_array_add(overrides, NULL);
    return fl_scenario_load(path, &fl_scenario_rules, (const char *const *)overrides->pdata, error);
}

/* `simulate` has a folder of its own, so that it does not replace the results of `run`. */
static char *
default_folder(const char *scenario_path, bool alone)
{
    g_autofree char *name = g_path_get_basename(scenario_path);
    char *suffix = strrchr(name, '.');
    if (suffix && suffix != name)
        *suffix = '\0';
    return g_strconcat("results/", name, alone ? "-world" : "", NULL);
}

gboolean
fl_launch_study(const FlArguments *arguments, bool alone, GError **error)
{
    g_autofree char *path = fl_catalogue_find_scenario(arguments->operands[0], error);
    g_autoptr(FlScenario) scenario = path ? load_scenario(path, arguments, error) : NULL;
    if (!scenario)
        return FALSE;
    g_autofree char *folder =
        arguments->out ? g_strdup(arguments->out) : default_folder(path, alone);
    FlProgressBar bar = {0};
    g_auto(FlStudy) study = {.scenario = scenario,
                             .scenario_path = path,
                             .folder = folder,
                             .alone = alone,
                             .exports_series = arguments->export,
                             .exports_packets = arguments->packets};
    if (!fl_progress_bar_runner(&bar, arguments, &study.runner, error))
        return FALSE;
    g_autofree char *plan = fl_study_check(&study, error);
    fl_progress_bar_erase(&bar);
    if (!plan)
        return FALSE;
    if (arguments->dry_run) {
        printf("%sThe scenario is sound. Its results would go to %s\n", plan, folder);
        return TRUE;
    }

    g_autoptr(FlSummary) summary = fl_study_run(&study, error);
    fl_progress_bar_erase(&bar);
    if (!summary)
        return FALSE;
    if (!arguments->quiet) {
        fl_print_summary(summary);
        printf("Results are in %s\n", folder);
    }
    fl_print_notes(summary);
    return TRUE;
}
