#include "sim/noc/config.h"

#include <inttypes.h>

#include "sim/noc/counters.h"
#include "traffic/trace.h"

enum {
    MOST_LOADS = 1000,
    MOST_TEST_FAULTS = 10 * 1000 * 1000,
    MOST_JUDGED_SAMPLES = 100 * 1000 * 1000, /* in one run */
    MOST_LOGGED_PACKETS = 50 * 1000 * 1000,
    MOST_FAULT_VALUES = 1 << 27, /* in one fault's series: 1 GB */
};

void
fl_noc_config_free(FlNocConfig *config)
{
    if (!config)
        return;
    for (size_t i = 0; i < config->n_loads; i++) {
        fl_workload_free(config->loads[i].workload);
        g_free(config->loads[i].cells[0]);
        g_free(config->loads[i].cells[1]);
        g_free(config->loads[i].name);
    }
    g_free(config->loads);
    g_array_unref(config->fault_links);
    g_array_unref(config->fault_times);
    fl_schema_free(config->schema);
    g_free(config);
}

/* Takes `workload`. Returns false if there already is a load of that pattern and rate. */
static bool
add_load(FlNocConfig *config, FlWorkload *workload, const char *pattern, const char *rate)
{
    char *name = g_strconcat(pattern, *rate ? "-" : "", rate, NULL);
    config->loads = g_renew(FlNocLoad, config->loads, config->n_loads + 1);
    config->loads[config->n_loads++] =
        (FlNocLoad){workload, {g_strdup(pattern), g_strdup(rate), NULL}, name};
    for (size_t i = 0; i + 1 < config->n_loads; i++)
        if (g_str_equal(config->loads[i].name, name))
            return false;
    return true;
}

static gboolean
read_trace(FlNocConfig *config, const FlOptions *traffic, GError **error)
{
    const char *file = fl_options_text(traffic, "file");
    if (!file)
        return fl_options_reject(traffic, "pattern", error,
                                 "a trace needs a file; add file = \"trace.csv\";");
    const FlMeshShape *shape = &config->shape;
    g_autoptr(GArray) packets = fl_trace_read(file, shape->width, shape->height, error);
    if (!packets)
        return FALSE;
    const uint8_t flits = (uint8_t)fl_options_int(traffic, "packet_flits");
    add_load(config, fl_workload_new_trace(packets, shape->width * shape->height, flits), "trace",
             "");
    config->is_trace = true;
    config->measured =
        (FlStretch){0, g_array_index(packets, FlTracePacket, packets->len - 1).created + 1};
    return TRUE;
}

static gboolean
read_pattern(FlNocConfig *config, const FlOptions *traffic, size_t index, GError **error)
{
    const FlMeshShape *shape = &config->shape;
    const FlPattern pattern = (FlPattern)fl_options_choice_at(traffic, "pattern", index);
    const char *name = fl_options_text_at(traffic, "pattern", index);
    const uint8_t flits = (uint8_t)fl_options_int(traffic, "packet_flits");
    if (pattern == FL_PATTERN_TRACE)
        return fl_options_reject(traffic, "pattern", error,
                                 "a trace cannot be one of several patterns; give it alone");
    const char *need = fl_pattern_unmet_need(pattern, shape->width, shape->height);
    if (need)
        return fl_options_reject(traffic, "pattern", error,
                                 "%s needs %s, not %zux%zu; change the size or the pattern", name,
                                 need, shape->width, shape->height);
    for (size_t i = 0; i < fl_options_count(traffic, "rate"); i++) {
        const double rate = fl_options_real_at(traffic, "rate", i);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.15g", rate);
        const double packets =
            rate / flits * (double)(shape->width * shape->height) * (double)config->measured.until;
        if (config->context.logs_packets && packets > MOST_LOGGED_PACKETS)
            return fl_options_reject(traffic, "rate", error,
                                     "the run would create %.0f packets and --packets lists at "
                                     "most %d; lower the rate or world.cycles",
                                     packets, MOST_LOGGED_PACKETS);
        FlWorkload *workload =
            fl_workload_new_synthetic(pattern, shape->width, shape->height, rate, flits);
        if (!add_load(config, workload, name, text))
            return fl_options_reject(traffic, NULL, error,
                                     "%s at rate %s is listed twice; remove one", name, text);
    }
    return TRUE;
}

