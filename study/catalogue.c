#include "study/catalogue.h"

#include <string.h>

#include "core/error.h"
#include "detectors/detector.h"
#include "detectors/stage.h"
#include "eval/protocol.h"
#include "learn/learner.h"
#include "study/splits.h"

#define SUFFIX ".cfg"

static const FlOption fleet_evaluation_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_fleet_evaluation_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_split_options},
    {0},
};

static const FlOption host_evaluation_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_host_evaluation_options},
    {.type = FL_OPTION_INCLUDE, .table = fl_host_split_options},
    {0},
};

static const FlModule evaluations[] = {
    [FL_TASK_DETECT] = {"evaluation", "the keys of `evaluation` for a NoC", fl_evaluation_options},
    [FL_TASK_PREDICT] = {"fleet_evaluation", "the keys of `evaluation` for drives",
                         fleet_evaluation_options},
    [FL_TASK_FORECAST] = {"host_evaluation", "the keys of `evaluation` for hosts",
                          host_evaluation_options},
};

const FlShelf fl_catalogue[] = {
    {"Worlds", fl_world_modules},
    {"Detectors", fl_detector_modules},
    {"Stages of a pipeline", fl_stage_modules},
    {"Learners of a pipeline", fl_learner_modules},
    {"Other settings",
     (const FlModule *const[]){&evaluations[FL_TASK_DETECT], &evaluations[FL_TASK_PREDICT],
                               &evaluations[FL_TASK_FORECAST], NULL}},
    {0},
};

static const FlOption *
evaluation(const FlModule *world)
{
    return evaluations[((const FlWorldType *)world)->task].options;
}

static const char *const *
baselines(const FlModule *world)
{
    return ((const FlWorldType *)world)->baselines;
}

static const char *const *
default_detectors(const FlModule *world)
{
    return ((const FlWorldType *)world)->default_detectors;
}

const FlScenarioRules fl_scenario_rules = {fl_world_modules, fl_detector_modules, evaluation,
                                           baselines, default_detectors};

/* A program that is not installed has its scenarios beside it. */
static char *
scenario_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(program ? program : FL_SCENARIO_DIR);
    g_autofree char *beside = g_build_filename(home, "scenarios", NULL);
    return g_strdup(g_file_test(beside, G_FILE_TEST_IS_DIR) ? beside : FL_SCENARIO_DIR);
}

static int
by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv
fl_catalogue_scenarios(void)
{
    g_autofree char *path = scenario_folder();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *file; folder && (file = g_dir_read_name(folder));)
        if (g_str_has_suffix(file, SUFFIX))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(SUFFIX)));
    g_ptr_array_sort(names, by_text);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

char *
fl_catalogue_find_scenario(const char *name, GError **error)
{
    /* A results folder may well have its scenario's name. */
    if (strchr(name, G_DIR_SEPARATOR) ||
        (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR)))
        return g_strdup(name);
    g_auto(GStrv) shipped = fl_catalogue_scenarios();
    if (g_strv_contains((const char *const *)shipped, name)) {
        g_autofree char *folder = scenario_folder();
        return g_strconcat(folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
    }
    g_autofree char *file = g_strconcat(name, SUFFIX, NULL);
    g_autofree char *suggestion = g_file_test(file, G_FILE_TEST_IS_REGULAR)
                                      ? g_strdup_printf("did you mean \"%s\"?", file)
                                      : fl_suggest(name, (const char *const *)shipped);
    fl_fail(error, FL_ERROR_INPUT, "\"%s\" is neither a file nor a shipped scenario; %s", name,
            suggestion);
    return NULL;
}
