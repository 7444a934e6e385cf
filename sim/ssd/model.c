#include "sim/ssd/model.h"

const char *const fl_ssd_preset_names[] = {"MA2", "MC1", NULL};

/* Fitted to Alibaba's failure tickets where those say anything; docs/ssd.md tells which. */
static const char *const presets[] = {
    "attributes = [5, 9, 12, 170, 171, 172, 174, 175, 183, 184, 187, 190, 192, 194, 197, 199, 233,"
    "              241, 242];"
    "capacity = 800; endurance = 1250; spare_blocks = 12000; writes = 142; reads = 24;"
    "temperature = 27; power_losses = 2.6;"
    "age = 1300; age_shape = 6; joining = 0.01; leaving = 0.03; missing = 0.015;"
    "afr = 0.00546; infant = 2;"
    "wearout = 0.015; media = 0.177; sudden = 0.358; node_bursts = 0; rack_bursts = 0.45;"
    "abrupt = 0.9; warning = 20; defect_blocks = 1.5; defect_spread = 2.8;"
    "interface = 0.33; uncorrectable = 0.06; program_fails = 0.57;"
    "harmless = 0.01; noisy_cables = 0.12;",

    "attributes = [1, 5, 9, 12, 170, 171, 172, 173, 174, 180, 183, 184, 187, 188, 194, 195, 196,"
    "              197, 198];"
    "capacity = 1920; endurance = 7500; spare_blocks = 12000; writes = 400; reads = 400;"
    "temperature = 30; power_losses = 9;"
    "age = 455; age_shape = 3; joining = 0.065; leaving = 0.03; missing = 0.015;"
    "afr = 0.0535; infant = 2;"
    "wearout = 0.03; media = 0.385; sudden = 0.415; node_bursts = 0.112; rack_bursts = 0.058;"
    "abrupt = 0.9; warning = 20; defect_blocks = 8.4; defect_spread = 2.1;"
    "interface = 0.01; uncorrectable = 0.28; program_fails = 0.33;"
    "harmless = 0.01; noisy_cables = 0.013;",
};

const FlOption fl_ssd_model_options[] = {
    {"name", FL_OPTION_TEXT, .help = "what `model` and the results call it"},
    {"like", FL_OPTION_CHOICE, "MC1", "the preset that gives every value left out here",
     .choices = fl_ssd_preset_names},
    {"attributes", FL_OPTION_INT, NULL, "the SMART ids that it reports", NULL, 1, 255,
     .list = true},
    {"capacity", FL_OPTION_REAL, NULL, "size", "GB", 1, .max = 1e6},
    {"endurance", FL_OPTION_REAL, NULL, "the writes that it is rated for", "TB", 1, .max = 1e7},
    {"spare_blocks", FL_OPTION_INT, NULL, "blocks that can replace bad ones", NULL, 1, .max = 1e7},
    {"writes", FL_OPTION_REAL, NULL, "written to the median drive", "GB/day", 0.001, .max = 1e5},
    {"reads", FL_OPTION_REAL, NULL, "read from the median drive", "GB/day", 0, .max = 1e5},
    {"temperature", FL_OPTION_REAL, NULL, "of the average drive", "degrees Celsius", 15, .max = 70},
    {"power_losses", FL_OPTION_REAL, NULL, "of the median node", "1/year", 0, .max = 365},
    {"age", FL_OPTION_REAL, NULL, "median age on the first day", "days", 0, .max = 3650},
    {"age_shape", FL_OPTION_REAL, NULL, "Weibull shape of the ages; higher is more alike", NULL, 1,
     .max = 100},
    {"joining", FL_OPTION_REAL, NULL, "new drives for each one there on the first day", "1/year", 0,
     .max = 10},
    {"leaving", FL_OPTION_REAL, NULL, "removals of working drives", "1/drive-year", 0, .max = 10},
    {"missing", FL_OPTION_REAL, NULL, "share of days without a record", NULL, 0, .max = 0.25},
    {"afr", FL_OPTION_REAL, NULL, "annual failure rate, 0.05 for 5%", "1/drive-year", 0,
     .max = FL_SSD_MOST_AFR},
    {"infant", FL_OPTION_REAL, NULL, "extra hazard of a new drive, as a multiple of the usual one",
     NULL, 0, .max = 100},
    {"wearout", FL_OPTION_REAL, NULL, "weight of failures by wear", NULL, 0, .max = 100},
    {"media", FL_OPTION_REAL, NULL, "weight of failures by growing errors", NULL, 0, .max = 100},
    {"sudden", FL_OPTION_REAL, NULL, "weight of lone failures without a symptom", NULL, 0,
     .max = 100},
    {"node_bursts", FL_OPTION_REAL, NULL, "weight of failures by a shock to a node", NULL, 0,
     .max = 100},
    {"rack_bursts", FL_OPTION_REAL, NULL, "weight of failures by a shock to a rack", NULL, 0,
     .max = 100},
    {"abrupt", FL_OPTION_REAL, NULL, "share of defects that run their course within about a day",
     NULL, 0, .max = 1},
    {"warning", FL_OPTION_REAL, NULL, "median course of the other defects, and of wear-out", "days",
     0.1, .max = 365},
    {"defect_blocks", FL_OPTION_REAL, NULL, "median size of a defect", "blocks", 0.1, .max = 1e5},
    {"defect_spread", FL_OPTION_REAL, NULL, "standard deviation of the logarithm of that size",
     NULL, 0, .max = 5},
    {"interface", FL_OPTION_REAL, NULL, "share of defects in the interface, not in the flash", NULL,
     0, .max = 1},
    {"uncorrectable", FL_OPTION_REAL, NULL, "share of flash defects that lose data", NULL, 0,
     .max = 1},
    {"program_fails", FL_OPTION_REAL, NULL, "share of flash defects that fail writes", NULL, 0,
     .max = 1},
    {"harmless", FL_OPTION_REAL, NULL,
     "defects that do no harm, in the average drive's life so far", NULL, 0, .max = 10},
    {"noisy_cables", FL_OPTION_REAL, NULL, "share of drives whose cable causes CRC errors", NULL, 0,
     .max = 1},
    {0},
};

