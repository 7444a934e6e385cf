/* The simple rules for drives: error counts, their growth, and the vendor's thresholds. */
#include "core/error.h"
#include "core/smart.h"
#include "detectors/channels.h"
#include "detectors/gaps.h"
#include "detectors/persistence.h"
#include "detectors/registry.h"

typedef enum {
    RULE_LEVEL,
    RULE_GROWTH,
    RULE_VENDOR,
} Rule;

enum {
    HIGHEST_ID = 255,
    NORMALIZED_WHEN_NEW = 100,
    USUAL_THRESHOLD = 10,
};

static const FlOption threshold_options[] = {
    {"rule", FL_OPTION_CHOICE, "level",
     "the sum of raw values, their growth, or normalised values against the vendor's thresholds",
     .choices =
         (const char *const[]){
             [RULE_LEVEL] = "level", [RULE_GROWTH] = "growth", [RULE_VENDOR] = "vendor", NULL}},
    {"attributes", FL_OPTION_INT, NULL,
     "SMART ids; unset, the data's error counts (5, 187, 188, 197, 198) or the vendor rule's",
     .min = 1, .max = HIGHEST_ID, .list = true},
    {"days", FL_OPTION_INT, "7", "the time over which growth is measured", "days", .min = 1,
     .max = 3650},
    {"thresholds", FL_OPTION_REAL, NULL,
     "the vendor's normalised thresholds: one for all, or one for each of `attributes`", .min = 0,
     .max = NORMALIZED_WHEN_NEW - 1, .list = true},
    {.type = FL_OPTION_INCLUDE, .table = fl_persistence_options},
    {0},
};

static const bool counts_errors[HIGHEST_ID + 1] = {
    [5] = true, [187] = true, [188] = true, [197] = true, [198] = true};

/* Reallocations, spin retries, spare blocks, wear and data errors. Drives differ in these. */
static const uint8_t vendor_thresholds[HIGHEST_ID + 1] = {
    [5] = 10,   [10] = 97,  [170] = 10, [173] = 1,  [177] = 1,
    [180] = 10, [184] = 90, [187] = 1,  [232] = 10, [233] = 1};

typedef struct {
    size_t channel;
    double threshold;
} Attribute;

typedef struct {
    Rule rule;
    size_t days; /* 0 unless the rule is growth */
    size_t n_channels;
    FlPersistence persistence;
    size_t count;
    Attribute attributes[HIGHEST_ID];
} Threshold;

typedef struct {
    FlRecentScores *recent;
    size_t oldest;
    double values[]; /* for each attribute its last known value, then a ring of `days` of them */
} Stream;

static char *
channel_name(const Threshold *model, unsigned id)
{
    return fl_smart_channel_name(id,
                                 model->rule == RULE_VENDOR ? FL_SMART_NORMALIZED : FL_SMART_RAW);
}

static void
add_attribute(Threshold *model, unsigned id, size_t channel)
{
    model->attributes[model->count++] =
        (Attribute){channel, vendor_thresholds[id] ? vendor_thresholds[id] : USUAL_THRESHOLD};
}

static void
add_named_error_counts(Threshold *model, const FlSchema *schema)
{
    for (size_t i = 0; i < schema->n_channels && model->count < HIGHEST_ID; i++) {
        if (fl_channel_name_tells_of_errors(schema->channels[i].name))
            add_attribute(model, 0, i);
    }
}

/* The error counts are the baseline of every study, so data without any only leaves it mute. */
static gboolean
add_usual_attributes(Threshold *model, const FlOptions *options, const FlSchema *schema,
                     GError **error)
{
    g_autoptr(GString) sought = g_string_new(NULL);
    for (unsigned id = 1; id <= HIGHEST_ID; id++) {
        if (model->rule == RULE_VENDOR ? !vendor_thresholds[id] : !counts_errors[id])
            continue;
        g_autofree char *name = channel_name(model, id);
        g_string_append_printf(sought, "%s%s", sought->len ? ", " : "", name);
        const size_t channel = fl_channels_find(schema, name);
        if (channel != FL_NO_CHANNEL)
            add_attribute(model, id, channel);
    }
    if (model->count == 0 && model->rule != RULE_VENDOR)
        add_named_error_counts(model, schema);
    return model->count > 0 || model->rule != RULE_VENDOR ||
           fl_options_reject(options, NULL, error,
                             "the data has none of %s; set attributes to SMART ids that it has",
                             sought->str);
}

