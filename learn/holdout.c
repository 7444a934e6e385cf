#include "learn/holdout.h"

#include <math.h>
#include <string.h>

typedef enum {
    GROUP_EMPTY,
    GROUP_NEGATIVE,
    GROUP_POSITIVE,
    GROUP_HELD_OUT,
} GroupKind;

static GroupKind *
classify_groups(const FlWindows *windows)
{
    GroupKind *kinds = g_new0(GroupKind, windows->n_groups);
    for (size_t i = 0; i < windows->count; i++) {
        const FlWindow *window = &windows->items[i];
        GroupKind *kind = &kinds[window->group];
        for (size_t output = 0; output < windows->shape.outputs && *kind != GROUP_POSITIVE;
             output++)
            *kind = window->targets[output] > 0 ? GROUP_POSITIVE : GROUP_NEGATIVE;
    }
    return kinds;
}

/* Returns whether any group of that kind could be spared. */
static bool
hold_out(GroupKind *kinds, size_t n_groups, GroupKind kind, double share, FlRandom *random)
{
    size_t left = 0;
    for (size_t group = 0; group < n_groups; group++)
        left += kinds[group] == kind;
    if (left < 2 || share <= 0)
        return false;
    size_t wanted = (size_t)lround(share * (double)left);
    wanted = CLAMP(wanted, 1, left - 1);
    for (size_t group = 0; group < n_groups; group++) {
        if (kinds[group] == kind && fl_random_below(random, left--) < wanted) {
            kinds[group] = GROUP_HELD_OUT;
            wanted--;
        }
    }
    return true;
}

size_t
fl_holdout_deal(const FlWindows *windows, double share, FlRandom *random, FlWindow *dealt)
{
    g_autofree GroupKind *kinds = classify_groups(windows);
    if (hold_out(kinds, windows->n_groups, GROUP_POSITIVE, share, random))
        hold_out(kinds, windows->n_groups, GROUP_NEGATIVE, share, random);
    size_t n_learnt = 0;
    size_t first_held = windows->count;
    for (size_t i = 0; i < windows->count; i++) {
        const FlWindow *window = &windows->items[i];
        dealt[kinds[window->group] == GROUP_HELD_OUT ? --first_held : n_learnt++] = *window;
    }
    return n_learnt;
}

FlFold
fl_holdout_forward(const FlWindows *windows, double from, double until, FlWindow *dealt)
{
    const size_t first = (size_t)(from * (double)windows->count);
    FlFold fold = {0, (size_t)(until * (double)windows->count) - first};
    while (fold.n_held > 0 && fold.n_learnt < first &&
           windows->times[fold.n_learnt] + windows->lead <= windows->times[first])
        fold.n_learnt++;
    if (fold.n_held == 0 || fold.n_learnt < fold.n_held)
        fold = (FlFold){windows->count, 0};
    memcpy(dealt, windows->items, fold.n_learnt * sizeof *dealt);
    memcpy(dealt + fold.n_learnt, windows->items + first, fold.n_held * sizeof *dealt);
    return fold;
}

FlFold
fl_holdout_fold(const FlWindows *windows, double share, FlRandom *random, FlWindow *dealt)
{
    if (windows->times)
        return fl_holdout_forward(windows, 1 - share, 1, dealt);
    const size_t n_learnt = fl_holdout_deal(windows, share, random, dealt);
    return (FlFold){n_learnt, windows->count - n_learnt};
}
