#include "study/score/changes.h"

#include <math.h>

#include "detectors/channels.h"

enum {
    RECENT_DAYS = 30,
    MOST_SHOWN = 3,
};

#define ERROR_COUNTS "^smart_(5|10|171|172|181|182|183|184|187|188|196|197|198|199)_raw$"
#define ROUTINE                                                                                    \
    "^smart_(1|3|4|7|8|9|12|19[0234]|195|222|22[56]|24[0-9])_|^smart_(173|174|177|23[345])_raw$|"  \
    "hour|minute|temp|cycle|byte|reads|writ(es|ten)|(?<!un)corrected|capacity"

static FlSignal
classify(const char *name)
{
    if (g_regex_match_simple(ERROR_COUNTS, name, G_REGEX_RAW, 0) ||
        fl_channel_name_tells_of_errors(name))
        return FL_SIGNAL_ERRORS;
    return g_regex_match_simple(ROUTINE, name, G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? FL_SIGNAL_ROUTINE
               : FL_SIGNAL_OTHER;
}

FlSignal *
fl_changes_classify(const FlSchema *schema)
{
    FlSignal *signals = g_new(FlSignal, schema->n_channels);
    for (size_t i = 0; i < schema->n_channels; i++)
        signals[i] = classify(schema->channels[i].name);
    return signals;
}

typedef enum {
    ERRORS_CHANGED,
    ERRORS_STAY,
    OTHER_CHANGED,
    UNREMARKABLE,
} Remark;

typedef struct {
    Remark remark;
    size_t channel;
    double before, now;
    size_t days; /* since it was last seen at `before` */
} Change;

static Change
find_change(const FlSeries *series, size_t channel, FlSignal signal)
{
    const size_t last = series->n_rows - 1;
    Change change = {UNREMARKABLE, channel, (double)NAN, (double)NAN, 0};
    if (signal == FL_SIGNAL_ROUTINE)
        return change;
    bool has_moved = false;
    for (size_t row = last - MIN(last, RECENT_DAYS); row <= last; row++) {
        const double value = fl_series_row(series, row)[channel];
        if (isnan(value))
            continue;
        if (isnan(change.before))
            change.before = value;
        has_moved |= value != change.before;
        if (!has_moved)
            change.days = last - row;
        change.now = value;
    }
    if (has_moved && change.now != change.before)
        change.remark = signal == FL_SIGNAL_ERRORS ? ERRORS_CHANGED : OTHER_CHANGED;
    else if (signal == FL_SIGNAL_ERRORS && change.now > 0)
        change.remark = ERRORS_STAY;
    return change;
}

static double
relative_size(const Change *change)
{
    return fabs(change->now - change->before) / (1 + fabs(change->before));
}

static int
compare_changes(const void *first, const void *second)
{
    const Change *a = first;
    const Change *b = second;
    if (a->remark != b->remark)
        return a->remark < b->remark ? -1 : 1;
    if (relative_size(a) != relative_size(b))
        return relative_size(a) > relative_size(b) ? -1 : 1;
    return a->channel < b->channel ? -1 : 1;
}

char *
fl_changes_describe(const FlSchema *schema, const FlSignal *signals, const FlSeries *series)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (size_t channel = 0; channel < schema->n_channels; channel++) {
        const Change change = find_change(series, channel, signals[channel]);
        if (change.remark != UNREMARKABLE)
            g_array_append_val(changes, change);
    }
    g_array_sort(changes, compare_changes);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(changes->len, MOST_SHOWN); i++) {
        const Change *change = &g_array_index(changes, Change, i);
        g_string_append_printf(text, "%s%s ", i ? "; " : "",
                               schema->channels[change->channel].name);
        if (change->remark == ERRORS_STAY)
            g_string_append_printf(text, "is %.15g", change->now);
        else
            g_string_append_printf(text, "%.15g -> %.15g in %zu day%s", change->before, change->now,
                                   change->days, change->days == 1 ? "" : "s");
    }
    return g_strdup(text->str);
}
