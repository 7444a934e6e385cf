/* Gives a setting the type that its option asks for. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/setting.h"

static size_t
count_digits(const char *text)
{
    return strspn(text, G_CSET_DIGITS);
}

bool
fl_setting_has_decimal_comma(const char *start, const char *text)
{
    const bool follows_number = text - start >= 2 && text[-1] == ',' && g_ascii_isdigit(text[-2]);
    text += *text == '-';
    const char *comma = text + count_digits(text);
    if (comma == text || *comma != ',' || !g_ascii_isdigit(comma[1]))
        return false;
    const char *end = comma + 1 + count_digits(comma + 1);
    const bool in_longer_run = follows_number || (*end == ',' && g_ascii_isdigit(end[1]));
    return *end != '.' && (*text == '0' || !in_longer_run);
}

/* The first comma outside quotes and brackets, or the end. */
static const char *
find_element_end(const char *c)
{
    int depth = 0;
    for (bool quoted = false; *c && (quoted || depth > 0 || *c != ','); c++) {
        if (quoted && *c == '\\' && c[1])
            c++;
        else if (*c == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (strchr("{[(", *c) != NULL) - (strchr("}])", *c) != NULL);
    }
    return c;
}

static bool
is_enclosed(const char *text, char opener, char closer)
{
    return text[0] == opener && text[1] && text[strlen(text) - 1] == closer;
}

/* Blanks out a pair of marks around `text`, if it has them. */
static bool
unwrap(char *text, char opener, char closer)
{
    if (!is_enclosed(text, opener, closer))
        return false;
    text[0] = text[strlen(text) - 1] = ' ';
    g_strstrip(text);
    return true;
}

static void
split_argument(const FlSetting *argument, FlSetting *list)
{
    g_autofree char *text = g_strstrip(g_strdup(argument->text));
    if (!unwrap(text, '[', ']'))
        unwrap(text, '(', ')');
    for (const char *next = text; *next; next += strspn(next, " \t\n")) {
        const char *end = find_element_end(next);
        g_autofree char *piece = g_strstrip(g_strndup(next, (size_t)(end - next)));
        unwrap(piece, '\'', '\'');
        FlSetting *element = fl_setting_new(FL_SETTING_ARGUMENT, piece, argument->place);
        element->decimal_comma = fl_setting_has_decimal_comma(text, next);
        fl_setting_add(list, NULL, element);
        next = end + (*end == ',');
    }
}

FlSetting *
fl_setting_to_list(const FlSetting *setting)
{
    if (setting->kind == FL_SETTING_LIST)
        return fl_setting_copy(setting);
    FlSetting *list = fl_setting_new(FL_SETTING_LIST, NULL, setting->place);
    if (setting->kind == FL_SETTING_ARGUMENT)
        split_argument(setting, list);
    else
        fl_setting_add(list, NULL, fl_setting_copy(setting));
    return list;
}

static gboolean
check_single(const FlSetting *setting, const char *wanted, GError **problem)
{
    if (setting->text)
        return TRUE;
    return fl_fail(problem, FL_ERROR_INPUT, "expected %s, found a %s; give one value", wanted,
                   setting->kind == FL_SETTING_LIST ? "list" : "group");
}

/* The spelling of a number or a boolean. */
static char *
to_word(const FlSetting *setting, const char *wanted, GError **problem)
{
    if (!check_single(setting, wanted, problem))
        return NULL;
    if (setting->kind == FL_SETTING_STRING) {
        fl_fail(problem, FL_ERROR_INPUT,
                "expected %s, found the text \"%.40s\"; write %s without quotes", wanted,
                setting->text, wanted);
        return NULL;
    }
    char *word = g_strstrip(g_strdup(setting->text));
    unwrap(word, '"', '"');
    return word;
}

gboolean
fl_setting_to_bool(const FlSetting *setting, bool *value, GError **problem)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    g_autofree char *word = to_word(setting, "true or false", problem);
    if (!word)
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_ascii_strcasecmp(word, spellings[i]) == 0) {
            *value = i % 2;
            return TRUE;
        }
    }
    return fl_fail(problem, FL_ERROR_INPUT, "\"%.40s\" is not a boolean; write true or false",
                   word);
}

/* The spelling of a finite or overflowing number, without libconfig's suffix L. */
static char *
to_number(const FlSetting *setting, const char *wanted, GError **problem)
{
    g_autofree char *word = to_word(setting, wanted, problem);
    if (!word)
        return NULL;
    const char *digits = word + (*word == '-' || *word == '+');
    char *end = NULL;
    g_ascii_strtod(word, &end);
    const char *cause = NULL;
    if (*word == '[' || *word == '(')
        cause = "is a list; give one value";
    else if (*end == ',')
        cause = "has a comma; write one number, with a decimal point and no thousands separator";
    else if (end == word || g_ascii_isalpha(*digits) ||
             (*end && strcmp(end, "L") != 0 && strcmp(end, "LL") != 0))
        cause = "is not a number; write digits alone, as in 20, 0.5 or 1e5";
    else if (digits[0] == '0' && g_ascii_isdigit(digits[1]))
        cause = "has a leading zero, which can mean octal; remove it";
    if (cause) {
        fl_fail(problem, FL_ERROR_INPUT, "\"%.40s\" %s", word, cause);
        return NULL;
    }
    *end = '\0';
    return g_steal_pointer(&word);
}

