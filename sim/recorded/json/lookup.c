#include "sim/recorded/json/lookup.h"

#include <math.h>
#include <string.h>

#include "core/number.h"

JsonObject *
fl_json_as_object(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonNode *
fl_json_find(JsonObject *object, const char *path)
{
    for (const char *dot; object && (dot = strchr(path, '.')); path = dot + 1) {
        g_autofree char *name = g_strndup(path, (size_t)(dot - path));
        object = fl_json_as_object(json_object_get_member(object, name));
    }
    return object ? json_object_get_member(object, path) : NULL;
}

const char *
fl_json_text(JsonObject *object, const char *path)
{
    JsonNode *node = fl_json_find(object, path);
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                   : "";
}

/* smartctl spells fractions as text, with the decimal mark of its locale. */
static double
parse_text(const char *text)
{
    char plain[FL_NUMBER_SIZE];
    return fl_number_respell(text, strchr(text, ',') ? ',' : '.', plain)
               ? g_ascii_strtod(plain, NULL)
               : (double)NAN;
}

double
fl_json_as_number(JsonNode *node)
{
    if (!node || !JSON_NODE_HOLDS_VALUE(node))
        return (double)NAN;
    const double number = json_node_get_value_type(node) == G_TYPE_STRING
                              ? parse_text(json_node_get_string(node))
                              : json_node_get_double(node);
    return isfinite(number) ? number : (double)NAN;
}

double
fl_json_number(JsonObject *object, const char *path)
{
    return fl_json_as_number(fl_json_find(object, path));
}

JsonArray *
fl_json_as_array(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}
