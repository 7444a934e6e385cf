#include "eval/curve.h"

#include <math.h>

#include "eval/threshold.h"

/* A longer curve loses points that lie within TOLERANCE of one it keeps, on every axis. */
enum {
    LONGEST_WHOLE_CURVE = 1000
};
#define TOLERANCE 0.002
/* False alarms are also drawn on a logarithmic axis. */
#define FALSE_SHARE_RATIO 1.02

static FlCurvePoint
point_of(const FlRanking *ranking, size_t index)
{
    const double threshold = fl_ranking_level(ranking, index);
    const FlShares shares = fl_ranking_shares(ranking, threshold);
    return (FlCurvePoint){.threshold = threshold,
                          .recall = shares.recall,
                          .precision = shares.precision,
                          .false_share = shares.false_share};
}

static bool
is_apart(const FlCurvePoint *kept, const FlCurvePoint *later)
{
    return later->recall - kept->recall > TOLERANCE ||
           fabs(later->precision - kept->precision) > TOLERANCE ||
           later->false_share - kept->false_share > TOLERANCE ||
           later->false_share > kept->false_share * FALSE_SHARE_RATIO;
}

GArray *
fl_curve_trace(const FlRanking *ranking, double chosen)
{
    const size_t n_levels = fl_ranking_count_levels(ranking);
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(FlCurvePoint));
    FlCurvePoint kept = {0};
    for (size_t i = 0; i < n_levels; i++) {
        const bool last = i + 1 == n_levels;
        FlCurvePoint point = point_of(ranking, i);
        const FlCurvePoint next = last ? point : point_of(ranking, i + 1);
        /* The lowest score that alarms gives the same point as the threshold itself. */
        const bool operating = point.threshold >= chosen && (last || next.threshold < chosen);
        if (operating)
            point.threshold = chosen;
        point.lowest_threshold = fmin(fl_threshold_above(next.threshold), point.threshold);
        /* The second point is the first with a precision, and the last but one may be the last
         * that can alarm. */
        const bool at_an_end = i < 2 || i + 2 >= n_levels;
        if (operating || at_an_end || n_levels <= LONGEST_WHOLE_CURVE || is_apart(&kept, &next)) {
            g_array_append_val(curve, point);
            kept = point;
        }
    }
    return curve;
}
