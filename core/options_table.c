/* Questions about option tables. */
#include <string.h>

#include "core/error.h"
#include "core/number.h"
#include "core/options_private.h"

FlOption *
fl_option_find_row(const GArray *rows, const char *name)
{
    for (guint i = 0; i < rows->len; i++) {
        if (g_ascii_strcasecmp(g_array_index(rows, FlOption, i).name, name) == 0)
            return &g_array_index(rows, FlOption, i);
    }
    return NULL;
}

static void
append_rows(GArray *rows, const FlOption *table)
{
    for (const FlOption *row = table; row && row->type != FL_OPTION_END; row++) {
        if (row->type == FL_OPTION_INCLUDE) {
            append_rows(rows, row->table);
        } else if (row->type != FL_OPTION_DEFAULT) {
            if (fl_option_find_row(rows, row->name))
                g_error("an option table has two rows named %s", row->name);
            g_array_append_vals(rows, row, 1);
        }
    }
    for (const FlOption *row = table; row && row->type != FL_OPTION_END; row++) {
        if (row->type != FL_OPTION_DEFAULT)
            continue;
        FlOption *included = fl_option_find_row(rows, row->name);
        g_assert_nonnull(included);
        included->fallback = row->fallback;
    }
}

GArray *
fl_option_rows(const FlOption *table)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(FlOption));
    append_rows(rows, table);
    return rows;
}

/* The spellings of one choice or module, joined by "|"; NULL after the last. */
static const char *
spellings_at(const FlOption *row, int index)
{
    if (row->type == FL_OPTION_CHOICE)
        return row->choices[index];
    return row->modules[index] ? row->modules[index]->name : NULL;
}

GStrv
fl_option_names(const FlOption *row)
{
    GPtrArray *names = g_ptr_array_new();
    const char *spellings = NULL;
    for (int i = 0; (spellings = spellings_at(row, i)); i++)
        g_ptr_array_add(names, g_strndup(spellings, strcspn(spellings, "|")));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

int
fl_option_find_name(const FlOption *row, const char *word)
{
    for (int i = 0; spellings_at(row, i); i++) {
        g_auto(GStrv) spellings = g_strsplit(spellings_at(row, i), "|", -1);
        for (size_t j = 0; spellings[j]; j++) {
            if (g_ascii_strcasecmp(spellings[j], word) == 0)
                return i;
        }
    }
    return -1;
}

static char *
format_bound(const FlOption *row, double bound)
{
    char text[FL_NUMBER_SIZE];
    if (row->type == FL_OPTION_REAL)
        fl_number_format_real(bound, text);
    else
        fl_number_format_int(bound >= 0x1p63 ? INT64_MAX : (int64_t)MAX(bound, -0x1p63), text);
    return g_strdup(text);
}

char *
fl_option_range(const FlOption *row)
{
    g_autofree char *min = format_bound(row, row->min);
    g_autofree char *max = format_bound(row, row->max);
    g_autofree char *range = row->min <= -G_MAXDOUBLE && row->max >= G_MAXDOUBLE
                                 ? g_strdup("any number")
                             : row->max >= G_MAXDOUBLE ? g_strconcat("at least ", min, NULL)
                                                       : g_strconcat(min, " to ", max, NULL);
    return g_strjoin(" ", range, row->unit, NULL);
}

/* The table below a row: a group's, or that of the module that is chosen there. */
static const FlOption *
table_below(const FlOption *row, const FlSetting *given)
{
    if (row->type != FL_OPTION_MODULE)
        return row->table;
    const FlSetting *type = given && given->children ? fl_setting_find(given, "type") : given;
    const char *name = type && type->text ? type->text : row->fallback;
    const int index = name ? fl_option_find_name(row, name) : -1;
    return index < 0 ? NULL : row->modules[index]->options;
}

/* Appends every dotted key that ends in `name`. */
static void
find_elsewhere(GString *found, const char *name, const FlOption *table, const FlSetting *group,
               const char *parent)
{
    g_autoptr(GArray) rows = fl_option_rows(table);
    for (guint i = 0; i < rows->len; i++) {
        const FlOption *row = &g_array_index(rows, FlOption, i);
        const FlSetting *given = fl_setting_find(group, row->name);
        g_autofree char *key = fl_key_join(parent, row->name);
        if (g_ascii_strcasecmp(row->name, name) == 0)
            g_string_append_printf(found, "%s%s%s", found->len ? " or " : "",
                                   parent ? "" : "the top level, as ", key);
        find_elsewhere(found, name, table_below(row, given), given, key);
    }
}

char *
fl_option_advise(const char *name, const GArray *rows, const FlOption *root_table,
                 const FlSetting *root)
{
    g_autoptr(GString) found = g_string_new(NULL);
    find_elsewhere(found, name, root_table, root, NULL);
    if (found->len)
        return g_strdup_printf("it belongs at %s", found->str);
    g_autofree const char **names = g_new0(const char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++)
        names[i] = g_array_index(rows, FlOption, i).name;
    return fl_suggest(name, names);
}
