#include "sim/metrics/names.h"

#include <string.h>

#include "core/number.h"

const char *const fl_role_keys[FL_ROLE_NONE] = {"total", "available", "used", "percent",
                                                "fraction"};

const char *const fl_host_labels[] = {"instance",   "host",   "hostname", "host_name",
                                      "host_id",    "server", "node",     "machine",
                                      "machine_id", "vm",     "vm_id",    NULL};

char *
fl_metric_key(const char *name)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), " -", '_');
}

/* Letters and digits alone, in lower case. */
static char *
squash(const char *name)
{
    GString *text = g_string_new(NULL);
    for (; *name; name++) {
        if (*name == '%')
            g_string_append(text, "percent");
        else if (g_ascii_isalnum(*name))
            g_string_append_c(text, g_ascii_tolower(*name));
    }
    return g_string_free(text, FALSE);
}

#define MEMORY "(mem|memory|ram)"
#define SIZE(word) "^(.*mem" word "|" MEMORY "?" word MEMORY "?)(bytes|[kmgt]i?b)?$"
#define SHARE "(percent|percentage|pct)"

FlRole
fl_metric_usual_role(const char *name)
{
    static const char *const patterns[] = {
        [FL_ROLE_TOTAL] = SIZE("(total|capacityprovisioned)"),
        [FL_ROLE_AVAILABLE] = SIZE("available"),
        [FL_ROLE_USED] = SIZE("used") "|^" MEMORY "usage(bytes|[kmgt]i?b)?$",
        [FL_ROLE_PERCENT] =
            "^(" MEMORY "?used|" MEMORY "(usage|util|utili[sz]ation)?)" SHARE "$|^percent$",
        [FL_ROLE_FRACTION] = "^fraction$",
    };
    g_autofree char *plain = squash(name);
    for (FlRole role = 0; role < G_N_ELEMENTS(patterns); role++)
        if (g_regex_match_simple(patterns[role], plain, 0, 0))
            return role;
    return FL_ROLE_NONE;
}

FlRole
fl_metric_role(const char *name, const FlOptions *options)
{
    g_autofree char *key = fl_metric_key(name);
    bool target_is_named = false;
    for (FlRole role = 0; role < FL_ROLE_NONE; role++) {
        const char *given = fl_options_text(options, fl_role_keys[role]);
        g_autofree char *given_key = given ? fl_metric_key(given) : NULL;
        if (g_strcmp0(key, given_key) == 0)
            return role;
        target_is_named |= given && role != FL_ROLE_TOTAL;
    }
    const FlRole usual = fl_metric_usual_role(name);
    const bool is_taken =
        usual == FL_ROLE_TOTAL ? fl_options_count(options, "total") > 0 : target_is_named;
    return is_taken ? FL_ROLE_NONE : usual;
}

double
fl_metric_unit(const char *name)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?:^|[^a-z]|(?-i)(?=[A-Z]))(bytes|[kmgt]i?b)[])]?$",
                                               name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? fl_number_unit(parts[1]) : 0;
}

char *
fl_metric_label(const char *name, const char *label)
{
    if (!strchr(name, '{'))
        return NULL;
    g_autofree char *escaped = g_regex_escape_string(label, -1);
    g_autofree char *pattern = g_strdup_printf("[{, ]%s=\"([^\"]*)\"", escaped);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, name, G_REGEX_RAW, 0);
    return parts[0] ? g_strdup(parts[1]) : NULL;
}
