#include "core/setting.h"

#include <string.h>

#include "core/error.h"

static void
free_child(void *child)
{
    fl_setting_free(child);
}

FlSetting *
fl_setting_new(FlSettingKind kind, const char *text, const char *place)
{
    FlSetting *setting = g_new(FlSetting, 1);
    *setting = (FlSetting){.kind = kind, .text = g_strdup(text), .place = g_strdup(place)};
    if (kind == FL_SETTING_LIST || kind == FL_SETTING_GROUP)
        setting->children = g_ptr_array_new_with_free_func(free_child);
    return setting;
}

FlSetting *
fl_setting_copy(const FlSetting *setting)
{
    FlSetting *copy = fl_setting_new(setting->kind, setting->text, setting->place);
    copy->name = g_strdup(setting->name);
    copy->folder = g_strdup(setting->folder);
    copy->decimal_comma = setting->decimal_comma;
    copy->is_implied = setting->is_implied;
    for (size_t i = 0; i < fl_setting_count(setting); i++)
        g_ptr_array_add(copy->children, fl_setting_copy(fl_setting_at(setting, i)));
    return copy;
}

void
fl_setting_free(FlSetting *setting)
{
    if (!setting)
        return;
    g_clear_pointer(&setting->children, g_ptr_array_unref);
    g_free(setting->name);
    g_free(setting->text);
    g_free(setting->place);
    g_free(setting->folder);
    g_free(setting);
}

size_t
fl_setting_count(const FlSetting *setting)
{
    return setting && setting->children ? setting->children->len : 0;
}

FlSetting *
fl_setting_at(const FlSetting *setting, size_t index)
{
    g_assert(index < fl_setting_count(setting));
    return setting->children->pdata[index];
}

FlSetting *
fl_setting_find(const FlSetting *group, const char *key)
{
    const size_t length = strcspn(key, ".");
    for (size_t i = 0; i < fl_setting_count(group); i++) {
        FlSetting *child = fl_setting_at(group, i);
        if (child->name && g_ascii_strncasecmp(child->name, key, length) == 0 &&
            !child->name[length])
            return key[length] ? fl_setting_find(child, key + length + 1) : child;
    }
    return NULL;
}

/* Gives `setting` the content of `content`, which is freed. The name stays. */
static void
become(FlSetting *setting, FlSetting *content)
{
    FlSetting old = *setting;
    *setting = *content;
    setting->name = old.name;
    old.name = content->name;
    *content = old;
    fl_setting_free(content);
}

void
fl_setting_add(FlSetting *parent, const char *name, FlSetting *child)
{
    FlSetting *old = name ? fl_setting_find(parent, name) : NULL;
    if (old) {
        become(old, child);
        return;
    }
    g_free(child->name);
    child->name = g_strdup(name);
    g_ptr_array_add(parent->children, child);
}

bool
fl_setting_is_group(const FlSetting *setting)
{
    if (setting->kind == FL_SETTING_ARGUMENT)
        return setting->text[strspn(setting->text, " ")] == '{';
    return setting->kind == FL_SETTING_GROUP;
}

gboolean
fl_setting_open(FlSetting *setting, const char *key, GError **error)
{
    if (setting->kind == FL_SETTING_GROUP)
        return TRUE;
    if (setting->kind == FL_SETTING_LIST)
        return fl_fail_at(error, setting->place, key,
                          "expected a group, found a list; write { key = value; ... }");
    FlSetting *group = NULL;
    if (fl_setting_is_group(setting)) {
        group = fl_setting_parse_argument(setting, key, error);
        if (!group)
            return FALSE;
    } else {
        group = fl_setting_new(FL_SETTING_GROUP, NULL, setting->place);
        fl_setting_add(group, "type", fl_setting_copy(setting));
    }
    become(setting, group);
    return TRUE;
}

gboolean
fl_setting_put(FlSetting *group, const char *key, const FlSetting *value, GError **error)
{
    g_auto(GStrv) names = g_strsplit(key, ".", FL_SETTING_MAX_DEPTH + 1);
    const size_t depth = g_strv_length(names);
    if (depth == 0 || depth > FL_SETTING_MAX_DEPTH ||
        g_strv_contains((const char *const *)names, ""))
        return fl_fail_at(error, value->place, NULL,
                          "\"%s\" is not a key; write names joined by dots, as in world.type", key);
    for (size_t i = 0; i < depth; i++) {
        if (group->kind == FL_SETTING_LIST)
            return fl_fail_at(error, value->place, key, "a list has no keys; give the whole list");
        if (!fl_setting_open(group, NULL, error))
            return FALSE;
        group->is_implied = true;
        if (i + 1 == depth)
            fl_setting_add(group, names[i], fl_setting_copy(value));
        else if (!fl_setting_find(group, names[i]))
            fl_setting_add(group, names[i], fl_setting_new(FL_SETTING_GROUP, NULL, value->place));
        group = fl_setting_find(group, names[i]);
    }
    return TRUE;
}

bool
fl_key_is_name(const char *word)
{
    return g_ascii_isalpha(*word) &&
           !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] &&
           g_ascii_strcasecmp(word, "true") != 0 && g_ascii_strcasecmp(word, "false") != 0;
}

const char *
fl_key_within(const char *key, const char *parent)
{
    const size_t length = strlen(parent);
    if (g_ascii_strncasecmp(key, parent, length) != 0 || (key[length] && key[length] != '.'))
        return NULL;
    return key + length + (key[length] == '.');
}

char *
fl_key_join(const char *parent, const char *name)
{
    const bool both = parent && *parent && name && *name;
    return g_strconcat(parent ? parent : "", both ? "." : "", name, NULL);
}

gboolean
fl_fail_at(GError **error, const char *place, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *argument = g_strconcat("--set ", key, NULL);
    const bool name_key = key && *key && g_ascii_strcasecmp(place, argument) != 0;
    g_autofree char *message = name_key ? g_strdup_printf("%s: %s: %s", place, key, cause)
                                        : g_strdup_printf("%s: %s", place, cause);
    /* The message quotes the user's bytes, which must not steer a terminal. */
    g_autofree char *shown = g_utf8_make_valid(message, -1);
    for (char *c = shown; *c; c++) {
        if (g_ascii_iscntrl(*c))
            *c = '?';
    }
    return fl_fail(error, FL_ERROR_INPUT, "%s", shown);
}

FlSetting *
fl_setting_from_override(const char *text, GError **error)
{
    const size_t key_length = strcspn(text, "=");
    g_autofree char *key = g_strstrip(g_strndup(text, key_length));
    g_autofree char *place = g_strconcat("--set ", key, NULL);
    if (!text[key_length]) {
        fl_fail_at(error, place, NULL, "the value is missing; write --set KEY=VALUE");
        return NULL;
    }
    FlSetting *value = fl_setting_new(FL_SETTING_ARGUMENT, text + key_length + 1, place);
    value->name = g_steal_pointer(&key);
    return value;
}
