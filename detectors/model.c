#include "detectors/model.h"

#include "core/model_file.h"
#include "detectors/schema_store.h"

static const FlOption settings_table[] = {
    {"detector", FL_OPTION_MODULE, "random", "the model's type and options",
     .modules = fl_detector_modules},
    {0},
};

gboolean
fl_model_save(const char *path, const FlDetector *detector, const char *name, double threshold,
              GError **error)
{
    const FlDetectorSetup setup = fl_detector_setup(detector);
    g_autofree char *options = fl_options_format(setup.options);
    g_autofree char *settings = g_strdup_printf("detector = {\ntype = \"%s\";\n%s};\n",
                                                fl_options_module(setup.options)->name, options);
    g_autoptr(FlStore) fitted = fl_store_new();
    fl_detector_save(detector, fitted);

    g_autoptr(FlStore) store = fl_store_new();
    fl_store_put_text(store, "name", name);
    fl_store_put_text(store, "settings", settings);
    fl_store_put_array(store, "seed", FL_STORE_INT64, &setup.seed, 1);
    fl_store_put_array(store, "threshold", FL_STORE_DOUBLE, &threshold, 1);
    fl_schema_save(setup.schema, store);
    fl_store_put_child(store, "fitted", 0, fitted);
    return fl_model_file_write(path, store, error);
}

static gboolean
restore_detector(FlModel *model, const FlStore *store, GError **error)
{
    uint64_t seed = 0;
    const char *settings = fl_store_get_text(store, "settings", error);
    if (!settings || !fl_store_get_array(store, "seed", FL_STORE_INT64, &seed, 1, error))
        return FALSE;
    model->settings = fl_options_parse(settings_table, settings, error);
    if (!model->settings)
        return FALSE;
    model->detector =
        fl_detector_new(fl_options_child(model->settings, "detector"), model->schema, seed, error);
    if (!model->detector)
        return FALSE;
    g_autoptr(FlStore) fitted = fl_store_get_child(store, "fitted", 0, error);
    return fitted && fl_detector_load(model->detector, fitted, error);
}

static gboolean
restore(FlModel *model, const FlStore *store, GError **error)
{
    model->name = g_strdup(fl_store_get_text(store, "name", error));
    if (!model->name ||
        !fl_store_get_array(store, "threshold", FL_STORE_DOUBLE, &model->threshold, 1, error))
        return FALSE;
    model->schema = fl_schema_load(store, error);
    return model->schema && restore_detector(model, store, error);
}

FlModel *
fl_model_load(const char *path, GError **error)
{
    g_autoptr(FlStore) store = fl_model_file_read(path, error);
    if (!store)
        return NULL;
    g_autoptr(FlModel) model = g_new0(FlModel, 1);
    if (restore(model, store, error))
        return g_steal_pointer(&model);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

void
fl_model_free(FlModel *model)
{
    if (!model)
        return;
    fl_detector_free(model->detector);
    fl_options_free(model->settings);
    fl_schema_free(model->schema);
    g_free(model->name);
    g_free(model);
}
