#include "eval/curve.h"

#include <math.h>

#include "eval/ranking.h"
#include "eval/threshold.h"

/* A longer curve loses points that lie within TOLERANCE of one it keeps, on every axis. */
enum {
    LONGEST_WHOLE_CURVE = 1000
};
#define TOLERANCE 0.002
/* False alarms are also drawn on a logarithmic axis. */
#define FALSE_SHARE_RATIO 1.02

static FlCurvePoint
point_of(const FlTally *test, const FlLevel *level)
{
    const double caught = (double)level->positives;
    const double false_alarms = (double)level->negatives;
    return (FlCurvePoint){
        .threshold = level->score,
        .recall = caught / test->faults->len,
        .precision = test->faults->len ? caught / (caught + false_alarms) : (double)NAN,
        .false_share = false_alarms / test->stretches->len,
    };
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
fl_curve_trace(const FlVerdict *verdict)
{
    g_autoptr(FlRanking) ranking = fl_ranking_of_events(verdict->test);
    const GArray *levels = fl_ranking_levels(ranking);
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(FlCurvePoint));
    FlCurvePoint kept = {0};
    for (guint i = 0; i < levels->len; i++) {
        const FlLevel *level = &g_array_index(levels, FlLevel, i);
        const bool last = i + 1 == levels->len;
        FlCurvePoint point = point_of(verdict->test, level);
        const FlCurvePoint next = last ? point : point_of(verdict->test, level + 1);
        /* The lowest score that alarms gives the same point as the threshold itself. */
        const bool operating =
            point.threshold >= verdict->threshold && (last || next.threshold < verdict->threshold);
        if (operating)
            point.threshold = verdict->threshold;
        point.lowest_threshold = fmin(fl_threshold_above(next.threshold), point.threshold);
        /* The second point is the first with a precision, and the last but one may be the last
         * that can alarm. */
        const bool at_an_end = i < 2 || i + 2 >= levels->len;
        if (operating || at_an_end || levels->len <= LONGEST_WHOLE_CURVE ||
            is_apart(&kept, &next)) {
            g_array_append_val(curve, point);
            kept = point;
        }
    }
    return curve;
}
