#include "eval/alignment.h"

#include <math.h>

#include "eval/choices.h"
#include "eval/tally_private.h"
#include "eval/threshold.h"

typedef struct {
    double from, to;
} Knot;

/* Adds a budget's knot where it belongs, unless ties among the scores make it meet another. */
static void
add_knot(GArray *knots, const FlTally *from, const FlTally *to, double budget)
{
    const Knot knot = {fl_threshold_for(from, budget), fl_threshold_for(to, budget)};
    guint place = 0;
    for (guint i = 0; i < knots->len; i++) {
        const Knot other = g_array_index(knots, Knot, i);
        if (other.from == knot.from || other.to == knot.to)
            return;
        place += other.from < knot.from;
    }
    g_array_insert_val(knots, place, knot);
}

GArray *
fl_alignment_new(const FlTally *from, const FlTally *to)
{
    GArray *knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    add_knot(knots, from, to, to->protocol.false_alarms);
    g_autoptr(GArray) budgets = fl_choices_budgets(to);
    for (guint i = 0; i < budgets->len; i++)
        add_knot(knots, from, to, g_array_index(budgets, double, i));
    return knots;
}

/* Linear between knots, and a shift beyond them. Rounding takes no score across a knot. */
static double
align(const Knot *knots, size_t n_knots, double score)
{
    size_t above = 0;
    while (above < n_knots && knots[above].from <= score)
        above++;
    const Knot base = knots[above ? above - 1 : 0];
    const bool is_between = above > 0 && above < n_knots;
    const double slope =
        is_between ? (knots[above].to - base.to) / (knots[above].from - base.from) : 1;
    const double moved = base.to + (score - base.from) * slope;
    return fmin(above ? fmax(moved, base.to) : moved,
                nextafter(above < n_knots ? knots[above].to : HUGE_VAL, -HUGE_VAL));
}

void
fl_alignment_apply(const GArray *alignment, double *scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isinf(scores[i]))
            scores[i] = align(&g_array_index(alignment, Knot, 0), alignment->len, scores[i]);
}
