#include "sim/ssd/fleet.h"

#include <math.h>

#include "core/error.h"

#define MOST_MODELS 64
#define DEFAULT_MODEL "MC1"

const FlOption fl_ssd_options[] = {
    {"model", FL_OPTION_TEXT, "[]",
     "\"MA2\", \"MC1\" or one of `models`; a list mixes them; [] for all of `models`, or else MC1",
     .list = true},
    {"shares", FL_OPTION_REAL, "[]", "the weight of each model in a mixed fleet; [] for equal ones",
     .min = 0, .max = 1e9, .list = true},
    {"drives", FL_OPTION_INT, "20000", "size of the fleet, with those that join later", .min = 1,
     .max = 5e6},
    {"days", FL_OPTION_INT, "365", "length of the study", "days", 1, .max = 3650},
    {"afr", FL_OPTION_REAL, NULL, "annual failure rate in place of every model's own, 0.05 for 5%",
     "1/drive-year", 0, .max = FL_SSD_MOST_AFR},
    {"models", FL_OPTION_GROUP, "[]", "further models of drive", .list = true,
     .table = fl_ssd_model_options},
    {0},
};

/* The models that `model` can name: the presets, then the user's. */
typedef struct {
    size_t count, n_presets;
    const char *names[MOST_MODELS + 3]; /* NULL-terminated */
    FlSsdModel models[MOST_MODELS + 2];
} Catalogue;

/* `catalogue->count` if there is none of that name. */
static size_t
find_model(const Catalogue *catalogue, const char *name)
{
    size_t index = 0;
    while (index < catalogue->count && g_ascii_strcasecmp(catalogue->names[index], name) != 0)
        index++;
    return index;
}

static gboolean
read_catalogue(Catalogue *catalogue, const FlOptions *options, GError **error)
{
    for (size_t i = 0; fl_ssd_preset_names[i]; i++) {
        catalogue->names[i] = fl_ssd_preset_names[i];
        catalogue->models[i] = fl_ssd_model_preset(i);
        catalogue->n_presets = ++catalogue->count;
    }
    const size_t n_own = fl_options_count(options, "models");
    if (n_own > MOST_MODELS)
        return fl_options_reject(options, "models", error,
                                 "%zu models are too many; the most is %d", n_own, MOST_MODELS);
    for (size_t i = 0; i < n_own; i++) {
        const FlOptions *own = fl_options_child_at(options, "models", i);
        const char *name = fl_options_text(own, "name");
        if (!name || !*name)
            return fl_options_reject(own, NULL, error, "a model needs a name; add name = \"...\"");
        if (find_model(catalogue, name) < catalogue->count)
            return fl_options_reject(own, "name", error,
                                     "there already is a model \"%.40s\"; choose another name",
                                     name);
        if (!fl_ssd_model_read(&catalogue->models[catalogue->count], own, error))
            return FALSE;
        catalogue->names[catalogue->count++] = name;
    }
    return TRUE;
}

static gboolean
add_batch(FlSsdFleet *fleet, const Catalogue *catalogue, const char *name, const FlOptions *options,
          GError **error)
{
    const size_t index = find_model(catalogue, name);
    if (index == catalogue->count) {
        g_autofree char *advice = fl_suggest(name, catalogue->names);
        return fl_options_reject(options, "model", error, "unknown model \"%.40s\"; %s", name,
                                 advice);
    }
    for (size_t i = 0; i < fleet->n_batches; i++)
        if (fleet->batches[i].cells[0] == catalogue->names[index])
            return fl_options_reject(options, "model", error,
                                     "\"%.40s\" is listed twice; give it a larger share instead",
                                     name);
    fleet->batches[fleet->n_batches++] =
        (FlSsdBatch){.cells = {catalogue->names[index]}, .model = catalogue->models[index]};
    return TRUE;
}

static gboolean
choose_models(FlSsdFleet *fleet, const FlOptions *options, GError **error)
{
    g_autofree Catalogue *catalogue = g_new0(Catalogue, 1);
    if (!read_catalogue(catalogue, options, error))
        return FALSE;
    fleet->batches = g_new(FlSsdBatch, G_N_ELEMENTS(catalogue->models));
    const size_t n_named = fl_options_count(options, "model");
    for (size_t i = 0; i < n_named; i++)
        if (!add_batch(fleet, catalogue, fl_options_text_at(options, "model", i), options, error))
            return FALSE;
    for (size_t i = catalogue->n_presets; n_named == 0 && i < catalogue->count; i++)
        if (!add_batch(fleet, catalogue, catalogue->names[i], options, error))
            return FALSE;
    return fleet->n_batches > 0 || add_batch(fleet, catalogue, DEFAULT_MODEL, options, error);
}

static double
share_of(const FlOptions *options, size_t batch)
{
    return fl_options_count(options, "shares") ? fl_options_real_at(options, "shares", batch) : 1;
}

static gboolean
deal_drives(FlSsdFleet *fleet, const FlOptions *options, GError **error)
{
    const size_t n_shares = fl_options_count(options, "shares");
    if (n_shares > 0 && n_shares != fleet->n_batches)
        return fl_options_reject(options, "shares", error,
                                 "give one share for each model: %zu, not %zu", fleet->n_batches,
                                 n_shares);
    double total = 0, so_far = 0;
    for (size_t i = 0; i < fleet->n_batches; i++)
        total += share_of(options, i);
    for (size_t i = 0; i < fleet->n_batches; i++) {
        FlSsdBatch *batch = &fleet->batches[i];
        so_far += share_of(options, i);
        batch->first = i > 0 ? batch[-1].end : 0;
        batch->end = total > 0 ? (size_t)round(so_far / total * (double)fleet->n_drives) : 0;
        if (batch->end == batch->first)
            return fl_options_reject(options, n_shares ? "shares" : "drives", error,
                                     "no drive is left for model \"%.40s\"; raise its share or "
                                     "world.drives, or leave it out of world.model",
                                     batch->cells[0]);
    }
    return TRUE;
}

static void
choose_columns(FlSsdFleet *fleet)
{
    for (size_t attribute = 0; attribute < FL_SSD_ATTRIBUTES; attribute++) {
        bool reported = false;
        for (size_t i = 0; i < fleet->n_batches; i++)
            reported |= fleet->batches[i].model.reports[attribute];
        if (reported)
            fleet->columns.attributes[fleet->columns.count++] = attribute;
    }
}

FlSsdFleet *
fl_ssd_fleet_new(const FlOptions *options, uint64_t seed, GError **error)
{
    g_autoptr(FlSsdFleet) fleet = g_new0(FlSsdFleet, 1);
    fleet->n_drives = (size_t)fl_options_int(options, "drives");
    fleet->days = fl_options_int(options, "days");
    if (!choose_models(fleet, options, error) || !deal_drives(fleet, options, error))
        return NULL;
    choose_columns(fleet);
    for (size_t i = 0; i < fleet->n_batches; i++) {
        FlSsdBatch *batch = &fleet->batches[i];
        if (fl_options_count(options, "afr"))
            batch->model.afr = fl_options_real(options, "afr");
        batch->hazards = fl_ssd_hazards(&batch->model, (double)fleet->days);
        batch->seed = fl_seed_derive(seed, batch->cells[0], 0);
    }
    return g_steal_pointer(&fleet);
}

void
fl_ssd_fleet_free(FlSsdFleet *fleet)
{
    g_free(fleet->batches);
    g_free(fleet);
}
