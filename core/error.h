/* The one error domain, and the spelling suggestions that go into its messages. */
#ifndef FL_CORE_ERROR_H
#define FL_CORE_ERROR_H

#include <glib.h>

#define FL_ERROR (fl_error_quark())

typedef enum {
    FL_ERROR_INPUT,  /* the user can mend it in a command line or an input file: status 2 */
    FL_ERROR_FAILED, /* anything else: status 1 */
} FlErrorCode;

GQuark
fl_error_quark(void);

/* Sets `error` and returns FALSE, so that a check is one `return fl_fail(...)`. */
gboolean
fl_fail(GError **error, FlErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Returns `did you mean "x"?` if one of the NULL-terminated `known` words is close to `word`,
 * else `choose from a, b, c`. */
char *
fl_suggest(const char *word, const char *const *known);

#endif
