/* Checks settings against an option table and fills in the defaults. */
#include <string.h>

#include "core/error.h"
#include "core/options_private.h"

typedef struct {
    const FlOption *root_table;
    const FlSetting *root;
    GError **error;
} Resolver;

static gboolean
check_range(const FlOption *row, const FlSetting *setting, double value, GError **problem)
{
    if (value >= row->min && value <= row->max)
        return TRUE;
    g_autofree char *range = fl_option_range(row);
    return fl_fail(problem, FL_ERROR_INPUT, "%.40s is out of range; give %s", setting->text, range);
}

/* Reads the name of a choice or a module as its index and first spelling. */
static gboolean
read_name(const FlOption *row, const FlSetting *setting, FlOptionValue *value, GError **problem)
{
    g_autofree char *word = fl_setting_to_text(setting, problem);
    if (!word)
        return FALSE;
    g_auto(GStrv) names = fl_option_names(row);
    value->integer = fl_option_find_name(row, g_strstrip(word));
    if (value->integer < 0) {
        g_autofree char *advice = fl_suggest(word, (const char *const *)names);
        return fl_fail(problem, FL_ERROR_INPUT, "unknown %s \"%.40s\"; %s",
                       row->type == FL_OPTION_MODULE ? "type" : "value", word, advice);
    }
    value->text = g_strdup(names[value->integer]);
    return TRUE;
}

static gboolean
read_scalar(const FlOption *row, const FlSetting *setting, FlOptionValue *value, GError **problem)
{
    bool truth = false;
    switch (row->type) {
    case FL_OPTION_BOOL:
        if (!fl_setting_to_bool(setting, &truth, problem))
            return FALSE;
        value->integer = truth;
        return TRUE;
    case FL_OPTION_INT:
        return fl_setting_to_int(setting, &value->integer, problem) &&
               check_range(row, setting, (double)value->integer, problem);
    case FL_OPTION_REAL:
        return fl_setting_to_real(setting, &value->real, problem) &&
               check_range(row, setting, value->real, problem);
    case FL_OPTION_TEXT:
        return (value->text = fl_setting_to_text(setting, problem)) != NULL;
    case FL_OPTION_PATH:
        return (value->text = fl_setting_to_path(setting, problem)) != NULL;
    default:
        return read_name(row, setting, value, problem);
    }
}

static gboolean
resolve_scalar(const FlOption *row, const FlSetting *setting, const char *key, FlOptionValue *value,
               GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (read_scalar(row, setting, value, &problem))
        return TRUE;
    return fl_fail_at(error, setting->place, key, "%s", problem->message);
}

/* Whether two groups are of different modules. */
static bool
types_differ(const FlSetting *group, const FlSetting *other)
{
    const FlSetting *a = fl_setting_find(group, "type");
    const FlSetting *b = fl_setting_find(other, "type");
    return a && b && (!a->text || g_ascii_strcasecmp(a->text, b->text) != 0);
}

/* Adds what `group` lacks from a default that is itself a group or a module. */
static void
inherit(FlSetting *group, FlSetting *defaults)
{
    if (types_differ(group, defaults))
        return;
    for (size_t i = 0; i < fl_setting_count(defaults); i++) {
        FlSetting *fallback = fl_setting_at(defaults, i);
        FlSetting *given = fl_setting_find(group, fallback->name);
        if (!given)
            fl_setting_add(group, fallback->name, fl_setting_copy(fallback));
        else if ((fl_setting_is_group(given) || fl_setting_is_group(fallback)) &&
                 fl_setting_open(fallback, NULL, NULL) && fl_setting_open(given, NULL, NULL))
            inherit(given, fallback);
    }
}

/* A copy of the setting of a GROUP or MODULE row, as a group. */
static FlSetting *
open_group(const FlOption *row, const FlSetting *setting, const char *key, GError **error)
{
    g_autoptr(FlSetting) group = fl_setting_copy(setting);
    if (!fl_setting_open(group, key, error))
        return NULL;
    if (row->type == FL_OPTION_GROUP && !fl_setting_is_group(setting)) {
        fl_fail_at(error, setting->place, key,
                   "expected a group, found one value; write { key = value; ... }");
        return NULL;
    }
    if (row->fallback && !row->list) {
        g_autoptr(FlSetting) defaults =
            fl_setting_new(FL_SETTING_ARGUMENT, row->fallback, setting->place);
        if (!fl_setting_open(defaults, key, error))
            return NULL;
        inherit(group, defaults);
    }
    return g_steal_pointer(&group);
}

static FlOptions *
resolve_group(const Resolver *resolver, const FlOption *table, const FlSetting *group,
              const char *key);