static gboolean
read_traffic(FlNocConfig *config, const FlOptions *options, GError **error)
{
    const FlOptions *traffic = fl_options_child(options, "traffic");
    const size_t n_patterns = fl_options_count(traffic, "pattern");
    if (n_patterns == 1 && fl_options_choice_at(traffic, "pattern", 0) == FL_PATTERN_TRACE)
        return read_trace(config, traffic, error);

    config->measured =
        (FlStretch){fl_options_int(options, "warmup"), fl_options_int(options, "cycles")};
    if (config->measured.until <= config->measured.after)
        return fl_options_reject(options, "cycles", error,
                                 "%" PRId64 " cycles include the warm-up of %" PRId64
                                 ", so none is measured; raise cycles or lower warmup",
                                 config->measured.until, config->measured.after);
    if (n_patterns * fl_options_count(traffic, "rate") > MOST_LOADS)
        return fl_options_reject(traffic, "rate", error,
                                 "there are over %d pairs of pattern and rate; list fewer",
                                 MOST_LOADS);
    for (size_t i = 0; i < n_patterns; i++)
        if (!read_pattern(config, traffic, i, error))
            return FALSE;
    if (fl_options_text(traffic, "file"))
        return fl_options_reject(
            traffic, "file", error,
            "only a trace reads a file; set pattern = \"trace\"; or remove it");
    return TRUE;
}

/* The site of a link spelt "27>28", "27->28" or "27-28". */
static size_t
find_link(const FlSchema *schema, const char *text)
{
    g_auto(GStrv) ends = g_regex_split_simple("\\s*(?:->|>|-)\\s*", text, 0, 0);
    g_autofree char *name = g_strstrip(g_strjoinv(">", ends));
    for (size_t site = 0; site < schema->n_sites; site++)
        if (g_str_equal(schema->sites[site].name, name))
            return site;
    return FL_NO_SITE;
}

static gboolean
read_fault_links(FlNocConfig *config, const FlOptions *faults, GError **error)
{
    const FlSchema *schema = config->schema;
    const size_t n_listed = fl_options_count(faults, "links");
    for (size_t i = 0; i < (n_listed ? n_listed : schema->n_sites); i++) {
        const size_t site =
            n_listed ? find_link(schema, fl_options_text_at(faults, "links", i)) : i;
        if (site == FL_NO_SITE)
            return fl_options_reject(faults, "links", error,
                                     "\"%s\" is no link of a %zux%zu mesh; name two neighbouring "
                                     "routers, numbered x + width * y, as in \"0>1\" or \"0>%zu\"",
                                     fl_options_text_at(faults, "links", i), schema->width,
                                     schema->height, schema->width);
        for (size_t j = 0; n_listed && j < i; j++)
            if (g_array_index(config->fault_links, size_t, j) == site)
                return fl_options_reject(faults, "links", error, "%s is listed twice; remove one",
                                         schema->sites[site].name);
        g_array_append_val(config->fault_links, site);
    }
    return TRUE;
}

static FlTime
window_cycles(const FlNocConfig *config)
{
    const FlStretch window = fl_noc_config_window(config, FL_SPLIT_TEST, 0);
    return window.until - window.after;
}

