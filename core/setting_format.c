#include <string.h>

#include "core/setting.h"

enum {
    INDENT = 2,
    LINE_COLUMNS = 100
};

static void
append_string(GString *out, const char *text)
{
    const bool is_utf8 = g_utf8_validate(text, -1, NULL);
    g_string_append_c(out, '"');
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_printf(out, "\\%c", *c);
        else if (g_ascii_iscntrl(*c) || (!is_utf8 && !g_ascii_isprint(*c)))
            g_string_append_printf(out, "\\x%02X", (unsigned char)*c);
        else
            g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}

static const char *
brackets_of(const FlSetting *setting)
{
    if (setting->kind == FL_SETTING_GROUP)
        return "{}";
    for (size_t i = 0; i < fl_setting_count(setting); i++) {
        if (fl_setting_at(setting, i)->children)
            return "()";
    }
    return "[]";
}

static void
append_on_one_line(GString *out, const FlSetting *setting)
{
    if (setting->kind == FL_SETTING_STRING) {
        append_string(out, setting->text);
        return;
    }
    if (setting->text) {
        g_string_append(out, setting->text);
        return;
    }
    const char *brackets = brackets_of(setting);
    const bool is_group = setting->kind == FL_SETTING_GROUP;
    g_string_append_c(out, brackets[0]);
    for (size_t i = 0; i < fl_setting_count(setting); i++) {
        const FlSetting *child = fl_setting_at(setting, i);
        if (is_group)
            g_string_append_printf(out, " %s = ", child->name);
        else if (i)
            g_string_append(out, ", ");
        append_on_one_line(out, child);
        g_string_append(out, is_group ? ";" : "");
    }
    g_string_append_printf(out, "%s%c", is_group ? " " : "", brackets[1]);
}

char *
fl_setting_format_value(const FlSetting *setting)
{
    GString *out = g_string_new(NULL);
    append_on_one_line(out, setting);
    return g_string_free(out, FALSE);
}

/* A named group has a line for each key; anything else takes one line if it fits. */
static void
append_members(GString *out, const FlSetting *parent, int indent)
{
    const size_t count = fl_setting_count(parent);
    for (size_t i = 0; i < count; i++) {
        const FlSetting *child = fl_setting_at(parent, i);
        const size_t line_start = out->len;
        g_string_append_printf(out, "%*s", indent, "");
        if (child->name)
            g_string_append_printf(out, "%s = ", child->name);
        g_autofree char *line = fl_setting_format_value(child);
        const bool fits = out->len - line_start + strlen(line) < LINE_COLUMNS;
        const bool is_section =
            child->name && child->kind == FL_SETTING_GROUP && fl_setting_count(child) > 1;
        if (child->text || (fits && !is_section)) {
            g_string_append(out, line);
        } else {
            const char *brackets = brackets_of(child);
            g_string_append_printf(out, "%c\n", brackets[0]);
            append_members(out, child, indent + INDENT);
            g_string_append_printf(out, "%*s%c", indent, "", brackets[1]);
        }
        g_string_append(out, child->name ? ";\n" : i + 1 < count ? ",\n" : "\n");
    }
}

char *
fl_setting_format(const FlSetting *group)
{
    GString *out = g_string_new(NULL);
    append_members(out, group, 0);
    return g_string_free(out, FALSE);
}
