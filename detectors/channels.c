#include "detectors/channels.h"

#include <string.h>

#include "core/host.h"

#define CHOOSE_ANOTHER "choose a detector that suits this world (see \"faultlab list\")"

size_t
fl_channels_find(const FlSchema *schema, const char *name)
{
    for (size_t i = 0; i < schema->n_channels; i++) {
        if (strcmp(schema->channels[i].name, name) == 0)
            return i;
    }
    return FL_NO_CHANNEL;
}

/* An NVMe error log fills up with harmless entries, and corrected errors are routine. */
bool
fl_channel_name_tells_of_errors(const char *name)
{
    return g_regex_match_simple(
        "^(?!smart_\\d+_(raw|normalized)$)"
        "(?!.*(err(or)?.?log|log.?entries|(?<!un)corrected|rate))"
        ".*(error|realloc|pending|uncorrect|defect|timeout|bad.?(block|sector))",
        name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
fl_channels_check_drive(const FlSchema *schema, const FlOptions *options, GError **error)
{
    return (schema->n_sites == 1 && schema->width * schema->height == 1 &&
            !fl_schema_is_host(schema)) ||
           fl_options_reject(options, NULL, error, "works on drives only; " CHOOSE_ANOTHER);
}

gboolean
fl_channels_check_host(const FlSchema *schema, const FlOptions *options, GError **error)
{
    return fl_schema_is_host(schema) ||
           fl_options_reject(options, NULL, error, "works on hosts only; " CHOOSE_ANOTHER);
}

/* Fills every `stride`th of `channels`, and returns whether each site has the quantity. */
static bool
find_quantity(const FlSchema *schema, const char *quantity, size_t *channels, size_t stride)
{
    size_t n_found = 0;
    for (size_t site = 0; site < schema->n_sites; site++)
        channels[site * stride] = SIZE_MAX;
    for (size_t i = 0; i < schema->n_channels; i++) {
        const FlChannel *channel = &schema->channels[i];
        if (channel->site != FL_NO_SITE && strcmp(channel->quantity, quantity) == 0) {
            n_found += channels[channel->site * stride] == SIZE_MAX;
            channels[channel->site * stride] = i;
        }
    }
    return n_found == schema->n_sites;
}

size_t *
fl_channels_per_site(const FlSchema *schema, const char *const *quantities,
                     const FlOptions *options, GError **error)
{
    size_t n_quantities = 0;
    while (quantities[n_quantities])
        n_quantities++;
    g_autofree size_t *channels = g_malloc_n(schema->n_sites, n_quantities * sizeof *channels);
    g_autoptr(GString) lacking = g_string_new(NULL);
    for (size_t i = 0; i < n_quantities; i++) {
        if (!find_quantity(schema, quantities[i], channels + i, n_quantities))
            g_string_append_printf(lacking, "%s\"%s\"", lacking->len ? " and " : "", quantities[i]);
    }
    if (lacking->len == 0)
        return g_steal_pointer(&channels);
    fl_options_reject(options, NULL, error,
                      "needs %s channels at every site, and its input lacks them; " CHOOSE_ANOTHER,
                      lacking->str);
    return NULL;
}
