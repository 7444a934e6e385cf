#include "detectors/needs.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"

enum {
    FEWEST_OF_A_KIND = 5 /* drives with the same set, for a learner to have met their kind */
};

FlNeeds *
fl_needs_new(size_t n_channels)
{
    FlNeeds *needs = g_new(FlNeeds, 1);
    *needs =
        (FlNeeds){g_strnfill(n_channels, FL_NOT_IN_SET), g_ptr_array_new_with_free_func(g_free)};
    return needs;
}

void
fl_needs_free(FlNeeds *needs)
{
    if (!needs)
        return;
    g_free(needs->channels);
    g_ptr_array_unref(needs->enough);
    g_free(needs);
}

void
fl_needs_add(FlNeeds *needs, size_t channel)
{
    char *alone = g_strnfill(strlen(needs->channels), FL_NOT_IN_SET);
    alone[channel] = needs->channels[channel] = FL_IN_SET;
    g_ptr_array_add(needs->enough, alone);
}

void
fl_needs_host_target(G_GNUC_UNUSED const void *model, FlNeeds *needs)
{
    fl_needs_add(needs, FL_HOST_TARGET);
}

void
fl_needs_learn(FlNeeds *needs, const GPtrArray *sets)
{
    const size_t n_channels = strlen(needs->channels);
    g_autofree size_t *n_knowing = g_new0(size_t, n_channels);
    g_autoptr(GHashTable) n_alike = g_hash_table_new(g_str_hash, g_str_equal);
    size_t n_drives = 0;
    for (guint i = 0; i < sets->len; i++) {
        char *set = sets->pdata[i];
        if (!set || !strchr(set, FL_IN_SET))
            continue;
        n_drives++;
        for (size_t channel = 0; channel < n_channels; channel++)
            n_knowing[channel] += set[channel] == FL_IN_SET;
        const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(n_alike, set)) + 1;
        g_hash_table_insert(n_alike, set, GSIZE_TO_POINTER(count));
        if (count == FEWEST_OF_A_KIND)
            g_ptr_array_add(needs->enough, g_strdup(set));
    }
    for (size_t channel = 0; n_drives > 0 && channel < n_channels; channel++)
        needs->channels[channel] = 2 * n_knowing[channel] >= n_drives ? FL_IN_SET : FL_NOT_IN_SET;
    if (strchr(needs->channels, FL_IN_SET))
        g_ptr_array_add(needs->enough, g_strdup(needs->channels));
}

char *
fl_known_channels(const FlSeries *series)
{
    char *set = g_strnfill(series->n_channels, FL_NOT_IN_SET);
    for (size_t channel = 0; channel < series->n_channels; channel++) {
        size_t row = 0;
        while (row < series->n_rows && isnan(fl_series_row(series, row)[channel]))
            row++;
        if (row < series->n_rows)
            set[channel] = FL_IN_SET;
    }
    return set;
}

static bool
includes(const char *set, const char *part)
{
    while (*part && (*part == FL_NOT_IN_SET || *set == FL_IN_SET)) {
        part++;
        set++;
    }
    return !*part;
}

bool
fl_needs_met_by(const FlNeeds *needs, const FlSeries *drive)
{
    g_autofree char *known = fl_known_channels(drive);
    for (guint i = 0; i < needs->enough->len; i++) {
        if (includes(known, needs->enough->pdata[i]))
            return true;
    }
    return needs->enough->len == 0;
}

void
fl_needs_save(const FlNeeds *needs, FlStore *store)
{
    g_autoptr(GString) text = g_string_new(needs->channels);
    for (guint i = 0; i < needs->enough->len; i++)
        g_string_append_printf(text, "\n%s", (const char *)needs->enough->pdata[i]);
    fl_store_put_text(store, "needs", text->str);
}

gboolean
fl_needs_load(FlNeeds *needs, const FlStore *store, GError **error)
{
    const char *text = fl_store_get_text(store, "needs", error);
    if (!text)
        return FALSE;
    const size_t n_channels = strlen(needs->channels);
    g_auto(GStrv) sets = g_strsplit(text, "\n", 0);
    g_ptr_array_set_size(needs->enough, 0);
    for (size_t i = 0; sets[i]; i++) {
        if (strspn(sets[i], "01") != n_channels || sets[i][n_channels])
            return fl_fail(error, FL_ERROR_INPUT, "the model's needs do not match its channels");
        if (i == 0)
            memcpy(needs->channels, sets[i], n_channels);
        else
            g_ptr_array_add(needs->enough, g_strdup(sets[i]));
    }
    return TRUE;
}