static gboolean
add_named_attributes(Threshold *model, const FlOptions *options, const FlSchema *schema,
                     GError **error)
{
    bool named[HIGHEST_ID + 1] = {false};
    for (size_t i = 0; i < fl_options_count(options, "attributes"); i++) {
        const unsigned id = (unsigned)fl_options_int_at(options, "attributes", i);
        g_autofree char *name = channel_name(model, id);
        const size_t channel = fl_channels_find(schema, name);
        if (channel == FL_NO_CHANNEL)
            return fl_options_reject(options, "attributes", error,
                                     "the data has no %s; leave %u out", name, id);
        if (named[id])
            return fl_options_reject(options, "attributes", error,
                                     "%u is named twice; name it once", id);
        named[id] = true;
        add_attribute(model, id, channel);
    }
    return TRUE;
}

static gboolean
set_thresholds(Threshold *model, const FlOptions *options, GError **error)
{
    const size_t count = fl_options_count(options, "thresholds");
    if (count > 0 && model->rule != RULE_VENDOR)
        return fl_options_reject(options, "thresholds", error,
                                 "only rule = \"vendor\" has these; the alarm threshold of any "
                                 "rule comes from evaluation.false_alarms");
    if (count > 1 && count != fl_options_count(options, "attributes"))
        return fl_options_reject(options, "thresholds", error,
                                 "there are %zu, and attributes names %zu; give one for all, or "
                                 "one for each",
                                 count, fl_options_count(options, "attributes"));
    for (size_t i = 0; count > 0 && i < model->count; i++)
        model->attributes[i].threshold = fl_options_real_at(options, "thresholds", i % count);
    return TRUE;
}

static void *
create(const FlOptions *options, const FlSchema *schema, G_GNUC_UNUSED uint64_t seed,
       GError **error)
{
    if (!fl_channels_check_drive(schema, options, error))
        return NULL;
    g_autofree Threshold *model = g_new0(Threshold, 1);
    model->rule = (Rule)fl_options_choice(options, "rule");
    model->days = model->rule == RULE_GROWTH ? (size_t)fl_options_int(options, "days") : 0;
    model->n_channels = schema->n_channels;
    const gboolean found = fl_options_count(options, "attributes")
                               ? add_named_attributes(model, options, schema, error)
                               : add_usual_attributes(model, options, schema, error);
    if (!found || !set_thresholds(model, options, error) ||
        !fl_persistence_read(&model->persistence, options, error))
        return NULL;
    return g_steal_pointer(&model);
}

static void *
open_stream(const void *data, G_GNUC_UNUSED uint64_t key)
{
    const Threshold *model = data;
    const size_t n_values = model->count * (model->days + 1);
    Stream *stream = g_malloc(sizeof *stream + n_values * sizeof(double));
    *stream = (Stream){fl_recent_scores_new(model->persistence, 1), 0};
    for (size_t i = 0; i < n_values; i++)
        stream->values[i] = (double)NAN;
    return stream;
}

static void
close_stream(void *stream)
{
    g_free(((Stream *)stream)->recent);
    g_free(stream);
}

/* Until a counter has been known for `days`, it grows from its first known value. That value alone
 * tells nothing, and gives NaN. */
static double
growth(double value, double *ring, size_t days, size_t oldest)
{
    if (isnan(ring[oldest])) {
        for (size_t i = 0; i < days; i++)
            ring[i] = value;
        return (double)NAN;
    }
    const double before = ring[oldest];
    ring[oldest] = value;
    return value > before ? value - before : 0;
}

