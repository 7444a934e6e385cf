#include "study/scenario.h"

#include <string.h>

#include "core/error.h"
#include "study/scenario_private.h"

enum {
    LONGEST_DETECTOR_NAME = 64
};

/* Overrides */

static size_t
count_dots(const char *key)
{
    size_t dots = 0;
    for (; *key; key++)
        dots += *key == '.';
    return dots;
}

static int
compare_depth(const void *a, const void *b)
{
    return (int)count_dots((*(FlSetting *const *)a)->name) -
           (int)count_dots((*(FlSetting *const *)b)->name);
}

/* A list of arguments named by their keys. Groups come first, so as not to undo their keys. */
static FlSetting *
read_overrides(const char *const *texts, GError **error)
{
    g_autoptr(FlSetting) overrides = fl_setting_new(FL_SETTING_LIST, NULL, NULL);
    for (; texts && *texts; texts++) {
        FlSetting *value = fl_setting_from_override(*texts, error);
        if (!value)
            return NULL;
        g_ptr_array_add(overrides->children, value);
    }
    g_ptr_array_sort(overrides->children, compare_depth);
    return g_steal_pointer(&overrides);
}

/* Applies the overrides of the sweep itself or, once that is read, all the others. */
static gboolean
apply_overrides(FlScenario *scenario, const FlSetting *overrides, GError **error)
{
    for (size_t i = 0; i < fl_setting_count(overrides); i++) {
        const FlSetting *value = fl_setting_at(overrides, i);
        if ((fl_key_within(value->name, "sweep") != NULL) == (scenario->sweep != NULL))
            continue;
        if (!fl_setting_put(scenario->settings, value->name, value, error) ||
            (scenario->sweep && !fl_sweep_override(scenario->sweep, value->name, value, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean
take_sweep(FlScenario *scenario, GError **error)
{
    FlSetting *given = fl_setting_find(scenario->settings, "sweep");
    scenario->sweep = fl_sweep_read(given, error);
    g_ptr_array_remove(scenario->settings->children, given);
    return scenario->sweep != NULL;
}

/* Tables */

/* The group at a top-level key, which is added if it is absent. */
static FlSetting *
section(FlSetting *settings, const char *name)
{
    if (!fl_setting_find(settings, name))
        fl_setting_add(settings, name, fl_setting_new(FL_SETTING_GROUP, NULL, settings->place));
    return fl_setting_find(settings, name);
}

static gboolean
check_detector_name(const FlSetting *detector, GError **error)
{
    if (g_ascii_strcasecmp(detector->name, "type") == 0)
        return fl_fail_at(error, detector->place, "detectors",
                          "each detector needs a name; write detectors = { NAME = { ... }; };");
    if (fl_key_is_name(detector->name) && strlen(detector->name) <= LONGEST_DETECTOR_NAME)
        return TRUE;
    return fl_fail_at(error, detector->place, "detectors",
                      "\"%.80s\" cannot name a file; use a letter, then up to %d letters, digits, "
                      "_ or -",
                      detector->name, LONGEST_DETECTOR_NAME - 1);
}

/* The world that the settings name. If they name none, resolving them will say so before it gets
 * to the evaluation, so any will do. */
static const FlModule *
named_world(FlSetting *settings, const FlScenarioRules *rules)
{
    FlSetting *world = section(settings, "world");
    const FlSetting *type =
        fl_setting_open(world, NULL, NULL) ? fl_setting_find(world, "type") : NULL;
    g_autofree char *name = type ? fl_setting_to_text(type, NULL) : NULL;
    for (const FlModule *const *module = rules->worlds; name && *module; module++)
        if (g_ascii_strcasecmp((*module)->name, g_strstrip(name)) == 0)
            return *module;
    return rules->worlds[0];
}

/* Makes the scenario's own table, in which each detector is a row. */
static gboolean
make_table(FlScenario *scenario, const FlScenarioRules *rules, GError **error)
{
    const FlModule *world = named_world(scenario->settings, rules);
    FlSetting *detectors = section(scenario->settings, "detectors");
    if (!fl_setting_open(detectors, "detectors", error))
        return FALSE;
    const size_t count = fl_setting_count(detectors);
    g_free(scenario->detector_table);
    g_free((void *)scenario->detector_names);
    scenario->detector_table = g_new0(FlOption, count + 1);
    scenario->detector_names = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const FlSetting *detector = fl_setting_at(detectors, i);
        if (!check_detector_name(detector, error))
            return FALSE;
        scenario->detector_names[i] = detector->name;
        scenario->detector_table[i] = (FlOption){detector->name, FL_OPTION_MODULE, detector->name,
                                                 .modules = rules->detectors};
    }
    const FlOption table[FL_SCENARIO_ROWS] = {
        {.name = "description", .type = FL_OPTION_TEXT},
        {"seed", FL_OPTION_INT, "1", .min = 0, .max = 0x1p63},
        {"world", FL_OPTION_MODULE, .modules = rules->worlds},
        {"detectors", FL_OPTION_GROUP, .table = scenario->detector_table},
        {"evaluation", FL_OPTION_GROUP, .table = rules->evaluation(world)},
        {.name = "sweep", .type = FL_OPTION_TEXT}, /* never set: here for spelling suggestions */
    };
    memcpy(scenario->table, table, sizeof table);
    return TRUE;
}

/* Detectors that the rules add */

static void
add_detector(FlSetting *detectors, const char *name, const char *type)
{
    fl_setting_add(detectors, name, fl_setting_new(FL_SETTING_STRING, type, detectors->place));
}

/* Puts the default detectors ahead of any that --set or the sweep added, which may adjust them. */
static void
add_defaults(FlSetting *settings, const char *const *types)
{
    const FlSetting *added = section(settings, "detectors");
    FlSetting *detectors = fl_setting_new(FL_SETTING_GROUP, NULL, settings->place);
    for (; types && *types; types++)
        add_detector(detectors, *types, *types);
    for (size_t i = 0; i < fl_setting_count(added); i++) {
        const FlSetting *detector = fl_setting_at(added, i);
        fl_setting_add(detectors, detector->name, fl_setting_copy(detector));
    }
    fl_setting_add(settings, "detectors", detectors);
}

static bool
has_type(const FlScenario *scenario, const FlOptions *all, const char *type)
{
    const FlOptions *detectors = fl_options_child(all, "detectors");
    for (const char **name = scenario->detector_names; *name; name++) {
        if (strcmp(fl_options_module(fl_options_child(detectors, *name))->name, type) == 0)
            return true;
    }
    return false;
}

static void
add_baselines(FlScenario *scenario, const FlOptions *all, const char *const *types)
{
    FlSetting *detectors = section(scenario->settings, "detectors");
    for (; types && *types; types++) {
        if (has_type(scenario, all, *types))
            continue;
        g_autoptr(GString) name = g_string_new(*types);
        while (fl_setting_find(detectors, name->str))
            g_string_append(name, "_baseline");
        add_detector(detectors, name->str, *types);
    }
}

static FlOptions *
resolve_first(FlScenario *scenario, const FlScenarioRules *rules, GError **error)
{
    return make_table(scenario, rules, error) ? fl_scenario_resolve(scenario, 0, error) : NULL;
}

static gboolean
complete_detectors(FlScenario *scenario, const FlScenarioRules *rules, bool were_given,
                   GError **error)
{
    g_autoptr(FlOptions) given = resolve_first(scenario, rules, error);
    if (!given)
        return FALSE;
    const FlModule *world = fl_options_module(fl_options_child(given, "world"));
    if (!were_given && rules->default_detectors)
        add_defaults(scenario->settings, rules->default_detectors(world));
    g_autoptr(FlOptions) named = resolve_first(scenario, rules, error);
    if (!named)
        return FALSE;
    if (rules->baselines)
        add_baselines(scenario, named, rules->baselines(world));
    return make_table(scenario, rules, error);
}

/* Loading */

static char *
description_of(const FlSetting *settings, GError **error)
{
    const FlSetting *description = fl_setting_find(settings, "description");
    if (!description)
        return g_strdup("");
    g_autoptr(GError) problem = NULL;
    g_autofree char *text = fl_setting_to_text(description, &problem);
    for (const char *c = text; c && *c && !problem; c++) {
        if (g_ascii_iscntrl(*c))
            fl_fail(&problem, FL_ERROR_INPUT, "holds a control character; write one plain line");
    }
    if (!problem)
        return g_steal_pointer(&text);
    fl_fail_at(error, description->place, "description", "%s", problem->message);
    return NULL;
}

char *
fl_scenario_read_description(const char *path, GError **error)
{
    g_autoptr(FlSetting) settings = fl_setting_read(path, error);
    return settings ? description_of(settings, error) : NULL;
}

static gboolean
check_points(FlScenario *scenario, GError **error)
{
    for (size_t i = 0; i < scenario->point_count; i++) {
        g_autoptr(FlOptions) all = fl_scenario_resolve(scenario, i, error);
        if (!all)
            return FALSE;
    }
    g_autofree char *description = description_of(scenario->settings, error);
    return description != NULL;
}

FlScenario *
fl_scenario_load(const char *path, const FlScenarioRules *rules, const char *const *overrides,
                 GError **error)
{
    g_autoptr(FlScenario) scenario = g_new0(FlScenario, 1);
    g_autoptr(FlSetting) arguments = read_overrides(overrides, error);
    if (!arguments || !(scenario->settings = fl_setting_read(path, error)))
        return NULL;
    const bool has_detectors =
        fl_setting_find(scenario->settings, "detectors") || fl_setting_find(arguments, "detectors");
    if (!apply_overrides(scenario, arguments, error) || !take_sweep(scenario, error) ||
        !apply_overrides(scenario, arguments, error) ||
        !fl_sweep_count_points(scenario->sweep, &scenario->point_count, error) ||
        !fl_sweep_apply(scenario->sweep, 0, scenario->settings, error) ||
        !complete_detectors(scenario, rules, has_detectors, error) ||
        !check_points(scenario, error))
        return NULL;
    scenario->swept_keys = fl_scenario_spell_swept_keys(scenario);
    return g_steal_pointer(&scenario);
}

void
fl_scenario_free(FlScenario *scenario)
{
    if (!scenario)
        return;
    fl_setting_free(scenario->settings);
    fl_setting_free(scenario->sweep);
    g_strfreev(scenario->swept_keys);
    g_free((void *)scenario->detector_names);
    g_free(scenario->detector_table);
    g_free(scenario);
}
