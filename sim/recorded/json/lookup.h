/* Members of JSON objects by a dotted path. `object` may be NULL, and a member of another type
 * than the one asked for is as good as absent. */
#ifndef FL_SIM_RECORDED_JSON_LOOKUP_H
#define FL_SIM_RECORDED_JSON_LOOKUP_H

#include <json-glib/json-glib.h>

JsonNode *
fl_json_find(JsonObject *object, const char *path);

/* `node` may be NULL. */
JsonObject *
fl_json_as_object(JsonNode *node);
JsonArray *
fl_json_as_array(JsonNode *node);

/* "" if it is absent. */
const char *
fl_json_text(JsonObject *object, const char *path);

/* A number, a text that spells one, or 0 or 1 for a boolean; else NaN. */
double
fl_json_number(JsonObject *object, const char *path);
double
fl_json_as_number(JsonNode *node);

#endif