static double
score_row(const Threshold *model, Stream *stream, const double *row)
{
    double score = -HUGE_VAL;
    for (size_t i = 0; i < model->count; i++) {
        const Attribute *attribute = &model->attributes[i];
        double *last_known = stream->values + i * (model->days + 1);
        double value = *last_known = fl_value_or(row[attribute->channel], *last_known);
        if (isnan(value))
            continue;
        if (model->rule == RULE_VENDOR) {
            value = (NORMALIZED_WHEN_NEW - value) / (NORMALIZED_WHEN_NEW - attribute->threshold);
            score = MAX(score, value);
            continue;
        }
        if (model->rule == RULE_GROWTH)
            value = growth(value, last_known + 1, model->days, stream->oldest);
        if (!isnan(value))
            score = score > -HUGE_VAL ? score + value : value;
    }
    if (++stream->oldest >= model->days)
        stream->oldest = 0;
    return fl_row_is_blank(row, model->n_channels) ? -HUGE_VAL : score;
}

static void
score_block(const void *data, void *stream, const double *rows, size_t n_rows, double *scores)
{
    const Threshold *model = data;
    for (size_t row = 0; row < n_rows; row++)
        scores[row] = score_row(model, stream, rows + row * model->n_channels);
    fl_recent_scores_filter(((Stream *)stream)->recent, scores, n_rows);
}

static FlCost
cost(const void *data)
{
    const Threshold *model = data;
    return (FlCost){
        .units = 1, .layers = 1, .history_rows = model->days + model->persistence.within};
}

/* The choice is saved, so that a model does not change with the tables of defaults. */
static void
save(const void *data, FlStore *store)
{
    const Threshold *model = data;
    uint64_t channels[HIGHEST_ID];
    double thresholds[HIGHEST_ID];
    for (size_t i = 0; i < model->count; i++) {
        channels[i] = model->attributes[i].channel;
        thresholds[i] = model->attributes[i].threshold;
    }
    fl_store_put_array(store, "count", FL_STORE_INT64, &(uint64_t){model->count}, 1);
    fl_store_put_array(store, "channels", FL_STORE_INT64, channels, model->count);
    fl_store_put_array(store, "thresholds", FL_STORE_DOUBLE, thresholds, model->count);
}

static gboolean
load(void *data, const FlStore *store, GError **error)
{
    Threshold *model = data;
    uint64_t count = 0;
    uint64_t channels[HIGHEST_ID];
    double thresholds[HIGHEST_ID];
    if (!fl_store_get_array(store, "count", FL_STORE_INT64, &count, 1, error))
        return FALSE;
    model->count = (size_t)MIN(count, HIGHEST_ID);
    if (!fl_store_get_array(store, "channels", FL_STORE_INT64, channels, model->count, error) ||
        !fl_store_get_array(store, "thresholds", FL_STORE_DOUBLE, thresholds, model->count, error))
        return FALSE;
    for (size_t i = 0; i < model->count; i++) {
        if (channels[i] >= model->n_channels)
            return fl_fail(error, FL_ERROR_INPUT, "the model reads a channel that it lacks");
        model->attributes[i] = (Attribute){(size_t)channels[i], thresholds[i]};
    }
    return TRUE;
}

static void
declare_needs(const void *data, FlNeeds *needs)
{
    const Threshold *model = data;
    for (size_t i = 0; i < model->count; i++)
        fl_needs_add(needs, model->attributes[i].channel);
}

const FlDetectorType fl_threshold_detector = {
    .module = {"threshold", "a rule on a drive's error counts, their growth or normalised values",
               threshold_options},
    .abi = FL_DETECTOR_ABI,
    .create = create,
    .destroy = g_free,
    .open_stream = open_stream,
    .close_stream = close_stream,
    .score_block = score_block,
    .save = save,
    .load = load,
    .cost = cost,
    .declare_needs = declare_needs,
};
