/* Reads settings through libconfig, and keeps from it all that some version of it misreads.
 *
 * One pass rewrites the text, line for line. Comments, trailing commas and the byte-order mark go;
 * [ ] becomes ( ), whose elements may differ in type; each unquoted value becomes its index in a
 * table, so that its spelling survives until an option says what type it has. */
#include <errno.h>
#include <libconfig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/setting.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct {
    char closer; /* '\0' for the whole text */
    int line;
    char *key;
    GHashTable *names; /* lower-case name -> line; NULL in a list */
} Bracket;

typedef struct {
    const char *label, *folder;
    bool numbered; /* whether places have lines */
    const char *start, *next;
    int line;
    char *key; /* the dotted key being read */
    GString *clean;
    GPtrArray *bare;
    GError **error;
} Reader;

static FlSetting *
new_setting(const Reader *reader, FlSettingKind kind, const char *text, int line)
{
    g_autofree char *place = g_strdup_printf("%s:%d", reader->label, line);
    FlSetting *setting =
        fl_setting_new(kind, text, reader->numbered && line ? place : reader->label);
    setting->folder = g_strdup(reader->folder);
    return setting;
}

G_GNUC_PRINTF(3, 4)
static gboolean
refuse(const Reader *reader, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(FlSetting) here = new_setting(reader, FL_SETTING_BARE, "", line);
    return fl_fail_at(reader->error, here->place, reader->key, "%s", cause);
}

