#include "detectors/persistence.h"

#include <math.h>

const FlOption fl_persistence_options[] = {
    {"alarms", FL_OPTION_INT, "1", "how many of the last `within` rows must reach the threshold",
     .min = 1, .max = 1024},
    {"within", FL_OPTION_INT, "1", "how far back alarms are counted; a drive has one row a day",
     "rows", .min = 1, .max = 1024},
    {0},
};

struct FlRecentScores {
    FlPersistence rule;
    size_t n_sites;
    size_t oldest;
    double scores[]; /* for each site a ring of `within` scores, then the same in falling order */
};

gboolean
fl_persistence_read(FlPersistence *persistence, const FlOptions *options, GError **error)
{
    *persistence = (FlPersistence){(size_t)fl_options_int(options, "alarms"),
                                   (size_t)fl_options_int(options, "within")};
    return persistence->alarms <= persistence->within ||
           fl_options_reject(options, "alarms", error,
                             "%zu alarms cannot occur within %zu rows; set within to %zu or more",
                             persistence->alarms, persistence->within, persistence->alarms);
}

FlRecentScores *
fl_recent_scores_new(FlPersistence persistence, size_t n_sites)
{
    const size_t count = persistence.within > 1 ? 2 * persistence.within * n_sites : 0;
    FlRecentScores *recent = g_malloc(sizeof *recent + count * sizeof(double));
    *recent = (FlRecentScores){persistence, n_sites, 0};
    for (size_t i = 0; i < count; i++)
        recent->scores[i] = -HUGE_VAL;
    return recent;
}

static void
replace_sorted(double *sorted, size_t count, double leaving, double coming)
{
    size_t hole = 0;
    while (sorted[hole] > leaving)
        hole++;
    for (; hole > 0 && sorted[hole - 1] < coming; hole--)
        sorted[hole] = sorted[hole - 1];
    for (; hole + 1 < count && sorted[hole + 1] > coming; hole++)
        sorted[hole] = sorted[hole + 1];
    sorted[hole] = coming;
}

void
fl_recent_scores_filter(FlRecentScores *recent, double *scores, size_t n_rows)
{
    const size_t within = recent->rule.within;
    if (within == 1)
        return;
    for (size_t row = 0; row < n_rows; row++) {
        for (size_t site = 0; site < recent->n_sites; site++, scores++) {
            double *ring = recent->scores + 2 * within * site;
            /* NaN must get through, to be reported. */
            const bool scored = *scores > -HUGE_VAL;
            const double score = scored ? *scores : -HUGE_VAL;
            replace_sorted(ring + within, within, ring[recent->oldest], score);
            ring[recent->oldest] = score;
            if (scored)
                *scores = ring[within + recent->rule.alarms - 1];
        }
        recent->oldest = (recent->oldest + 1) % within;
    }
}
