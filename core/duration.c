#include "core/duration.h"

#include <math.h>
#include <string.h>

#include "core/error.h"

#define UNITS "s, min, h, d or w"
#define LONGEST_SECONDS (100 * 365.25 * FL_SECONDS_PER_DAY)

/* There is no "m", which could be minutes or months. */
static const struct {
    const char *spellings[6];
    int seconds;
} units[] = {
    {{"s", "sec", "secs", "second", "seconds"}, 1},
    {{"min", "mins", "minute", "minutes"}, 60},
    {{"h", "hr", "hrs", "hour", "hours"}, 3600},
    {{"d", "day", "days"}, FL_SECONDS_PER_DAY},
    {{"w", "wk", "week", "weeks"}, 7 * FL_SECONDS_PER_DAY},
};

/* 0 for an unknown unit. */
static int
seconds_in(const char *unit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_strv_contains(units[i].spellings, unit))
            return units[i].seconds;
    return 0;
}

gboolean
fl_duration_parse(const char *text, int64_t *seconds, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(text, -1));
    g_autofree char *number = g_strndup(lower, strspn(lower, "+-.0123456789"));
    char *end = NULL;
    const double count = g_ascii_strtod(number, &end);
    if (end == number || *end)
        return fl_fail(error, FL_ERROR_INPUT,
                       "\"%s\" is no duration; write a number and a unit, as in \"30d\"", text);
    const char *unit = g_strchug(lower + strlen(number));
    if (!*unit)
        return fl_fail(error, FL_ERROR_INPUT, "\"%s\" has no unit; add " UNITS ", as in \"%sd\"",
                       text, number);
    if (!seconds_in(unit))
        return fl_fail(error, FL_ERROR_INPUT,
                       "\"%s\" has the unknown unit \"%s\"; write one number and then " UNITS, text,
                       unit);
    const double exact = count * seconds_in(unit);
    if (exact < 1 || exact > LONGEST_SECONDS)
        return fl_fail(error, FL_ERROR_INPUT, "\"%s\" is not between 1 second and 100 years", text);
    if (fabs(exact - round(exact)) > 1e-5)
        return fl_fail(error, FL_ERROR_INPUT, "\"%s\" is no whole number of seconds", text);
    *seconds = llround(exact);
    return TRUE;
}
