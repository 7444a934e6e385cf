#include "study/scenario_sweep.h"

#include <string.h>

#include "study/scenario.h"

/* Whether all points must agree on the key, as they share one set of result files. */
static bool
is_fixed(const char *key)
{
    static const char *const fixed[] = {"world.type", "detectors", "description", "sweep"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++) {
        if (fl_key_within(fixed[i], key))
            return true;
    }
    return false;
}

static gboolean
check_key(const FlSetting *sweep, const char *key, const char *place, GError **error)
{
    if (is_fixed(key))
        return fl_fail_at(error, place, "sweep.key",
                          "%s cannot be swept; write one scenario for each value", key);
    for (size_t i = 0; i < fl_setting_count(sweep); i++) {
        const char *earlier = fl_setting_at(sweep, i)->name;
        if (fl_key_within(key, earlier) || fl_key_within(earlier, key))
            return fl_fail_at(error, place, "sweep.key",
                              "%s is already swept as %s; keep one list of values", key, earlier);
    }
    return TRUE;
}

static gboolean
read_axis(FlSetting *sweep, FlSetting *entry, GError **error)
{
    if (!fl_setting_open(entry, "sweep", error))
        return FALSE;
    const FlSetting *key = fl_setting_find(entry, "key");
    const FlSetting *values = fl_setting_find(entry, "values");
    if (!key || !values || fl_setting_count(entry) != 2)
        return fl_fail_at(error, entry->place, "sweep",
                          "each entry takes exactly the keys \"key\" and \"values\"; write "
                          "sweep = ( { key = \"seed\"; values = [1, 2]; } );");
    g_autoptr(GError) problem = NULL;
    g_autofree char *name = fl_setting_to_text(key, &problem);
    if (!name)
        return fl_fail_at(error, key->place, "sweep.key", "%s", problem->message);
    if (!check_key(sweep, g_strstrip(name), key->place, error))
        return FALSE;
    FlSetting *axis = fl_setting_to_list(values);
    g_free(axis->name);
    axis->name = g_steal_pointer(&name);
    g_ptr_array_add(sweep->children, axis);
    return fl_setting_count(axis) || fl_fail_at(error, values->place, "sweep.values",
                                                "the list is empty; give at least one value");
}

FlSetting *
fl_sweep_read(const FlSetting *given, GError **error)
{
    g_autoptr(FlSetting) sweep = fl_setting_new(FL_SETTING_LIST, NULL, given ? given->place : NULL);
    g_autoptr(FlSetting) entries = given ? fl_setting_to_list(given) : NULL;
    if (fl_setting_count(entries) > FL_SETTING_MAX_KEYS) {
        fl_fail_at(error, sweep->place, "sweep", "at most %d keys may be swept",
                   FL_SETTING_MAX_KEYS);
        return NULL;
    }
    for (size_t i = 0; i < fl_setting_count(entries); i++) {
        if (!read_axis(sweep, fl_setting_at(entries, i), error))
            return NULL;
    }
    return g_steal_pointer(&sweep);
}

/* Whether `value` sets `inner`, a key relative to it, or NULL for one that lies elsewhere. */
static bool
gives(const FlSetting *value, const char *inner)
{
    if (!inner || !*inner)
        return inner != NULL;
    g_autoptr(FlSetting) group = fl_setting_copy(value);
    return fl_setting_open(group, NULL, NULL) && fl_setting_find(group, inner);
}

gboolean
fl_sweep_override(FlSetting *sweep, const char *key, const FlSetting *value, GError **error)
{
    for (guint i = sweep->children->len; i-- > 0;) {
        const FlSetting *axis = fl_setting_at(sweep, i);
        if (gives(value, fl_key_within(axis->name, key))) {
            g_ptr_array_remove_index(sweep->children, i);
            continue;
        }
        const char *inner = fl_key_within(key, axis->name);
        for (size_t j = 0; inner && j < fl_setting_count(axis); j++) {
            if (!fl_setting_put(fl_setting_at(axis, j), inner, value, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean
fl_sweep_count_points(const FlSetting *sweep, size_t *count, GError **error)
{
    *count = 1;
    for (size_t i = 0; i < fl_setting_count(sweep); i++) {
        *count *= fl_setting_count(fl_setting_at(sweep, i));
        if (*count > FL_SCENARIO_MAX_POINTS)
            return fl_fail_at(error, sweep->place, "sweep",
                              "more than the limit of %d points; give fewer values",
                              FL_SCENARIO_MAX_POINTS);
    }
    return TRUE;
}

size_t
fl_sweep_stride(const FlSetting *sweep, size_t axis)
{
    size_t stride = 1;
    for (size_t i = axis + 1; i < fl_setting_count(sweep); i++)
        stride *= fl_setting_count(fl_setting_at(sweep, i));
    return stride;
}

static const FlSetting *
given_value(const FlSetting *sweep, size_t axis, size_t point)
{
    const FlSetting *values = fl_setting_at(sweep, axis);
    return fl_setting_at(values, point / fl_sweep_stride(sweep, axis) % values->children->len);
}

gboolean
fl_sweep_apply(const FlSetting *sweep, size_t point, FlSetting *settings, GError **error)
{
    for (size_t i = 0; i < fl_setting_count(sweep); i++) {
        if (!fl_setting_put(settings, fl_setting_at(sweep, i)->name, given_value(sweep, i, point),
                            error))
            return FALSE;
    }
    return TRUE;
}

const FlSetting *
fl_sweep_resolved_value(const FlSetting *sweep, size_t axis, size_t point,
                        const FlSetting *resolved)
{
    const FlSetting *value = fl_setting_find(resolved, fl_setting_at(sweep, axis)->name);
    const FlSetting *type = fl_setting_find(value, "type");
    /* A module that was given by its name alone stays as short. */
    return type && given_value(sweep, axis, point)->kind == FL_SETTING_STRING ? type : value;
}
