#include "study/score/suitability.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "detectors/channels.h"

static bool
has_mark(const FlModel *model, const char *mark)
{
    g_autofree char *pattern = g_strdup_printf("-%s(-leaky|-noise)?$", mark);
    return g_regex_match_simple(pattern, model->name, G_REGEX_RAW, 0);
}

static bool
has_type(const FlModel *model, const char *type)
{
    return g_str_equal(fl_options_module(fl_detector_setup(model->detector).options)->name, type);
}

gboolean
fl_suitability_check(const FlModel *model, GError **error)
{
    const FlSchema *schema = model->schema;
    const bool is_host = fl_schema_is_host(schema);
    if (schema->n_sites != 1 || !g_str_equal(schema->time_unit, is_host ? "seconds" : "days"))
        return fl_fail(
            error, FL_ERROR_INPUT,
            "this model watches a network of %zu links, not a drive or a host; score takes "
            "models from a `drives`, `ssd`, `metrics` or `memory` world",
            schema->n_sites);
    if (has_mark(model, "noise"))
        return fl_fail(error, FL_ERROR_INPUT,
                       "this model comes from a noise control, so it says nothing about real "
                       "%s; train again without the control",
                       is_host ? "hosts" : "drives");
    if (has_type(model, "threshold") && fl_detector_needs(model->detector)->enough->len == 0)
        return fl_fail(error, FL_ERROR_INPUT,
                       "this rule found no error count in its training data, so it can score no "
                       "drive; use a model that learns, such as double_round");
    return TRUE;
}

const char *
fl_suitability_caveat(const FlModel *model)
{
    if (has_type(model, "random"))
        return "this model scores by chance, so its ranking means nothing";
    if (has_mark(model, "leaky"))
        return "this model comes from a leaky study, so expect more false alarms and fewer "
               "catches than that study showed; train again with the default split and labels";
    return NULL;
}

/* Leaves out those that `sources`, unless it is NULL, has found. */
static char *
list_needed(const FlModel *model, const size_t *sources)
{
    const char *needed = fl_detector_needs(model->detector)->channels;
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < model->schema->n_channels; i++) {
        if (needed[i] == FL_IN_SET && (!sources || sources[i] == FL_NO_CHANNEL))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   model->schema->channels[i].name);
    }
    return g_string_free(names, FALSE);
}

char *
fl_suitability_needed(const FlModel *model)
{
    return list_needed(model, NULL);
}

static size_t
find_in_any_case(const FlSchema *data, const char *name)
{
    size_t found = fl_channels_find(data, name);
    for (size_t i = 0; found == FL_NO_CHANNEL && i < data->n_channels; i++) {
        if (g_ascii_strcasecmp(data->channels[i].name, name) == 0)
            found = i;
    }
    return found;
}

size_t *
fl_suitability_match(const FlModel *model, const FlSchema *data, GError **error)
{
    g_autofree size_t *sources = g_new(size_t, model->schema->n_channels);
    for (size_t i = 0; i < model->schema->n_channels; i++)
        sources[i] = find_in_any_case(data, model->schema->channels[i].name);
    g_autofree char *lacking = list_needed(model, sources);
    if (!*lacking)
        return g_steal_pointer(&sources);
    const bool is_host = fl_schema_is_host(model->schema);
    fl_fail(error, FL_ERROR_INPUT,
            "the model needs %s that the data lacks: %s; train a model on data like this%s",
            is_host ? "metrics" : "attributes", lacking,
            is_host ? ", or use one of `forecast`, which needs only the memory in use"
                    : " (`faultlab inspect` shows what it has)");
    return NULL;
}

double *
fl_suitability_arrange(const FlSeries *recorded, const size_t *sources, size_t width)
{
    double *values = g_malloc_n(recorded->n_rows, width * sizeof *values);
    for (size_t row = 0; row < recorded->n_rows; row++) {
        const double *from = fl_series_row(recorded, row);
        for (size_t i = 0; i < width; i++)
            values[row * width + i] = sources[i] == FL_NO_CHANNEL ? (double)NAN : from[sources[i]];
    }
    return values;
}
