/* Cuts a stream into JSON objects, which may follow each other or stand in arrays. Only one is in
 * memory at a time, so a log of any length can be read. */
#ifndef FL_SIM_RECORDED_JSON_DOCUMENTS_H
#define FL_SIM_RECORDED_JSON_DOCUMENTS_H

#include <json-glib/json-glib.h>

#include "core/source.h"

enum {
    FL_JSON_MOST_MEGABYTES = 32, /* in one object */
    FL_JSON_MOST_DEPTH = 32,
};

typedef gboolean (*FlJsonVisitor)(void *data, JsonObject *object, GError **error);

/* Puts the source's name and the line ahead of any error of the text or of `visit`. */
gboolean
fl_json_read_objects(FlSource *source, FlJsonVisitor visit, void *data, GError **error);

#endif
