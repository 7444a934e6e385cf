/* One count for each port, in which a blocked port stands out from one that is merely idle. */
#include "detectors/channels.h"
#include "detectors/stage.h"

const FlOption fl_sentinel_options[] = {
    {"counts", FL_OPTION_CHOICE, "packets", "what is counted at each port",
     .choices = (const char *const[]){"packets", "flits", NULL}},
    {"sentinel", FL_OPTION_BOOL, "true", .help = "whether a blocked port reads as sentinel_value"},
    {"sentinel_value", FL_OPTION_REAL, "50", "what a blocked port reads as", .min = -1e9,
     .max = 1e9},
    {0},
};

typedef struct {
    const FlSchema *input;
    bool enabled;
    double value;
    size_t *channels; /* for each site its count and, if enabled, whether it is blocked */
} Sentinel;

static void *
create(const FlOptions *options, const FlSchema *input, FlSchema *output, GError **error)
{
    const bool enabled = fl_options_bool(options, "sentinel");
    const char *quantities[] = {fl_options_text(options, "counts"), enabled ? "blocked" : NULL,
                                NULL};
    size_t *channels = fl_channels_per_site(input, quantities, options, error);
    if (!channels)
        return NULL;
    for (size_t site = 0; site < input->n_sites; site++) {
        const FlChannel *count = &input->channels[channels[enabled ? 2 * site : site]];
        fl_schema_add_channel(output, count->name, count->quantity, site);
    }
    Sentinel *sentinel = g_new(Sentinel, 1);
    *sentinel = (Sentinel){input, enabled, fl_options_real(options, "sentinel_value"), channels};
    return sentinel;
}

static void
destroy(void *model)
{
    g_free(((Sentinel *)model)->channels);
    g_free(model);
}

static void
apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const Sentinel sentinel = *(const Sentinel *)model;
    for (size_t row = 0; row < n_rows; row++, input += sentinel.input->n_channels) {
        const size_t *channel = sentinel.channels;
        for (size_t site = 0; site < sentinel.input->n_sites; site++) {
            const double count = input[*channel++];
            *output++ = sentinel.enabled && input[*channel++] > 0 ? sentinel.value : count;
        }
    }
}

const FlStageType fl_sentinel_stage = {
    .module = {"sentinel", "keeps one count for each port, and reads a blocked port as a set value",
               fl_sentinel_options},
    .create = create,
    .destroy = destroy,
    .apply = apply,
};