static gboolean
resolve_module(const Resolver *resolver, const FlOption *row, FlSetting *group, const char *key,
               FlOptionValue *value)
{
    FlSetting *type = fl_setting_find(group, "type");
    if (!type) {
        g_auto(GStrv) names = fl_option_names(row);
        g_autofree char *advice = fl_suggest("", (const char *const *)names);
        return fl_fail_at(resolver->error, group->place, key, "type is missing; %s", advice);
    }
    if (!resolve_scalar(row, type, key, value, resolver->error))
        return FALSE;
    const FlModule *module = row->modules[value->integer];
    g_ptr_array_remove(group->children, type);
    value->child = resolve_group(resolver, module->options, group, key);
    if (value->child)
        value->child->module = module;
    return value->child != NULL;
}

static gboolean
resolve_value(const Resolver *resolver, const FlOption *row, const FlSetting *setting,
              const char *key, FlOptionValue *value)
{
    if (row->type != FL_OPTION_GROUP && row->type != FL_OPTION_MODULE)
        return resolve_scalar(row, setting, key, value, resolver->error);
    g_autoptr(FlSetting) group = open_group(row, setting, key, resolver->error);
    if (!group)
        return FALSE;
    if (row->type == FL_OPTION_MODULE)
        return resolve_module(resolver, row, group, key, value);
    value->child = resolve_group(resolver, row->table, group, key);
    return value->child != NULL;
}

/* NULL if the key stays unset. */
static FlSetting *
default_of(const FlOption *row, const char *place)
{
    if (row->fallback)
        return fl_setting_new(FL_SETTING_ARGUMENT, row->fallback, place);
    if (row->type == FL_OPTION_GROUP && !row->list)
        return fl_setting_new(FL_SETTING_GROUP, NULL, place);
    return NULL;
}

static gboolean
resolve_entry(const Resolver *resolver, FlOptionEntry *entry, const FlSetting *group,
              const char *parent)
{
    const FlOption *row = &entry->row;
    const FlSetting *setting = fl_setting_find(group, row->name);
    g_autoptr(FlSetting) fallback = setting ? NULL : default_of(row, group->place);
    if (setting)
        entry->place = g_strdup(setting->place);
    else
        setting = fallback;
    if (!setting)
        return TRUE;

    g_autofree char *key = fl_key_join(parent, row->name);
    if (row->list && setting->is_implied)
        return fl_fail_at(resolver->error, setting->place, key,
                          "a list has no keys; give the whole list");
    g_autoptr(FlSetting) list = row->list ? fl_setting_to_list(setting) : NULL;
    entry->count = list ? fl_setting_count(list) : 1;
    entry->values = g_new0(FlOptionValue, entry->count);
    if (entry->count == 0 && g_strcmp0(row->fallback, "[]") != 0)
        return fl_fail_at(resolver->error, setting->place, key,
                          "the list is empty; give at least one value");
    for (size_t i = 0; i < entry->count; i++) {
        if (!resolve_value(resolver, row, list ? fl_setting_at(list, i) : setting, key,
                           &entry->values[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_keys(const Resolver *resolver, const GArray *rows, const FlSetting *group, const char *parent)
{
    for (size_t i = 0; i < fl_setting_count(group); i++) {
        const FlSetting *setting = fl_setting_at(group, i);
        if (fl_option_find_row(rows, setting->name))
            continue;
        g_autofree char *key = fl_key_join(parent, setting->name);
        g_autofree char *advice =
            fl_option_advise(setting->name, rows, resolver->root_table, resolver->root);
        return fl_fail_at(resolver->error, setting->place, key, "unknown key; %s", advice);
    }
    return TRUE;
}

static FlOptions *
resolve_group(const Resolver *resolver, const FlOption *table, const FlSetting *group,
              const char *key)
{
    g_autoptr(GArray) rows = fl_option_rows(table);
    if (!check_keys(resolver, rows, group, key))
        return NULL;
    g_autoptr(FlOptions) options = g_new(FlOptions, 1);
    *options = (FlOptions){.key = g_strdup(key),
                           .place = g_strdup(group->place),
                           .entries = g_new0(FlOptionEntry, rows->len),
                           .count = rows->len};
    for (guint i = 0; i < rows->len; i++) {
        options->entries[i].row = g_array_index(rows, FlOption, i);
        if (!resolve_entry(resolver, &options->entries[i], group, key))
            return NULL;
    }
    return g_steal_pointer(&options);
}

FlOptions *
fl_options_resolve(const FlOption *table, const FlSetting *group, GError **error)
{
    const Resolver resolver = {table, group, error};
    return resolve_group(&resolver, table, group, NULL);
}

FlOptions *
fl_options_parse(const FlOption *table, const char *text, GError **error)
{
    g_autoptr(FlSetting) group = fl_setting_parse(text, "options", error);
    return group ? fl_options_resolve(table, group, error) : NULL;
}