static gboolean
read_faults(FlNocConfig *config, const FlOptions *faults, GError **error)
{
    config->fault_kind = (FlFaultKind)fl_options_choice(faults, "kind");
    config->faults_aligned = fl_options_bool(faults, "aligned");
    config->training_faults = (size_t)fl_options_int(faults, "training");
    const FlTime latest = window_cycles(config) - config->schema->period;
    for (size_t i = 0; i < fl_options_count(faults, "times"); i++) {
        const FlTime time = fl_options_int_at(faults, "times", i);
        if (config->fault_kind != FL_FAULT_NONE && time > latest)
            return fl_options_reject(faults, "times", error,
                                     "%" PRId64 " is too late, as a run measures %" PRId64
                                     " cycles and a whole sample must follow; give an earlier "
                                     "time or a longer run",
                                     time, window_cycles(config));
        g_array_append_val(config->fault_times, time);
    }
    if (!read_fault_links(config, faults, error))
        return FALSE;
    if ((size_t)config->fault_links->len * config->fault_times->len * config->n_loads >
        MOST_TEST_FAULTS)
        return fl_options_reject(faults, "times", error,
                                 "the campaign has over %d faults; list fewer times or links",
                                 MOST_TEST_FAULTS);
    return TRUE;
}

static gboolean
check_lengths(const FlNocConfig *config, const FlOptions *options, GError **error)
{
    const FlTime deadline = config->context.task.deadline;
    const FlTime period = config->schema->period;
    const double rows = (double)config->history_rows + (double)deadline / (double)period;
    if (rows * (double)config->schema->n_channels > MOST_FAULT_VALUES)
        return fl_options_reject(options, "sampling_period", error,
                                 "one fault's %.0f samples would take over 1 GB; raise it, or "
                                 "lower world.history or evaluation.deadline",
                                 rows);
    if (!config->context.alone && window_cycles(config) / period > MOST_JUDGED_SAMPLES)
        return fl_options_reject(options, "sampling_period", error,
                                 "a run of %" PRId64 " cycles has over %d samples to judge; "
                                 "shorten it, or sample less often",
                                 window_cycles(config), MOST_JUDGED_SAMPLES);
    const FlTime needed = deadline + period;
    if (config->context.alone || window_cycles(config) >= needed)
        return TRUE;
    if (config->is_trace)
        return fl_options_reject(fl_options_child(options, "traffic"), "file", error,
                                 "a study cuts the trace into %zu slices of at least %" PRId64
                                 " cycles, but it lasts %" PRId64
                                 "; give a longer one, lower world.seeds, or replay "
                                 "it with `faultlab simulate`",
                                 FL_SPLITS * config->seeds, needed, config->measured.until);
    return fl_options_reject(options, "cycles", error,
                             "%" PRId64 " cycles follow the warm-up, but a deadline and a sample "
                             "take %" PRId64 "; raise cycles",
                             window_cycles(config), needed);
}

FlNocConfig *
fl_noc_config_new(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    g_autoptr(FlNocConfig) config = g_new(FlNocConfig, 1);
    *config = (FlNocConfig){
        .context = *context,
        .shape = {(size_t)fl_options_int(options, "width"),
                  (size_t)fl_options_int(options, "height"), (size_t)fl_options_int(options, "vcs"),
                  (size_t)fl_options_int(options, "buffer"), fl_mesh_widest_vectors()},
        .seeds = context->alone ? 1 : (size_t)fl_options_int(options, "seeds"),
        .history_rows = (size_t)fl_options_int(options, "history"),
        .blocked_cycles = (uint32_t)fl_options_int(options, "blocked_after"),
        .fault_links = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .fault_times = g_array_new(FALSE, FALSE, sizeof(FlTime))};
    config->schema = fl_mesh_schema(&config->shape, fl_options_int(options, "sampling_period"));
    if (!read_traffic(config, options, error) || !check_lengths(config, options, error) ||
        !read_faults(config, fl_options_child(options, "faults"), error))
        return NULL;
    return g_steal_pointer(&config);
}

FlStretch
fl_noc_config_window(const FlNocConfig *config, FlSplit split, size_t seed_index)
{
    if (!config->is_trace || config->context.alone)
        return config->measured;
    const FlTime length = config->measured.until / (FlTime)(FL_SPLITS * config->seeds);
    const FlTime start = length * (FlTime)(split * config->seeds + seed_index);
    return (FlStretch){start, start + length};
}
