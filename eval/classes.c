#include "eval/classes.h"

#include <math.h>

static GArray *
new_items(void)
{
    return g_array_new(FALSE, FALSE, sizeof(FlWeighted));
}

static void
add_item(GArray *items, double score, uint32_t group)
{
    const FlWeighted item = {score, group, 1};
    g_array_append_val(items, item);
}

/* Those of `scored` with at most the score `highest`, each weighing 1. */
static GArray *
items_up_to(const GArray *scored, double highest)
{
    GArray *items = new_items();
    for (guint i = 0; i < scored->len; i++) {
        const FlScored *one = &g_array_index(scored, FlScored, i);
        if (one->score <= highest)
            add_item(items, one->score, one->group);
    }
    return items;
}

/* Where healthy drives were sampled, each stands for several. */
static GArray *
as_in_the_fleet(const FlTally *tally, GArray *healthy)
{
    for (guint i = 0; i < healthy->len; i++)
        g_array_index(healthy, FlWeighted, i).weight *=
            (float)fl_protocol_healthy_weight(&tally->protocol);
    return healthy;
}

FlRanking *
fl_ranking_of_events(const FlTally *tally)
{
    GArray *faults = new_items();
    for (guint i = 0; i < tally->faults->len; i++) {
        const FlFault *fault = &g_array_index(tally->faults, FlFault, i);
        add_item(faults, fault->score, fault->group);
    }
    return fl_ranking_new(faults, as_in_the_fleet(tally, items_up_to(tally->healthy, HUGE_VAL)));
}

FlRanking *
fl_ranking_of_stretches(const FlTally *tally)
{
    if (!tally->stretches)
        return fl_ranking_of_events(tally);
    /* A failure is shortened if no healthy drive was observed for as long. */
    const size_t longest = fl_stretches_longest(tally->stretches);
    g_autofree double *shares = g_new0(double, longest + 1);
    GArray *faults = new_items();
    size_t end = 0;
    for (guint i = 0; i < tally->faults->len; i++) {
        const FlFault *fault = &g_array_index(tally->faults, FlFault, i);
        const size_t length = MIN(fault->n_rows, longest);
        end += fault->n_rows;
        double score = -HUGE_VAL;
        for (size_t row = end - length; row < end; row++)
            score = fmax(score, g_array_index(tally->faulty_rows, FlScored, row).score);
        add_item(faults, longest > 0 ? score : fault->score, fault->group);
        shares[length] += 1.0 / tally->faults->len;
    }
    if (tally->faults->len == 0)
        shares[longest] = 1;
    GArray *healthy = new_items();
    for (size_t length = 0; length <= longest; length++)
        if (shares[length] > 0)
            fl_stretches_draw(tally->stretches, length, shares[length], healthy);
    return fl_ranking_new(faults, healthy);
}

/* The high rows stand for themselves, and the even sample for all the others. */
static GArray *
healthy_rows_of_fleet(const FlTally *tally)
{
    double others = -(double)tally->high_rows->len;
    for (guint i = 0; i < tally->drives->len; i++)
        others += g_array_index(tally->drives, FlDrive, i).n_healthy_rows;
    GArray *items = items_up_to(tally->healthy_rows, tally->high_score);
    for (guint i = 0; i < items->len; i++)
        g_array_index(items, FlWeighted, i).weight = (float)(others / items->len);
    for (guint i = 0; i < tally->high_rows->len; i++) {
        const FlScored *row = &g_array_index(tally->high_rows, FlScored, i);
        add_item(items, row->score, row->group);
    }
    return items;
}

FlRanking *
fl_ranking_of_rows(const FlTally *tally)
{
    return fl_ranking_new(items_up_to(tally->faulty_rows, HUGE_VAL),
                          fl_protocol_warns(&tally->protocol)
                              ? as_in_the_fleet(tally, healthy_rows_of_fleet(tally))
                              : items_up_to(tally->healthy_rows, HUGE_VAL));
}
