/* Describes an option table to its users. */
#include <string.h>

#include "core/options_private.h"

enum {
    LINE_COLUMNS = 100,
    INDENT = 4
};

/* Appends `text` from column `first`; further lines start at column `rest`. */
static void
append_wrapped(GString *out, const char *text, int first, int rest)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_string_append_printf(out, "%*s", first, "");
    glong column = first;
    for (size_t i = 0; words[i]; i++) {
        const glong width = g_utf8_strlen(words[i], -1);
        if (i && column + 1 + width > LINE_COLUMNS) {
            g_string_append_printf(out, "\n%*s", rest, "");
            column = rest;
        } else if (i) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append(out, words[i]);
        column += width;
    }
    g_string_append_c(out, '\n');
}

static char *
describe_values(const FlOption *row)
{
    static const char *const types[] = {
        [FL_OPTION_BOOL] = "true or false", [FL_OPTION_INT] = "integer",
        [FL_OPTION_REAL] = "number",        [FL_OPTION_TEXT] = "text",
        [FL_OPTION_PATH] = "path",          [FL_OPTION_CHOICE] = "one of",
        [FL_OPTION_GROUP] = "group",        [FL_OPTION_MODULE] = "a type, one of",
    };
    GString *out = g_string_new(types[row->type]);
    if (row->type == FL_OPTION_INT || row->type == FL_OPTION_REAL) {
        g_autofree char *range = fl_option_range(row);
        g_string_append_printf(out, ", %s", range);
    } else if (row->type == FL_OPTION_CHOICE || row->type == FL_OPTION_MODULE) {
        g_auto(GStrv) names = fl_option_names(row);
        for (size_t i = 0; names[i]; i++)
            g_string_append_printf(out, "%s %s", i ? "," : "",
                                   row->choices ? row->choices[i] : names[i]);
    } else if (row->unit) {
        g_string_append_printf(out, ", %s", row->unit);
    }
    if (row->list)
        g_string_append(out, "; or a list of them");
    if (row->fallback)
        g_string_append_printf(out, "; default %s", *row->fallback ? row->fallback : "\"\"");
    else if (row->type != FL_OPTION_GROUP)
        g_string_append(out, "; no default");
    return g_string_free(out, FALSE);
}

static void
append_table(GString *out, const FlOption *table, const char *parent, int indent);

static void
append_modules(GString *out, const FlOption *row, const char *key)
{
    for (const FlModule *const *module = row->modules; *module; module++) {
        g_autofree char *title =
            g_strdup_printf("%s.type = %s: %s", key, (*module)->name, (*module)->summary);
        append_wrapped(out, title, INDENT, 2 * INDENT);
        append_table(out, (*module)->options, key, 2 * INDENT);
    }
}

static void
append_table(GString *out, const FlOption *table, const char *parent, int indent)
{
    g_autoptr(GArray) rows = fl_option_rows(table);
    for (guint i = 0; i < rows->len; i++) {
        const FlOption *row = &g_array_index(rows, FlOption, i);
        g_autofree char *key = fl_key_join(parent, row->name);
        g_autofree char *values = describe_values(row);
        g_autofree char *title = g_strdup_printf("%s (%s)", key, values);
        append_wrapped(out, title, indent, indent + 2 * INDENT);
        if (row->help)
            append_wrapped(out, row->help, indent + INDENT, indent + INDENT);
        if (row->type == FL_OPTION_GROUP)
            append_table(out, row->table, key, indent);
        /* One level only, as a module may offer itself as its own child. */
        if (row->type == FL_OPTION_MODULE && indent == 0)
            append_modules(out, row, key);
    }
}

char *
fl_options_help(const FlOption *table)
{
    GString *out = g_string_new(NULL);
    append_table(out, table, NULL, 0);
    return g_string_free(out, FALSE);
}
