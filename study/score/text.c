#include "study/score/text.h"

#include <math.h>

#include "core/number.h"

void
fl_append_plain(GString *text, const char *foreign, int width)
{
    g_autofree char *valid = g_utf8_make_valid(foreign, -1);
    for (const char *c = valid; *c; c = g_utf8_next_char(c), width--)
        g_string_append_unichar(text,
                                g_unichar_isprint(g_utf8_get_char(c)) ? g_utf8_get_char(c) : '?');
    g_string_append_printf(text, "%*s", MAX(width, 0), "");
}

void
fl_json_set_text(JsonObject *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_string_member(object, key, valid);
}

void
fl_json_set_number(JsonObject *object, const char *key, double value)
{
    if (isfinite(value))
        json_object_set_double_member(object, key, value);
    else
        json_object_set_null_member(object, key);
}

char *
fl_json_format(JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(root, TRUE);
    return g_strconcat(text, "\n", NULL);
}

static void
append_label(GString *feed, char opening, const char *name, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_string_append_printf(feed, "%c%s=\"", opening, name);
    for (const char *c = valid; *c; c++) {
        if (*c == '\\' || *c == '"' || *c == '\n')
            g_string_append_c(feed, '\\');
        g_string_append_c(feed, *c == '\n' ? 'n' : *c);
    }
    g_string_append_c(feed, '"');
}

void
fl_gauge_open(GString *feed, const char *metric, const char *detector)
{
    g_string_append_printf(feed, "faultlab_%s", metric);
    append_label(feed, '{', "detector", detector);
}

void
fl_gauge_label(GString *feed, const char *name, const char *value)
{
    append_label(feed, ',', name, value);
}

void
fl_gauge_close(GString *feed, double value)
{
    char number[FL_NUMBER_SIZE];
    fl_number_format_real(value, number);
    g_string_append_printf(feed, "} %s\n", isinf(value) ? (value > 0 ? "+Inf" : "-Inf") : number);
}

void
fl_gauge_declare(GString *feed, const char *metric, const char *help)
{
    g_string_append_printf(feed, FL_PROMETHEUS_START "%s %s\n# TYPE faultlab_%s gauge\n", metric,
                           help, metric);
}
