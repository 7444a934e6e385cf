#include "detectors/model.h"
#include "core/model_file.h"
#include "tests/detectors/source.h"
#include "tests/harness.h"

static const char *
save_ann(const FlSchema *schema)
{
    g_autoptr(FlOptions) options = source_options("type = \"ann\";");
    g_autoptr(FlDetector) detector = source_detector(options, schema, NULL);
    REQUIRE(fl_model_save(test_path("ann.model"), detector, "ann", HUGE_VAL, NULL));
    return test_path("ann.model");
}

TEST(a_model_carries_its_schema_and_seed)
{
    g_autoptr(FlSchema) schema = source_schema(3, 2);
    fl_schema_add_channel(schema, "température", "heat", FL_NO_SITE);
    g_autoptr(FlModel) model = fl_model_load(save_ann(schema), NULL);
    REQUIRE(model);
    const FlSchema *read = model->schema;
    CHECK(fl_detector_setup(model->detector).seed == UINT64_MAX - 7);
    CHECK(read->time_unit == schema->time_unit && read->period == schema->period);
    REQUIRE(read->n_sites == schema->n_sites && read->n_channels == schema->n_channels);
    for (size_t i = 0; i < read->n_sites; i++) {
        CHECK_TEXT(read->sites[i].name, schema->sites[i].name);
        CHECK_EQUAL(read->sites[i].owner, schema->sites[i].owner);
        CHECK_EQUAL(read->sites[i].slot, schema->sites[i].slot);
    }
    for (size_t i = 0; i < read->n_channels; i++) {
        CHECK_TEXT(read->channels[i].name, schema->channels[i].name);
        CHECK(read->channels[i].quantity == schema->channels[i].quantity);
        CHECK(read->channels[i].site == schema->channels[i].site);
    }
}

TEST(a_model_that_does_not_fit_its_settings_is_refused)
{
    const char *cases[][3] = {
        {"settings", "detector = { type = \"ann\"; hidden = 20; };", "595 values instead of 626"},
        {"settings", "detector = { type = \"oracle\"; };", "oracle"},
        {"threshold", "high", "\"threshold\" is of the wrong type"},
    };
    g_autoptr(FlSchema) schema = source_schema(3, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = save_ann(schema);
        g_autoptr(FlStore) store = fl_model_file_read(path, NULL);
        fl_store_put_text(store, cases[i][0], cases[i][1]);
        g_autoptr(GError) error = NULL;
        REQUIRE(fl_model_file_write(path, store, NULL) && !fl_model_load(path, &error));
        CHECK_HOLDS(error->message, path);
        CHECK_HOLDS(error->message, cases[i][2]);
    }
}
