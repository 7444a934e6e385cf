#include "study/inputs.h"

#include "sim/metrics/hosts.h"
#include "sim/recorded/archive.h"

static gboolean
apply_override(FlSetting *settings, const char *text, GError **error)
{
    g_autoptr(FlSetting) value = fl_setting_from_override(text, error);
    if (!value)
        return FALSE;
    const char *dotted = value->name;
    const char *within_world = fl_key_within(dotted, "world");
    const char *key = within_world && *within_world ? within_world : dotted;
    if (fl_key_within(key, "files"))
        return fl_fail_at(error, value->place, NULL, "name the files on the command line instead");
    return fl_setting_put(settings, key, value, error);
}

static FlSetting *
gather(const char *const *files, const char *labels, const char *const *overrides, GError **error)
{
    static const char place[] = "the command line";
    g_autoptr(FlSetting) settings = fl_setting_new(FL_SETTING_GROUP, NULL, place);
    FlSetting *list = fl_setting_new(FL_SETTING_LIST, NULL, place);
    for (; *files; files++)
        fl_setting_add(list, NULL, fl_setting_new(FL_SETTING_STRING, *files, place));
    fl_setting_add(settings, "files", list);
    if (labels)
        fl_setting_add(settings, "labels", fl_setting_new(FL_SETTING_STRING, labels, "--labels"));
    for (; overrides && *overrides; overrides++)
        if (!apply_override(settings, *overrides, error))
            return NULL;
    return g_steal_pointer(&settings);
}

FlOptions *
fl_inputs_options(const char *const *files, const char *labels, const char *const *overrides,
                  GError **error)
{
    g_autoptr(FlSetting) settings = gather(files, labels, overrides, error);
    return settings ? fl_options_resolve(fl_archive_options, settings, error) : NULL;
}

static gboolean
fix_period(FlSetting *settings, FlTime period, GError **error)
{
    const FlSetting *given = fl_setting_find(settings, "period");
    if (given)
        return fl_fail_at(
            error, given->place, NULL,
            "the period is the model's; train a model with another world.period instead");
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT "s", period);
    fl_setting_add(settings, "period", fl_setting_new(FL_SETTING_STRING, text, "the model"));
    return TRUE;
}

FlOptions *
fl_inputs_host_options(const char *const *files, FlTime period, const char *const *overrides,
                       GError **error)
{
    g_autoptr(FlSetting) settings = gather(files, NULL, overrides, error);
    if (!settings || (period > 0 && !fix_period(settings, period, error)))
        return NULL;
    return fl_options_resolve(fl_hosts_options, settings, error);
}
