/* Keeps the points of a setting in the order of their horizons. */
#include "core/duration.h"
#include "plots/findings.h"

static int
compare_horizons(const void *left, const void *right)
{
    const FlTime a = (*(const FlPointFindings *const *)left)->horizon_seconds;
    const FlTime b = (*(const FlPointFindings *const *)right)->horizon_seconds;
    return (a > b) - (a < b);
}

gboolean
fl_findings_set_horizon(FlPointFindings *point, const char *text, GError **error)
{
    point->horizon = g_strdup(text);
    if (!fl_duration_parse(text, &point->horizon_seconds, error))
        return FALSE;
    g_ptr_array_sort(point->setting->points, compare_horizons);
    return TRUE;
}