/* Moves the point of "1.5e3" among its digits, as a double would round those beyond 2^53.
 * Returns NULL if a fraction remains. */
static char *
spell_whole(const char *number)
{
    enum {
        SURE_OVERFLOW_DIGITS = 20
    };
    const char *exponent = number + strcspn(number, "eE");
    const char *point = strchr(number, '.');
    int64_t shift = *exponent ? g_ascii_strtoll(exponent + 1, NULL, 10) : 0;
    shift = CLAMP(shift, INT32_MIN, INT32_MAX) - (point ? exponent - point - 1 : 0);
    g_autoptr(GString) whole = g_string_new_len(number, exponent - number);
    if (point)
        g_string_erase(whole, point - number, 1);
    for (; shift < 0 && whole->len && g_ascii_isdigit(whole->str[whole->len - 1]); shift++) {
        if (whole->str[whole->len - 1] != '0')
            return NULL;
        g_string_truncate(whole, whole->len - 1);
    }
    for (int64_t i = 0; i < MIN(shift, SURE_OVERFLOW_DIGITS); i++)
        g_string_append_c(whole, '0');
    return g_strdup(whole->str);
}

gboolean
fl_setting_to_int(const FlSetting *setting, int64_t *value, GError **problem)
{
    g_autofree char *number = to_number(setting, "a whole number", problem);
    if (!number)
        return FALSE;
    if (g_str_has_suffix(number, ".000") && *number != '0')
        return fl_fail(problem, FL_ERROR_INPUT,
                       "the point in %.40s may separate thousands; write digits alone", number);
    const bool hex = strpbrk(number, "xX") != NULL;
    g_autofree char *whole = hex ? g_strdup(number) : spell_whole(number);
    if (!whole || strpbrk(whole, ".pP"))
        return fl_fail(problem, FL_ERROR_INPUT, "%.40s is not a whole number; round it", number);
    errno = 0;
    *value = g_ascii_strtoll(whole, NULL, hex ? 16 : 10);
    if (errno == ERANGE)
        return fl_fail(problem, FL_ERROR_INPUT, "%.40s does not fit in 64 bits", number);
    return TRUE;
}

gboolean
fl_setting_to_real(const FlSetting *setting, double *value, GError **problem)
{
    if (setting->decimal_comma)
        return fl_fail(problem, FL_ERROR_INPUT,
                       "the comma after %.40s may be a decimal comma; write a point there, or a "
                       "space after it for two values",
                       setting->text);
    g_autofree char *number = to_number(setting, "a number", problem);
    if (!number)
        return FALSE;
    *value = g_ascii_strtod(number, NULL);
    if (!isfinite(*value) || (*value == 0 && errno == ERANGE))
        return fl_fail(problem, FL_ERROR_INPUT, "%.40s does not fit in 64 bits", number);
    return TRUE;
}

static char *
to_bytes(const FlSetting *setting, GError **problem)
{
    if (!check_single(setting, "text", problem))
        return NULL;
    /* Digits alone are as clear without quotes: step = 300. */
    if (setting->kind == FL_SETTING_BARE && setting->text[strspn(setting->text, "0123456789")]) {
        fl_fail(problem, FL_ERROR_INPUT,
                "%.40s is not quoted; put text in plain double quotes (\")", setting->text);
        return NULL;
    }
    if (setting->kind == FL_SETTING_ARGUMENT && is_enclosed(setting->text, '"', '"')) {
        g_autoptr(FlSetting) string = fl_setting_parse_argument(setting, NULL, NULL);
        if (string)
            return g_strdup(string->text);
    }
    return g_strdup(setting->text);
}

char *
fl_setting_to_text(const FlSetting *setting, GError **problem)
{
    g_autofree char *text = to_bytes(setting, problem);
    if (text && !g_utf8_validate(text, -1, NULL)) {
        fl_fail(problem, FL_ERROR_INPUT, "this text is in another encoding; save it as UTF-8");
        return NULL;
    }
    return g_steal_pointer(&text);
}

char *
fl_setting_to_path(const FlSetting *setting, GError **problem)
{
    g_autofree char *path = to_bytes(setting, problem);
    if (!path)
        return NULL;
    if (!*path || strpbrk(path, "\n\r\t\f")) {
        fl_fail(problem, FL_ERROR_INPUT, "%s",
                *path ? "a backslash in this path made a tab or a line break; write / instead"
                      : "the path is empty; name a file");
        return NULL;
    }
    if (g_str_has_prefix(path, "~/"))
        return g_canonicalize_filename(path + 2, g_get_home_dir());
    return g_canonicalize_filename(path, setting->folder);
}
