#include "eval/stretches.h"

#include <math.h>

enum {
    MOST_ENDS = 50000,
    MOST_STEPS = 1000000,
    FEWEST_DRAWN = 200 /* of a length, however rare it is */
};

/* Going back from a stretch's end, its highest score rises to `score` at `length` rows. */
typedef struct {
    double score;
    size_t length;
} Step;

/* A row at which stretches of up to `longest` rows end. */
typedef struct {
    uint32_t group, lot;
    uint32_t longest;
    uint32_t first_step, n_steps;
} End;

struct FlStretches {
    size_t most_rows;
    uint32_t highest_lot;
    GArray *ends, *steps;
};

FlStretches *
fl_stretches_new(size_t most_rows)
{
    FlStretches *stretches = g_new(FlStretches, 1);
    *stretches = (FlStretches){most_rows, UINT32_MAX, g_array_new(FALSE, FALSE, sizeof(End)),
                               g_array_new(FALSE, FALSE, sizeof(Step))};
    return stretches;
}

void
fl_stretches_free(FlStretches *stretches)
{
    if (!stretches)
        return;
    g_array_unref(stretches->ends);
    g_array_unref(stretches->steps);
    g_free(stretches);
}

/* Without `new_groups` the groups stay as they are. */
static FlStretches *
copy_ends(const FlStretches *from, const uint32_t *new_groups, uint32_t highest_lot)
{
    FlStretches *to = fl_stretches_new(from->most_rows);
    to->highest_lot = highest_lot;
    for (guint i = 0; i < from->ends->len; i++) {
        End end = g_array_index(from->ends, End, i);
        end.group = new_groups ? new_groups[end.group] : end.group;
        if (end.group == FL_LEFT_OUT || end.lot > highest_lot)
            continue;
        const uint32_t first_step = to->steps->len;
        if (end.n_steps > 0)
            g_array_append_vals(to->steps, &g_array_index(from->steps, Step, end.first_step),
                                end.n_steps);
        end.first_step = first_step;
        g_array_append_val(to->ends, end);
    }
    return to;
}

FlStretches *
fl_stretches_select(const FlStretches *stretches, const uint32_t *new_groups)
{
    return copy_ends(stretches, new_groups, stretches->highest_lot);
}

static void
halve(FlStretches *stretches)
{
    FlStretches *other = copy_ends(stretches, NULL, stretches->highest_lot / 2);
    const FlStretches half = *other;
    *other = *stretches;
    *stretches = half;
    fl_stretches_free(other);
}

static void
add_end(FlStretches *stretches, const FlScored *rows, size_t last, uint32_t group)
{
    End end = {group, rows[last].lot, (uint32_t)MIN(last + 1, stretches->most_rows),
               stretches->steps->len, 0};
    Step step = {-HUGE_VAL, 0};
    for (size_t back = 0; back < end.longest; back++) {
        if (rows[last - back].score > step.score) {
            step = (Step){rows[last - back].score, back + 1};
            g_array_append_val(stretches->steps, step);
            end.n_steps++;
        }
    }
    g_array_append_val(stretches->ends, end);
    if (stretches->ends->len > MOST_ENDS || stretches->steps->len > MOST_STEPS)
        halve(stretches);
}

void
fl_stretches_add(FlStretches *stretches, const FlScored *rows, size_t n_rows, uint32_t group)
{
    for (size_t row = 0; row < n_rows; row++)
        if (rows[row].lot <= stretches->highest_lot)
            add_end(stretches, rows, row, group);
}

size_t
fl_stretches_longest(const FlStretches *stretches)
{
    size_t longest = 0;
    for (guint i = 0; i < stretches->ends->len; i++)
        longest = MAX(longest, g_array_index(stretches->ends, End, i).longest);
    return longest;
}

static double
highest_score(const FlStretches *stretches, const End *end, size_t length)
{
    for (size_t i = end->n_steps; i > 0; i--) {
        const Step *step = &g_array_index(stretches->steps, Step, end->first_step + i - 1);
        if (step->length <= length)
            return step->score;
    }
    return -HUGE_VAL;
}

void
fl_stretches_draw(const FlStretches *stretches, size_t length, double share, GArray *items)
{
    const End *ends = (const void *)stretches->ends->data;
    size_t available = 0;
    for (guint i = 0; i < stretches->ends->len; i++)
        available += ends[i].longest >= length;
    const size_t wanted = MAX((size_t)(share * MOST_ENDS), FEWEST_DRAWN);
    const size_t drawn = MIN(wanted, available);
    /* Takes `drawn` of them at even distances. */
    size_t credit = 0;
    for (guint i = 0; i < stretches->ends->len; i++) {
        if (ends[i].longest < length)
            continue;
        credit += drawn;
        if (credit < available)
            continue;
        credit -= available;
        const FlWeighted item = {highest_score(stretches, &ends[i], length), ends[i].group,
                                 (float)(share / (double)drawn)};
        g_array_append_val(items, item);
    }
}
