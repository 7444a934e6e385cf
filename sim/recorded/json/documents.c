#include "sim/recorded/json/documents.h"

#include <string.h>

#include "core/error.h"

enum {
    CHUNK_BYTES = 1 << 16
};

typedef struct {
    FlJsonVisitor visit;
    void *data;
    GString *text; /* of the open object */
    size_t line;
    size_t first_line; /* of the open object */
    size_t array_line; /* where the open array of objects began; 0 if there is none */
    size_t depth;
    bool in_string, after_backslash;
} Splitter;

static gboolean
close_object(Splitter *splitter, GError **error)
{
    GString *text = splitter->text;
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    g_autoptr(GError) problem = NULL;
    if (!json_parser_load_from_data(parser, text->str, (gssize)text->len, &problem)) {
        /* Of the parser's "<data>:LINE:COLUMN: cause" only the line can be trusted. */
        const char *colon = strchr(problem->message, ':');
        const size_t line = colon ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
        splitter->line = splitter->first_line + MAX(line, 1) - 1;
        return fl_fail(error, FL_ERROR_INPUT, "%s",
                       line ? "the JSON is corrupt here" : problem->message);
    }
    g_string_truncate(text, 0);
    if (splitter->visit(splitter->data, json_node_get_object(json_parser_get_root(parser)), error))
        return TRUE;
    splitter->line = splitter->first_line;
    return FALSE;
}

static gboolean
refuse_byte(char byte, GError **error)
{
    if (!g_ascii_isgraph(byte))
        return fl_fail(error, FL_ERROR_INPUT, "the JSON is corrupt: it holds the byte 0x%02x",
                       (unsigned char)byte);
    return fl_fail(error, FL_ERROR_INPUT,
                   "\"%c\" has no place here; the file should hold only the JSON that a tool such "
                   "as `smartctl --json` or Prometheus writes",
                   byte);
}

static gboolean
take_between_objects(Splitter *splitter, char byte, GError **error)
{
    if (byte == '{') {
        splitter->depth = 1;
        splitter->first_line = splitter->line;
        g_string_append_c(splitter->text, byte);
    } else if (byte == '[' && !splitter->array_line) {
        splitter->array_line = splitter->line;
    } else if (byte == ']' && splitter->array_line) {
        splitter->array_line = 0;
    } else if (byte != ',' && !g_ascii_isspace(byte)) {
        return refuse_byte(byte, error);
    }
    return TRUE;
}

static gboolean
take_in_string(Splitter *splitter, char byte, GError **error)
{
    if (byte == '\n' || byte == '\r')
        return fl_fail(error, FL_ERROR_INPUT, "the JSON is cut off: a text has no closing quote");
    if (byte == '\0')
        return refuse_byte(byte, error);
    splitter->in_string = splitter->after_backslash || byte != '"';
    splitter->after_backslash = !splitter->after_backslash && byte == '\\';
    return TRUE;
}

/* JSON-GLib also takes comments and single quotes, which would hide brackets from this count. */
static gboolean
take_in_object(Splitter *splitter, char byte, GError **error)
{
    switch (byte) {
    case '"':
        splitter->in_string = true;
        return TRUE;
    case '{':
    case '[':
        return ++splitter->depth <= FL_JSON_MOST_DEPTH ||
               fl_fail(error, FL_ERROR_INPUT, "the JSON nests more than %d levels deep",
                       FL_JSON_MOST_DEPTH);
    case '}':
    case ']':
        return --splitter->depth > 0 || close_object(splitter, error);
    default:
        return g_ascii_isspace(byte) || g_ascii_isalnum(byte) || (byte && strchr(":,.+-", byte)) ||
               refuse_byte(byte, error);
    }
}

static gboolean
take(Splitter *splitter, char byte, GError **error)
{
    if (splitter->depth == 0)
        return take_between_objects(splitter, byte, error);
    if (splitter->text->len >= (size_t)FL_JSON_MOST_MEGABYTES << 20) {
        splitter->line = splitter->first_line;
        return fl_fail(error, FL_ERROR_INPUT,
                       "the JSON object that starts here is cut off, or larger than %d MB",
                       FL_JSON_MOST_MEGABYTES);
    }
    g_string_append_c(splitter->text, byte);
    return splitter->in_string ? take_in_string(splitter, byte, error)
                               : take_in_object(splitter, byte, error);
}

gboolean
fl_json_read_objects(FlSource *source, FlJsonVisitor visit, void *data, GError **error)
{
    const char *name = fl_source_name(source);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    Splitter splitter = {.visit = visit, .data = data, .text = text, .line = 1};
    gssize count = 0;
    while ((count = fl_source_read(source, chunk, CHUNK_BYTES, error)) > 0) {
        for (gssize i = 0; i < count; i++) {
            if (!take(&splitter, chunk[i], error)) {
                g_prefix_error(error, "%s:%zu: ", name, splitter.line);
                return FALSE;
            }
            splitter.line += chunk[i] == '\n';
        }
    }
    if (count < 0)
        return FALSE;
    if (splitter.depth == 0 && !splitter.array_line)
        return TRUE;
    return fl_fail(error, FL_ERROR_INPUT, "%s:%zu: the JSON %s that starts here is cut off", name,
                   splitter.depth ? splitter.first_line : splitter.array_line,
                   splitter.depth ? "object" : "array");
}