static void
read_numbers(FlSsdModel *model, const FlOptions *options)
{
    const struct {
        const char *key;
        double *value;
    } numbers[] = {
        {"capacity", &model->capacity_gb},
        {"endurance", &model->endurance_tb},
        {"writes", &model->traffic.writes_gb},
        {"reads", &model->traffic.reads_gb},
        {"temperature", &model->celsius},
        {"power_losses", &model->power_losses_per_year},
        {"age", &model->age_days},
        {"age_shape", &model->age_shape},
        {"joining", &model->joining_per_year},
        {"leaving", &model->leaving_per_year},
        {"missing", &model->missing},
        {"afr", &model->afr},
        {"infant", &model->infant},
        {"wearout", &model->wearout},
        {"media", &model->media},
        {"sudden", &model->sudden},
        {"node_bursts", &model->node_bursts},
        {"rack_bursts", &model->rack_bursts},
        {"abrupt", &model->abrupt},
        {"warning", &model->warning_days},
        {"defect_blocks", &model->defect_blocks},
        {"defect_spread", &model->defect_spread},
        {"interface", &model->interface},
        {"uncorrectable", &model->uncorrectable},
        {"program_fails", &model->program_fails},
        {"harmless", &model->harmless},
        {"noisy_cables", &model->noisy_cables},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (fl_options_count(options, numbers[i].key))
            *numbers[i].value = fl_options_real(options, numbers[i].key);
    if (fl_options_count(options, "spare_blocks"))
        model->spare_blocks = (double)fl_options_int(options, "spare_blocks");
}

static gboolean
reject_attribute(const FlOptions *options, int64_t id, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < FL_SSD_ATTRIBUTES; i++)
        g_string_append_printf(known, "%s%u", i ? ", " : "", fl_ssd_attribute_ids[i]);
    return fl_options_reject(options, "attributes", error,
                             "attribute %d is not simulated; choose from %s", (int)id, known->str);
}

static gboolean
read_attributes(FlSsdModel *model, const FlOptions *options, GError **error)
{
    const size_t count = fl_options_count(options, "attributes");
    for (size_t i = 0; count > 0 && i < FL_SSD_ATTRIBUTES; i++)
        model->reports[i] = false;
    for (size_t i = 0; i < count; i++) {
        const int64_t id = fl_options_int_at(options, "attributes", i);
        size_t found = 0;
        while (found < FL_SSD_ATTRIBUTES && fl_ssd_attribute_ids[found] != id)
            found++;
        if (found == FL_SSD_ATTRIBUTES)
            return reject_attribute(options, id, error);
        model->reports[found] = true;
    }
    return TRUE;
}

static gboolean
normalise_weights(FlSsdModel *model, const FlOptions *options, GError **error)
{
    double *const weights[] = {&model->wearout, &model->media, &model->sudden, &model->node_bursts,
                               &model->rack_bursts};
    double total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        total += *weights[i];
    if (total == 0)
        return fl_options_reject(options, NULL, error,
                                 "wearout, media, sudden, node_bursts and rack_bursts are all 0; "
                                 "for drives that never fail, set afr = 0 instead");
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        *weights[i] /= total;
    return TRUE;
}

static gboolean
override(FlSsdModel *model, const FlOptions *options, GError **error)
{
    read_numbers(model, options);
    return read_attributes(model, options, error) && normalise_weights(model, options, error);
}

FlSsdModel
fl_ssd_model_preset(size_t preset)
{
    g_assert(preset < G_N_ELEMENTS(presets));
    g_autoptr(FlOptions) options = fl_options_parse(fl_ssd_model_options, presets[preset], NULL);
    FlSsdModel model = {0};
    if (!options || !override(&model, options, NULL))
        g_assert_not_reached();
    return model;
}

gboolean
fl_ssd_model_read(FlSsdModel *model, const FlOptions *options, GError **error)
{
    *model = fl_ssd_model_preset((size_t)fl_options_choice(options, "like"));
    return override(model, options, error);
}
