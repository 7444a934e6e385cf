#include <string.h>

#include "core/number.h"
#include "core/options_private.h"

void
fl_options_free(FlOptions *options)
{
    if (!options)
        return;
    for (size_t i = 0; i < options->count; i++) {
        FlOptionEntry *entry = &options->entries[i];
        for (size_t j = 0; j < entry->count; j++) {
            g_free(entry->values[j].text);
            fl_options_free(entry->values[j].child);
        }
        g_free(entry->values);
        g_free(entry->place);
    }
    g_free(options->entries);
    g_free(options->key);
    g_free(options->place);
    g_free(options);
}

static const FlOptionEntry *
find_entry(const FlOptions *options, const char *key)
{
    for (size_t i = 0; i < options->count; i++) {
        if (strcmp(options->entries[i].row.name, key) == 0)
            return &options->entries[i];
    }
    g_error("the option table has no row named %s", key);
}

/* `types` has a bit for each type that the row may have. */
static const FlOptionValue *
find_value(const FlOptions *options, const char *key, size_t index, unsigned types)
{
    const FlOptionEntry *entry = find_entry(options, key);
    if (!(types & 1U << entry->row.type) || index >= entry->count)
        g_error("the option %s has no value %zu of the type asked for", key, index);
    return &entry->values[index];
}

size_t
fl_options_count(const FlOptions *options, const char *key)
{
    return find_entry(options, key)->count;
}

int64_t
fl_options_int_at(const FlOptions *options, const char *key, size_t index)
{
    return find_value(options, key, index, 1U << FL_OPTION_INT)->integer;
}

double
fl_options_real_at(const FlOptions *options, const char *key, size_t index)
{
    return find_value(options, key, index, 1U << FL_OPTION_REAL)->real;
}

const char *
fl_options_text_at(const FlOptions *options, const char *key, size_t index)
{
    const unsigned types = 1U << FL_OPTION_TEXT | 1U << FL_OPTION_PATH | 1U << FL_OPTION_CHOICE;
    return find_value(options, key, index, types)->text;
}

int
fl_options_choice_at(const FlOptions *options, const char *key, size_t index)
{
    return (int)find_value(options, key, index, 1U << FL_OPTION_CHOICE)->integer;
}

const FlOptions *
fl_options_child_at(const FlOptions *options, const char *key, size_t index)
{
    return find_value(options, key, index, 1U << FL_OPTION_GROUP | 1U << FL_OPTION_MODULE)->child;
}

bool
fl_options_bool(const FlOptions *options, const char *key)
{
    return find_value(options, key, 0, 1U << FL_OPTION_BOOL)->integer;
}

int64_t
fl_options_int(const FlOptions *options, const char *key)
{
    return fl_options_int_at(options, key, 0);
}

double
fl_options_real(const FlOptions *options, const char *key)
{
    return fl_options_real_at(options, key, 0);
}

const char *
fl_options_text(const FlOptions *options, const char *key)
{
    return fl_options_count(options, key) ? fl_options_text_at(options, key, 0) : NULL;
}

int
fl_options_choice(const FlOptions *options, const char *key)
{
    return fl_options_choice_at(options, key, 0);
}

const FlOptions *
fl_options_child(const FlOptions *options, const char *key)
{
    return fl_options_count(options, key) ? fl_options_child_at(options, key, 0) : NULL;
}

const FlModule *
fl_options_module(const FlOptions *options)
{
    return options->module;
}

void
fl_options_foreach_path(const FlOptions *options, void (*func)(const char *path, void *data),
                        void *data)
{
    for (size_t i = 0; i < options->count; i++) {
        const FlOptionEntry *entry = &options->entries[i];
        for (size_t j = 0; j < entry->count; j++) {
            if (entry->values[j].child)
                fl_options_foreach_path(entry->values[j].child, func, data);
            else if (entry->row.type == FL_OPTION_PATH)
                func(entry->values[j].text, data);
        }
    }
}

gboolean
fl_options_reject(const FlOptions *options, const char *key, GError **error, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *place = key ? find_entry(options, key)->place : NULL;
    g_autofree char *dotted = fl_key_join(options->key, key);
    return fl_fail_at(error, place ? place : options->place, dotted, "%s", message);
}

static FlSetting *
value_to_setting(FlOptionType type, const FlOptionValue *value)
{
    if (value->child) {
        FlSetting *group = fl_options_to_setting(value->child);
        if (type == FL_OPTION_MODULE) {
            FlSetting *name = fl_setting_new(FL_SETTING_STRING, value->text, NULL);
            name->name = g_strdup("type");
            g_ptr_array_insert(group->children, 0, name);
        }
        return group;
    }
    if (value->text)
        return fl_setting_new(FL_SETTING_STRING, value->text, NULL);
    if (type == FL_OPTION_BOOL)
        return fl_setting_new(FL_SETTING_BARE, value->integer ? "true" : "false", NULL);
    char number[FL_NUMBER_SIZE];
    if (type == FL_OPTION_REAL)
        fl_number_format_real(value->real, number);
    else
        fl_number_format_int(value->integer, number);
    return fl_setting_new(FL_SETTING_BARE, number, NULL);
}

static FlSetting *
entry_to_setting(const FlOptionEntry *entry)
{
    if (entry->count == 1 && !(entry->row.list && entry->values->child))
        return value_to_setting(entry->row.type, entry->values);
    FlSetting *list = fl_setting_new(FL_SETTING_LIST, NULL, NULL);
    for (size_t i = 0; i < entry->count; i++)
        fl_setting_add(list, NULL, value_to_setting(entry->row.type, &entry->values[i]));
    return list;
}

FlSetting *
fl_options_to_setting(const FlOptions *options)
{
    FlSetting *group = fl_setting_new(FL_SETTING_GROUP, NULL, NULL);
    for (size_t i = 0; i < options->count; i++) {
        const FlOptionEntry *entry = &options->entries[i];
        if (entry->count || entry->row.fallback)
            fl_setting_add(group, entry->row.name, entry_to_setting(entry));
    }
    return group;
}

char *
fl_options_format(const FlOptions *options)
{
    g_autoptr(FlSetting) group = fl_options_to_setting(options);
    return fl_setting_format(group);
}