static bool
is_at(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool
is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* NULL if another comment opens first, whose end would hide the settings between the two. */
static const char *
find_comment_end(const char *comment)
{
    for (const char *c = comment + 2; *c; c++) {
        if (is_at(c, "*/"))
            return c + 2;
        if (is_at(c, "/*") && c[2] != '/' && (g_ascii_isspace(c[-1]) || c[-1] == ';'))
            return NULL;
    }
    return NULL;
}

/* Moves past spaces and comments, keeping their line breaks. */
static gboolean
skip_blanks(Reader *reader)
{
    for (;;) {
        const char *end = reader->next;
        if (g_ascii_isspace(*end)) {
            end++;
        } else if (is_at(end, NO_BREAK_SPACE) || is_at(end, BYTE_ORDER_MARK)) {
            end = g_utf8_next_char(end);
        } else if (*end == '#' || is_at(end, "//")) {
            end += strcspn(end, "\r\n");
        } else if (is_at(end, "/*")) {
            end = find_comment_end(end);
            if (!end)
                return refuse(reader, reader->line, "this /* comment is never closed; add */");
        } else {
            g_string_append_c(reader->clean, ' ');
            return TRUE;
        }
        for (; reader->next < end; reader->next++) {
            if (*reader->next == '\n' || (*reader->next == '\r' && reader->next[1] != '\n')) {
                g_string_append_c(reader->clean, '\n');
                reader->line++;
            }
        }
    }
}

static gboolean
copy_string(Reader *reader)
{
    const char *c = reader->next + 1;
    for (; *c != '"'; c++) {
        if (!*c || *c == '\n' || *c == '\r')
            return refuse(
                reader, reader->line,
                "a quote is not closed on this line; add \", with no backslash before it");
        if (*c != '\\')
            continue;
        c++;
        const bool hex =
            *c == 'x' && g_ascii_isxdigit(c[1]) && g_ascii_isxdigit(c[2]) && !is_at(c, "x00");
        if (!hex && !is_one_of(*c, "\\\"nrtf"))
            return refuse(reader, reader->line,
                          "a backslash starts an escape; write / in a path, or \\\\ elsewhere");
    }
    g_string_append_len(reader->clean, reader->next, c + 1 - reader->next);
    reader->next = c + 1;
    return TRUE;
}

/* Takes an unquoted word, with any of `joiners` that a digit follows. */
static char *
take_word(Reader *reader, const char *stops, const char *joiners)
{
    const char *c = reader->next;
    for (; *c && !g_ascii_isspace(*c) && !is_one_of(*c, stops); c++) {
        if (is_one_of(*c, "\"#;,{}[]()") && !(is_one_of(*c, joiners) && g_ascii_isdigit(c[1])))
            break;
        if (is_at(c, "//") || is_at(c, "/*") || is_at(c, NO_BREAK_SPACE))
            break;
    }
    char *word = g_strndup(reader->next, (size_t)(c - reader->next));
    reader->next = c;
    return word;
}

static gboolean
copy_members(Reader *reader, char closer, bool is_group, int depth);

static gboolean
copy_value(Reader *reader, bool in_list, int depth)
{
    const char first = *reader->next;
    if (is_one_of(first, "{[(")) {
        reader->next++;
        g_string_append_c(reader->clean, first == '{' ? '{' : '(');
        const char *closer = first == '{' ? "}" : first == '[' ? "]" : ")";
        const gboolean copied = copy_members(reader, *closer, first == '{', depth + 1);
        g_string_append_c(reader->clean, first == '{' ? '}' : ')');
        return copied;
    }
    if (first == '"') {
        /* Neighbouring strings are one, but in a list that would hide a forgotten comma. */
        do {
            if (!copy_string(reader) || !skip_blanks(reader))
                return FALSE;
        } while (!in_list && *reader->next == '"');
        return TRUE;
    }
    const bool decimal_comma = in_list && fl_setting_has_decimal_comma(reader->start, reader->next);
    g_autofree char *word = take_word(reader, "=", in_list ? "" : ",");
    if (!*word)
        return refuse(reader, reader->line, "a value is missing; write key = value;");
    FlSetting *bare = new_setting(reader, FL_SETTING_BARE, word, reader->line);
    bare->decimal_comma = decimal_comma;
    g_string_append_printf(reader->clean, "%u", reader->bare->len);
    g_ptr_array_add(reader->bare, bare);
    return TRUE;
}

/* Copies `name =`. Until that is seen, messages name the key before, whose value may run on. */
static gboolean
copy_name(Reader *reader, const Bracket *group)
{
    const int line = reader->line;
    if (is_at(reader->next, "@include"))
        return refuse(reader, line, "@include is not supported; copy those settings into the file");
    g_autofree char *name = take_word(reader, "=:", "");
    if (!*name)
        return refuse(reader, line, "unexpected %c; write key = value;", *reader->next);
    g_string_append(reader->clean, name);
    if (!skip_blanks(reader))
        return FALSE;
    if (!is_one_of(*reader->next, "=:"))
        return refuse(reader, line,
                      "\"%.40s\" has no = after it; write key = value; with text in double quotes "
                      "and numbers without spaces or units",
                      name);
    reader->next++;
    g_string_append_c(reader->clean, '=');
    g_free(reader->key);
    reader->key = fl_key_join(group->key, name);
    if (!fl_key_is_name(name))
        return refuse(reader, line, "not a valid name; %s",
                      strchr(name, '.') ? "write a.b = 1; as a = { b = 1; };"
                                        : "use a letter, then letters, digits, _ or -");
    g_autofree char *folded = g_ascii_strdown(name, -1);
    const int earlier = GPOINTER_TO_INT(g_hash_table_lookup(group->names, folded));
    if (earlier)
        return refuse(reader, line, "given twice, first on line %d; keep one", earlier);
    g_hash_table_insert(group->names, g_steal_pointer(&folded), GINT_TO_POINTER(line));
    if (g_hash_table_size(group->names) > FL_SETTING_MAX_KEYS)
        return refuse(reader, line, "a group may hold at most %d keys", FL_SETTING_MAX_KEYS);
    return skip_blanks(reader);
}

static gboolean
copy_until_closed(Reader *reader, const Bracket *bracket, int depth)
{
    const bool in_list = !bracket->names;
    bool separated = true;
    for (size_t count = 0;; count++) {
        if (!skip_blanks(reader))
            return FALSE;
        const char first = *reader->next;
        if (first == bracket->closer) {
            reader->next += first != '\0';
            return TRUE;
        }
        if (!first || is_one_of(first, "}])")) {
            g_free(reader->key);
            reader->key = g_strdup(bracket->key);
            if (!bracket->closer)
                return refuse(reader, reader->line, "this %c closes nothing; remove it", first);
            return refuse(reader, bracket->line, "the bracket opened here is not closed; add %c",
                          bracket->closer);
        }
        if (in_list && !separated)
            return refuse(reader, reader->line,
                          "expected a comma or the end of the list; separate values with commas, "
                          "and put text in double quotes");
        if (in_list && count)
            g_string_append_c(reader->clean, ',');
        if ((!in_list && !copy_name(reader, bracket)) || !copy_value(reader, in_list, depth) ||
            !skip_blanks(reader))
            return FALSE;
        separated = is_one_of(*reader->next, in_list ? "," : ",;");
        reader->next += separated;
    }
}

static gboolean
copy_members(Reader *reader, char closer, bool is_group, int depth)
{
    if (depth > FL_SETTING_MAX_DEPTH)
        return refuse(reader, reader->line, "brackets may nest at most %d deep",
                      FL_SETTING_MAX_DEPTH);
    g_autoptr(GHashTable) names =
        is_group ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
    const Bracket bracket = {closer, reader->line, g_strdup(reader->key), names};
    const gboolean copied = copy_until_closed(reader, &bracket, depth);
    g_free(reader->key);
    reader->key = bracket.key;
    return copied;
}

static FlSetting *
convert(const Reader *reader, const config_setting_t *source)
{
    const int line = (int)config_setting_source_line(source);
    if (config_setting_type(source) == CONFIG_TYPE_INT)
        return fl_setting_copy(reader->bare->pdata[config_setting_get_int(source)]);
    if (config_setting_type(source) == CONFIG_TYPE_STRING)
        return new_setting(reader, FL_SETTING_STRING, config_setting_get_string(source), line);
    FlSetting *setting = new_setting(
        reader, config_setting_is_group(source) ? FL_SETTING_GROUP : FL_SETTING_LIST, NULL, line);
    for (int i = 0; i < config_setting_length(source); i++) {
        const config_setting_t *child = config_setting_get_elem(source, (unsigned)i);
        fl_setting_add(setting, config_setting_name(child), convert(reader, child));
    }
    return setting;
}

/* Reads the members of a group or, as a list named "values", the elements of a list. */
static FlSetting *
parse(Reader reader, const char *text, bool is_group)
{
    g_autoptr(GString) clean = g_string_new(is_group ? "" : "values = (");
    g_autoptr(FlSetting) bare = fl_setting_new(FL_SETTING_LIST, NULL, NULL);
    reader.start = reader.next = text;
    reader.line = 1;
    reader.clean = clean;
    reader.bare = bare->children;
    FlSetting *root = NULL;
    if (copy_members(&reader, '\0', is_group, 0)) {
        g_string_append(clean, is_group ? "\n" : ")\n");
        config_t config;
        config_init(&config);
        if (config_read_string(&config, clean->str))
            root = convert(&reader, config_root_setting(&config));
        else
            refuse(&reader, config_error_line(&config), "%s", config_error_text(&config));
        config_destroy(&config);
    }
    g_free(reader.key);
    return root;
}

FlSetting *
fl_setting_parse(const char *text, const char *label, GError **error)
{
    return parse((Reader){.label = label, .numbered = true, .error = error}, text, true);
}

FlSetting *
fl_setting_parse_argument(const FlSetting *argument, const char *key, GError **error)
{
    const Reader reader = {.label = argument->place, .key = g_strdup(key), .error = error};
    g_autoptr(FlSetting) root = parse(reader, argument->text, false);
    const FlSetting *values = fl_setting_find(root, "values");
    if (fl_setting_count(values) == 1)
        return fl_setting_copy(fl_setting_at(values, 0));
    if (root)
        fl_fail_at(error, argument->place, key, "expected one value");
    return NULL;
}

/* Fills `text`, which is zeroed and has room for the limit and two more bytes. */
static gboolean
read_text(const char *path, char *text, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return fl_fail_at(error, path, NULL, "%s", g_strerror(errno));
    const size_t size = fread(text, 1, FL_SETTING_MAX_BYTES + 1, file);
    const int failure = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (failure)
        return fl_fail_at(error, path, NULL, "%s", g_strerror(failure));
    if (size > FL_SETTING_MAX_BYTES)
        return fl_fail_at(error, path, NULL, "larger than the limit of %d MiB; is it a data file?",
                          FL_SETTING_MAX_BYTES >> 20);
    if (strlen(text) < size)
        return fl_fail_at(error, path, NULL,
                          "holds NUL bytes, as UTF-16 and binary files do; save it as UTF-8 text");
    return TRUE;
}

FlSetting *
fl_setting_read(const char *path, GError **error)
{
    g_autofree char *text = g_malloc0(FL_SETTING_MAX_BYTES + 2);
    if (!read_text(path, text, error))
        return NULL;
    /* Without its links resolved, a ".." after the folder would lead elsewhere. */
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = realpath(parent, NULL);
    const Reader reader = {.label = path, .folder = folder, .numbered = true, .error = error};
    return parse(reader, text, true);
}
