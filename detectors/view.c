#include "detectors/view.h"

#include <string.h>

#include "detectors/gaps.h"

/* The view's site for one of the whole, or FL_OUTSIDE. */
static size_t
local_site(const FlView *view, size_t site)
{
    const size_t cell = fl_region_cell(&view->region, view->whole, site);
    if (cell == FL_OUTSIDE)
        return FL_OUTSIDE;
    return cell * view->whole->n_slots + view->whole->sites[site].slot;
}

/* Returns the name of each local site, NULL where the grid has none. */
static const char **
add_sites(FlView *view)
{
    const size_t n_slots = view->whole->n_slots;
    const size_t n_local = view->region.width * view->region.height * n_slots;
    const char **names = g_new0(const char *, n_local);
    for (size_t site = 0; site < view->whole->n_sites; site++) {
        const FlViewSite member = {site, fl_view_output(view, site)};
        if (member.output == FL_OUTSIDE)
            continue;
        g_array_append_vals(view->sites, &member, 1);
        names[local_site(view, site)] = view->whole->sites[site].name;
    }
    for (size_t i = 0; i < n_local; i++)
        fl_schema_add_site(view->schema, names[i] ? names[i] : "absent", i / n_slots, i % n_slots);
    return names;
}

/* Adds the channels of the region's sites and those of no site. Returns the former's quantities. */
static GPtrArray *
add_real_channels(FlView *view)
{
    GPtrArray *quantities = g_ptr_array_new();
    for (size_t i = 0; i < view->whole->n_channels; i++) {
        FlChannel *channel = &view->whole->channels[i];
        size_t site = FL_NO_SITE;
        if (channel->site != FL_NO_SITE) {
            site = local_site(view, channel->site);
            if (site == FL_OUTSIDE)
                continue;
            void *quark = GUINT_TO_POINTER(g_quark_from_string(channel->quantity));
            if (!g_ptr_array_find(quantities, quark, NULL))
                g_ptr_array_add(quantities, quark);
        }
        fl_schema_add_channel(view->schema, channel->name, channel->quantity, site);
        g_array_append_vals(view->sources, &i, 1);
    }
    return quantities;
}

static void
add_absent_channels(FlView *view, const GPtrArray *quantities, size_t site)
{
    for (size_t i = 0; i < quantities->len; i++) {
        const char *quantity = g_quark_to_string(GPOINTER_TO_UINT(quantities->pdata[i]));
        g_autofree char *name = g_strdup_printf("%s_absent_%zu", quantity, site);
        fl_schema_add_channel(view->schema, name, quantity, site);
    }
}

FlView *
fl_view_new(const FlSchema *whole, FlRegion region, bool one_output)
{
    FlView *view = g_new(FlView, 1);
    *view = (FlView){.whole = whole,
                     .region = region,
                     .one_output = one_output,
                     .n_outputs = one_output ? 1 : region.width * region.height,
                     .schema = fl_schema_new(whole->time_unit, whole->period, region.width,
                                             region.height, whole->n_slots),
                     .sources = g_array_new(FALSE, FALSE, sizeof(size_t)),
                     .sites = g_array_new(FALSE, FALSE, sizeof(FlViewSite))};
    g_autofree const char **names = add_sites(view);
    g_autoptr(GPtrArray) quantities = add_real_channels(view);
    for (size_t site = 0; site < view->schema->n_sites; site++) {
        if (!names[site])
            add_absent_channels(view, quantities, site);
    }
    return view;
}

void
fl_view_free(FlView *view)
{
    if (!view)
        return;
    fl_schema_free(view->schema);
    g_array_unref(view->sources);
    g_array_unref(view->sites);
    g_free(view);
}

size_t
fl_view_output(const FlView *view, size_t site)
{
    const size_t cell = fl_region_cell(&view->region, view->whole, site);
    return view->one_output && cell != FL_OUTSIDE ? 0 : cell;
}

void
fl_view_gather(const FlView *view, const double *rows, size_t n_rows, const double *before,
               double *gathered)
{
    const size_t *sources = (const void *)view->sources->data;
    const size_t n_sources = view->sources->len;
    const size_t n_channels = view->schema->n_channels;
    for (size_t row = 0; row < n_rows; row++, before = gathered, gathered += n_channels) {
        const double *values = rows + row * view->whole->n_channels;
        if (n_sources < view->whole->n_channels) {
            for (size_t i = 0; i < n_sources; i++)
                gathered[i] = values[sources[i]];
            values = gathered;
        }
#pragma omp simd
        for (size_t i = 0; i < n_sources; i++)
            gathered[i] = fl_value_or(values[i], before[i]);
        if (n_sources < n_channels)
            memset(gathered + n_sources, 0, (n_channels - n_sources) * sizeof *gathered);
    }
}

void
fl_view_catch_up(const FlView *view, const double *rows, size_t n_rows, double *last_known)
{
    const size_t *sources = (const void *)view->sources->data;
    for (size_t i = 0; i < view->sources->len; i++) {
        double value = (double)NAN;
        for (size_t row = n_rows; row > 0 && isnan(value); row--)
            value = rows[(row - 1) * view->whole->n_channels + sources[i]];
        last_known[i] = fl_value_or(value, last_known[i]);
    }
}

void
fl_view_scatter(const FlView *view, const float *outputs, size_t n_rows, double *scores)
{
    const FlViewSite *members = (const void *)view->sites->data;
    for (size_t row = 0; row < n_rows; row++) {
        for (size_t i = 0; i < view->sites->len; i++) {
            const double output = (double)outputs[row * view->n_outputs + members[i].output];
            double *score = &scores[row * view->whole->n_sites + members[i].site];
            /* NaN must get through, to be reported. */
            *score = isnan(output) || output > *score ? output : *score;
        }
    }
}
