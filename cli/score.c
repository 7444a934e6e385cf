#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/progress.h"
#include "core/error.h"
#include "study/inputs.h"
#include "study/score/output.h"
#include "study/score/suitability.h"

enum {
    USUAL_TOP = 20,
    MOST_TOP = 100000000,
};

static gboolean
read_threshold(const char *text, double *threshold, GError **error)
{
    char *end = NULL;
    *threshold = g_ascii_strtod(text, &end);
    return (end > text && !*end && !isnan(*threshold)) ||
           fl_fail(error, FL_ERROR_INPUT,
                   "--set threshold=%s: give a number with a decimal point, such as one from the "
                   "study's thresholds.csv",
                   text);
}

/* `threshold` belongs to the model; every other --set says how to read the files. */
static FlOptions *
apply_overrides(const FlArguments *arguments, FlModel *model, GError **error)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (char **setting = arguments->overrides; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        if (g_strv_length(parts) < 2 || g_ascii_strcasecmp(g_strstrip(parts[0]), "threshold") != 0)
            g_ptr_array_add(others, *setting);
        else if (!read_threshold(g_strstrip(parts[1]), &model->threshold, error))
            return NULL;
    }
    g_ptr_array_add(others, NULL);
    const char *const *files = (const char *const *)arguments->operands + 1;
    const char *const *overrides = (const char *const *)others->pdata;
    return fl_schema_is_host(model->schema)
               ? fl_inputs_host_options(files, model->schema->period, overrides, error)
               : fl_inputs_options(files, NULL, overrides, error);
}

static FlModel *
load_model(const char *path, GError **error)
{
    g_autoptr(FlModel) model = fl_model_load(path, error);
    if (!model || fl_suitability_check(model, error))
        return g_steal_pointer(&model);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

static gboolean
score(const FlArguments *arguments, GError **error)
{
    g_autoptr(FlModel) model = load_model(arguments->operands[0], error);
    g_autoptr(FlOptions) inputs = model ? apply_overrides(arguments, model, error) : NULL;
    FlScoreJob job = {.model = model,
                      .inputs = inputs,
                      .folder = arguments->out ? arguments->out : "results/scores",
                      .json = arguments->json,
                      .prometheus = arguments->prometheus,
                      .top = USUAL_TOP};
    FlProgressBar bar = {0};
    if (!inputs || !fl_arguments_read_count("--top", arguments->top, MOST_TOP, &job.top, error) ||
        !fl_progress_bar_runner(&bar, arguments, &job.runner, error))
        return FALSE;
    g_autofree char *notes = NULL;
    g_autofree char *listing = fl_score_run(&job, &notes, error);
    fl_progress_bar_erase(&bar);
    if (!listing)
        return FALSE;
    if (!arguments->quiet)
        printf("%s\nScores are in %s\n", listing, job.folder);
    const char *caveat = fl_suitability_caveat(model);
    if (caveat)
        fprintf(stderr, "Note: %s\n", caveat);
    fputs(notes, stderr);
    return TRUE;
}

const FlCommand fl_score_command = {"score", "MODEL FILE...",
                                    "rank drives, or forecast hosts, with a trained model",
                                    FL_FLAGS_FILES | FL_FLAGS_SCORE | FL_FLAGS_QUIET, score};
