#include "eval/ranking.h"

#include <math.h>

typedef struct {
    GArray *items;  /* FlWeighted, by falling score */
    double *totals; /* the weight of the first i items */
} Class;

/* A distinct score, and how many items of each class reach it. */
typedef struct {
    double score;
    size_t positives, negatives;
} Level;

struct FlRanking {
    Class positive, negative;
    GArray *levels;
    GArray *rises; /* guint: the levels that some positive scored */
};

static int
compare_falling(const void *left, const void *right)
{
    const FlWeighted *a = left;
    const FlWeighted *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

/* Takes `items`. */
static Class
class_of(GArray *items)
{
    g_array_sort(items, compare_falling);
    double *totals = g_new0(double, items->len + 1);
    for (guint i = 0; i < items->len; i++)
        totals[i + 1] = totals[i] + (double)g_array_index(items, FlWeighted, i).weight;
    return (Class){items, totals};
}

static double
score_at(const Class *side, size_t index)
{
    return index < side->items->len ? g_array_index(side->items, FlWeighted, index).score
                                    : -HUGE_VAL;
}

static size_t
skip_score(const Class *side, size_t index, double score)
{
    while (index < side->items->len && score_at(side, index) >= score)
        index++;
    return index;
}

FlRanking *
fl_ranking_new(GArray *positives, GArray *negatives)
{
    FlRanking *ranking = g_new(FlRanking, 1);
    *ranking = (FlRanking){class_of(positives), class_of(negatives),
                           g_array_new(FALSE, FALSE, sizeof(Level)),
                           g_array_new(FALSE, FALSE, sizeof(guint))};
    Level level = {HUGE_VAL, 0, 0};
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

size_t
fl_ranking_count_levels(const FlRanking *ranking)
{
    return ranking->levels->len;
}

double
fl_ranking_level(const FlRanking *ranking, size_t index)
{
    return g_array_index(ranking->levels, Level, index).score;
}

static double
weigh(Class *side, const double *group_weights)
{
    double total = 0;
    for (size_t i = 0; i < side->items->len; i++) {
        const FlWeighted *item = &g_array_index(side->items, FlWeighted, i);
        total += group_weights[item->group] * (double)item->weight;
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
        const Level *level =
            &g_array_index(ranking->levels, Level, g_array_index(ranking->rises, guint, i));
        const Level *above = level - 1;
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

FlShares
fl_ranking_shares(const FlRanking *ranking, double threshold)
{
    size_t reached = 0;
    for (size_t beyond = ranking->levels->len; beyond - reached > 1;) {
        const size_t middle = (reached + beyond) / 2;
        *(fl_ranking_level(ranking, middle) >= threshold ? &reached : &beyond) = middle;
    }
    const Level *level = &g_array_index(ranking->levels, Level, reached);
    const double positives = ranking->positive.totals[ranking->positive.items->len];
    const double negatives = ranking->negative.totals[ranking->negative.items->len];
    const double hits = ranking->positive.totals[level->positives];
    const double false_alarms = ranking->negative.totals[level->negatives];
    const double alarms = positives > 0 ? hits + false_alarms : (double)NAN;
    return (FlShares){hits / positives, hits / alarms, 1.25 * hits / (0.25 * positives + alarms),
                      false_alarms / negatives};
}
