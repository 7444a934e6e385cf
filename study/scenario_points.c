/* The points of a loaded scenario, and the file that gives them again. */
#include <string.h>

#include "study/scenario_private.h"

FlOptions *
fl_scenario_resolve(const FlScenario *scenario, size_t index, GError **error)
{
    g_autoptr(FlSetting) settings = fl_setting_copy(scenario->settings);
    if (!fl_sweep_apply(scenario->sweep, index, settings, error))
        return NULL;
    return fl_options_resolve(scenario->table, settings, error);
}

static FlOptions *
resolve_checked(const FlScenario *scenario, size_t index)
{
    g_assert(index < scenario->point_count);
    g_autoptr(GError) error = NULL;
    FlOptions *all = fl_scenario_resolve(scenario, index, &error);
    g_assert_no_error(error);
    return all;
}

static FlSetting *
resolved_settings(const FlScenario *scenario, size_t index)
{
    g_autoptr(FlOptions) all = resolve_checked(scenario, index);
    return fl_options_to_setting(all);
}

GStrv
fl_scenario_spell_swept_keys(const FlScenario *scenario)
{
    g_autoptr(FlSetting) resolved = resolved_settings(scenario, 0);
    GStrv keys = g_new0(char *, fl_setting_count(scenario->sweep) + 1);
    for (size_t axis = 0; axis < fl_setting_count(scenario->sweep); axis++) {
        g_auto(GStrv) names = g_strsplit(fl_setting_at(scenario->sweep, axis)->name, ".", -1);
        const FlSetting *setting = resolved;
        for (size_t i = 0; names[i]; i++) {
            setting = fl_setting_find(setting, names[i]);
            g_free(names[i]);
            names[i] = g_strdup(setting->name);
        }
        keys[axis] = g_strjoinv(".", names);
    }
    return keys;
}

size_t
fl_scenario_point_count(const FlScenario *scenario)
{
    return scenario->point_count;
}

const char *const *
fl_scenario_swept_keys(const FlScenario *scenario)
{
    return (const char *const *)scenario->swept_keys;
}

static GStrv
spell_swept_values(const FlSetting *sweep, size_t index, const FlOptions *all)
{
    g_autoptr(FlSetting) resolved = fl_options_to_setting(all);
    GStrv texts = g_new0(char *, fl_setting_count(sweep) + 1);
    for (size_t axis = 0; axis < fl_setting_count(sweep); axis++) {
        const FlSetting *value = fl_sweep_resolved_value(sweep, axis, index, resolved);
        texts[axis] = value->text ? g_strdup(value->text) : fl_setting_format_value(value);
    }
    return texts;
}

FlScenarioPoint *
fl_scenario_point(const FlScenario *scenario, size_t index)
{
    FlOptions *all = resolve_checked(scenario, index);
    const size_t count = fl_setting_count(fl_setting_find(scenario->settings, "detectors"));
    FlScenarioPoint *point = g_new(FlScenarioPoint, 1);
    *point = (FlScenarioPoint){
        .seed = (uint64_t)fl_options_int(all, "seed"),
        .world = fl_options_child(all, "world"),
        .n_detectors = count,
        .names = scenario->detector_names,
        .detectors = g_new0(const FlOptions *, count + 1),
        .evaluation = fl_options_child(all, "evaluation"),
        .swept_values = spell_swept_values(scenario->sweep, index, all),
        .all = all,
    };
    for (size_t i = 0; i < count; i++)
        point->detectors[i] = fl_options_child(fl_options_child(all, "detectors"), point->names[i]);
    return point;
}

void
fl_scenario_point_free(FlScenarioPoint *point)
{
    if (!point)
        return;
    g_free((void *)point->detectors);
    g_strfreev(point->swept_values);
    fl_options_free(point->all);
    g_free(point);
}

static bool
are_equal(const FlSetting *a, const FlSetting *b)
{
    g_autofree char *first = fl_setting_format_value(a);
    g_autofree char *second = fl_setting_format_value(b);
    return strcmp(first, second) == 0;
}

/* Drops the defaults that `other` does not share, as those of a swept type: written down, they
 * would hold for every point. */
static void
keep_common(FlSetting *group, const FlSetting *other, const FlSetting *given)
{
    for (guint i = group->children->len; i-- > 0;) {
        FlSetting *mine = fl_setting_at(group, i);
        const FlSetting *theirs = fl_setting_find(other, mine->name);
        const FlSetting *users = fl_setting_find(given, mine->name);
        if (theirs && mine->kind == FL_SETTING_GROUP && theirs->kind == FL_SETTING_GROUP)
            keep_common(mine, theirs, users);
        else if (!users && !(theirs && are_equal(mine, theirs)))
            g_ptr_array_remove_index(group->children, i);
    }
}

static FlSetting *
resolved_axis(const FlScenario *scenario, size_t axis)
{
    FlSetting *values = fl_setting_new(FL_SETTING_LIST, NULL, NULL);
    for (size_t i = 0; i < fl_setting_count(fl_setting_at(scenario->sweep, axis)); i++) {
        const size_t index = i * fl_sweep_stride(scenario->sweep, axis);
        g_autoptr(FlSetting) resolved = resolved_settings(scenario, index);
        const FlSetting *value = fl_sweep_resolved_value(scenario->sweep, axis, index, resolved);
        fl_setting_add(values, NULL, fl_setting_copy(value));
    }
    FlSetting *entry = fl_setting_new(FL_SETTING_GROUP, NULL, NULL);
    fl_setting_add(entry, "key",
                   fl_setting_new(FL_SETTING_STRING, scenario->swept_keys[axis], NULL));
    fl_setting_add(entry, "values", values);
    return entry;
}

/* Adds the sweep, and shows each swept key with its first value. */
static void
add_sweep(const FlScenario *scenario, FlSetting *settings)
{
    FlSetting *sweep = fl_setting_new(FL_SETTING_LIST, NULL, NULL);
    for (size_t axis = 0; axis < fl_setting_count(scenario->sweep); axis++) {
        FlSetting *entry = resolved_axis(scenario, axis);
        fl_setting_add(sweep, NULL, entry);
        fl_setting_put(settings, scenario->swept_keys[axis],
                       fl_setting_at(fl_setting_find(entry, "values"), 0), NULL);
    }
    fl_setting_add(settings, "sweep", sweep);
}

char *
fl_scenario_format(const FlScenario *scenario)
{
    g_autoptr(FlSetting) common = resolved_settings(scenario, 0);
    for (size_t i = 1; i < scenario->point_count; i++) {
        g_autoptr(FlSetting) other = resolved_settings(scenario, i);
        keep_common(common, other, scenario->settings);
    }
    if (fl_setting_count(scenario->sweep))
        add_sweep(scenario, common);
    return fl_setting_format(common);
}
