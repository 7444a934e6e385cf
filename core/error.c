#include "core/error.h"

#include <string.h>

GQuark
fl_error_quark(void)
{
    return g_quark_from_static_string("faultlab-error");
}

gboolean
fl_fail(GError **error, FlErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FL_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

enum {
    LONGEST_WORD = 64
};

/* Edits between two words, ignoring case; swapping two neighbouring letters is one edit. */
static size_t
edit_distance(const char *a, const char *b)
{
    const size_t n = strnlen(a, LONGEST_WORD);
    const size_t m = strnlen(b, LONGEST_WORD);
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= n; i++) {
        for (size_t j = 0; j <= m; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const size_t changed = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            size_t best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = MIN(best, edits[i - 1][j - 1] + changed);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[n][m];
}

char *
fl_suggest(const char *word, const char *const *known)
{
    const char *closest = NULL;
    size_t fewest = strlen(word) / 3 + 2;
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; known[i]; i++) {
        const size_t edits = edit_distance(word, known[i]);
        if (edits < fewest && edits < strlen(word)) {
            fewest = edits;
            closest = known[i];
        }
        g_string_append_printf(all, "%s%s", i ? ", " : "", known[i]);
    }
    if (closest)
        return g_strdup_printf("did you mean \"%s\"?", closest);
    return known[0] ? g_strdup_printf("choose from %s", all->str) : g_strdup("there are none");
}
