#include "eval/ranking.h"

#include <math.h>

typedef struct {
    GArray *items;  /* FlScored, by falling score */
    double *totals; /* scratch: the weight of the first i items */
} Class;

struct FlRanking {
    Class positive, negative;
    GArray *levels;
    GArray *rises; /* guint: the levels that some positive scored */
};

static int
compare_falling(const void *left, const void *right)
{
    const FlScored *a = left;
    const FlScored *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

/* Takes `items`. */
static Class
class_of(GArray *items)
{
    g_array_sort(items, compare_falling);
    return (Class){items, g_new0(double, items->len + 1)};
}

static double
score_at(const Class *side, size_t index)
{
    return index < side->items->len ? g_array_index(side->items, FlScored, index).score : -HUGE_VAL;
}

static size_t
skip_score(const Class *side, size_t index, double score)
{
    while (index < side->items->len && score_at(side, index) >= score)
        index++;
    return index;
}

static FlRanking *
ranking_of(GArray *positives, GArray *negatives)
{
    FlRanking *ranking = g_new(FlRanking, 1);
    *ranking = (FlRanking){class_of(positives), class_of(negatives),
                           g_array_new(FALSE, FALSE, sizeof(FlLevel)),
                           g_array_new(FALSE, FALSE, sizeof(guint))};
    FlLevel level = {HUGE_VAL, 0, 0};
    g_array_append_val(ranking->levels, level);
    while (level.positives < positives->len || level.negatives < negatives->len) {
        const size_t before = level.positives;
        level.score = fmax(score_at(&ranking->positive, level.positives),
                           score_at(&ranking->negative, level.negatives));
        level.positives = skip_score(&ranking->positive, level.positives, level.score);
        level.negatives = skip_score(&ranking->negative, level.negatives, level.score);
        if (level.positives > before)
            g_array_append_val(ranking->rises, ranking->levels->len);
        g_array_append_val(ranking->levels, level);
    }
    return ranking;
}

FlRanking *
fl_ranking_of_events(const FlTally *tally)
{
    GArray *faults = g_array_new(FALSE, FALSE, sizeof(FlScored));
    for (guint i = 0; i < tally->faults->len; i++) {
        const FlFault *fault = &g_array_index(tally->faults, FlFault, i);
        const FlScored scored = {.score = fault->score, .group = fault->group};
        g_array_append_val(faults, scored);
    }
    return ranking_of(faults, g_array_copy(tally->stretches));
}

FlRanking *
fl_ranking_of_rows(const FlTally *tally)
{
    return ranking_of(g_array_copy(tally->faulty_rows), g_array_copy(tally->healthy_rows));
}

void
fl_ranking_free(FlRanking *ranking)
{
    if (!ranking)
        return;
    g_array_unref(ranking->positive.items);
    g_array_unref(ranking->negative.items);
    g_free(ranking->positive.totals);
    g_free(ranking->negative.totals);
    g_array_unref(ranking->levels);
    g_array_unref(ranking->rises);
    g_free(ranking);
}

const GArray *
fl_ranking_levels(const FlRanking *ranking)
{
    return ranking->levels;
}

static double
weigh(Class *side, const double *group_weights)
{
    double total = 0;
    for (size_t i = 0; i < side->items->len; i++) {
        total += group_weights[g_array_index(side->items, FlScored, i).group];
        side->totals[i + 1] = total;
    }
    return total;
}

FlAreas
fl_ranking_areas(FlRanking *ranking, const double *group_weights)
{
    const double all_positive = weigh(&ranking->positive, group_weights);
    const double all_negative = weigh(&ranking->negative, group_weights);
    if (all_positive == 0 || all_negative == 0)
        return (FlAreas){NAN, NAN};
    const double *positive = ranking->positive.totals;
    const double *negative = ranking->negative.totals;
    double lost_pairs = 0;
    double precisions = 0;
    for (guint i = 0; i < ranking->rises->len; i++) {
        const FlLevel *level =
            &g_array_index(ranking->levels, FlLevel, g_array_index(ranking->rises, guint, i));
        const FlLevel *above = level - 1;
        const double hits = positive[level->positives];
        const double false_alarms = negative[level->negatives];
        const double gain = hits - positive[above->positives];
        lost_pairs += gain * (false_alarms + negative[above->negatives]) / 2;
        /* A fault that no threshold catches earns no precision. */
        if (hits > 0 && level->score > -HUGE_VAL)
            precisions += gain * hits / (hits + false_alarms);
    }
    return (FlAreas){1 - lost_pairs / (all_positive * all_negative), precisions / all_positive};
}
