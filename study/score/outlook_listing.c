#include <math.h>

#include "study/score/outlook_text.h"
#include "study/score/suitability.h"
#include "study/score/text.h"

enum {
    MINUTE = 60,
    HOUR = 3600,
};

static void
append_time(GString *text, FlTime time)
{
    char date[FL_DATE_SIZE];
    fl_date_format(time / FL_SECONDS_PER_DAY, date);
    const int seconds = (int)(time % FL_SECONDS_PER_DAY);
    g_string_append_printf(text, "%s %02d:%02d", date, seconds / HOUR, seconds % HOUR / MINUTE);
}

/* To a tenth of the largest unit that fits. */
static void
append_span(GString *text, FlTime seconds)
{
    const FlTime unit = seconds >= FL_SECONDS_PER_DAY ? FL_SECONDS_PER_DAY
                        : seconds >= HOUR             ? HOUR
                                                      : MINUTE;
    const double count = round(10 * (double)seconds / (double)unit) / 10;
    g_string_append_printf(text, "%g %s%s", count,
                           unit == MINUTE ? "minute"
                           : unit == HOUR ? "hour"
                                          : "day",
                           count == 1 ? "" : "s");
}

static void
append_when(GString *text, const char *opening, const FlOutlook *outlook, FlTime time)
{
    g_string_append(text, opening);
    append_time(text, time);
    g_string_append(text, ", in ");
    append_span(text, time - outlook->now);
}

static void
append_verdict(GString *text, const FlOutlooks *list, const FlHostStanding *host)
{
    const FlOutlook *outlook = &host->outlook;
    if (outlook->runs_out == outlook->now) {
        g_string_append(text, "has run out");
    } else if (outlook->runs_out != FL_NEVER) {
        append_when(text, "runs out at ", outlook, outlook->runs_out);
        if (outlook->earliest < outlook->runs_out)
            append_when(text, "; at the earliest ", outlook, outlook->earliest);
    } else if (outlook->earliest != FL_NEVER) {
        append_when(text, "is not expected to run out, but could at ", outlook, outlook->earliest);
    } else if (host->state == FL_HOST_STALE || host->state == FL_HOST_UNKNOWN) {
        g_string_append(text, "cannot be judged");
    } else if (outlook->points->len > 0) {
        g_string_append(text, "is not forecast to run out within ");
        append_span(text, fl_outlook_end(outlook) - outlook->now);
    } else {
        g_string_append_printf(text, "scores %g", host->score);
    }
    g_string_append_c(text, '\n');
    if (host->state == FL_HOST_FLAGGED)
        g_string_append_printf(text,
                               "  flagged: its score of %g is at or over the threshold of %g\n",
                               host->score, list->model->threshold);
}

static void
append_doubts(GString *text, const FlOutlooks *list, const FlHostStanding *host)
{
    if (host->is_stale) {
        g_string_append(text, "  stale: its data ends ");
        append_span(text, list->newest - host->outlook.now);
        g_string_append(text, " before that of the newest host\n");
    }
    if (host->lacks_channels) {
        g_autofree char *needed = fl_suitability_needed(list->model);
        g_string_append(text, "  it lacks metrics of the model, which needs ");
        fl_append_plain(text, needed, 0);
        g_string_append_c(text, '\n');
    } else if (host->is_short) {
        g_string_append(text, "  history too short: it has ");
        append_span(text, host->history);
        g_string_append(text, ", and the model needs ");
        append_span(text, list->history_needed);
        g_string_append_c(text, '\n');
    } else if (isnan(host->score)) {
        g_string_append(text, "  history too short: it has too many gaps for the model\n");
    }
}

static void
append_day(GString *text, const FlOutlookDay *day)
{
    char date[FL_DATE_SIZE];
    fl_date_format(day->day, date);
    g_string_append_printf(text, "  %-10s  %5.1f  %5.1f  ", date, day->least, day->most);
    if (isnan(day->low))
        g_string_append(text, "-\n");
    else
        g_string_append_printf(text, "%.1f to %.1f\n", day->low, day->high);
}

static void
append_week(GString *text, const FlOutlook *outlook, FlTime period)
{
    g_string_append_printf(text, "  now %.1f%% used, at ", outlook->used);
    append_time(text, outlook->now);
    g_string_append_c(text, '\n');
    if (outlook->days->len == 0)
        return;
    g_string_append(text, "  day           low   high  80% range\n");
    for (guint i = 0; i < outlook->days->len; i++)
        append_day(text, &g_array_index(outlook->days, FlOutlookDay, i));
    const FlTime end = fl_outlook_end(outlook);
    if (end + MAX(period, HOUR) <= outlook->now + FL_OUTLOOK_SECONDS) {
        append_when(text, "  the forecast ends at ", outlook, end);
        g_string_append(text, ": this model sees no further\n");
    }
}

static void
append_counts(GString *text, const FlOutlooks *list)
{
    static const char *const meanings[FL_N_HOST_STATES] = {
        [FL_HOST_RUNS_OUT] = ": the forecast reaches the limit",
        [FL_HOST_FLAGGED] = ": at or over the model's threshold",
        [FL_HOST_AT_RISK] = ": only the 80% range reaches the limit",
        [FL_HOST_STALE] = ": no longer reporting at the end of the data",
        [FL_HOST_UNKNOWN] = ": history too short, or metrics missing",
        [FL_HOST_FINE] = ""};
    for (FlHostState state = 0; state < FL_N_HOST_STATES; state++) {
        if (list->n_in_state[state] > 0)
            g_string_append_printf(text, "%7zu %s%s\n", list->n_in_state[state],
                                   fl_host_state_name(state), meanings[state]);
    }
}

static void
append_cleaning(GString *text, const GArray *counts)
{
    if (counts->len > 0)
        g_string_append(text, "\nDropped or changed while reading\n");
    for (guint i = 0; i < counts->len; i++) {
        const FlCleaningCount *entry = &g_array_index(counts, FlCleaningCount, i);
        g_string_append_printf(text, "%7zu ", entry->count);
        fl_append_plain(text, entry->what, 0);
        g_string_append_c(text, '\n');
    }
}

char *
fl_outlooks_listing(const FlOutlooks *list, size_t top)
{
    GString *text = g_string_new("Memory in use, in percent, by ");
    fl_append_plain(text, list->model->name, 0);
    g_string_append_printf(text, ". A host runs out at %d%%. Times are UTC.\n\n",
                           FL_EXHAUSTED_PERCENT);
    for (size_t i = 0; i < MIN(top, list->standings->len); i++) {
        const FlHostStanding *host = &g_array_index(list->standings, FlHostStanding, i);
        fl_append_plain(text, host->id, 0);
        g_string_append_c(text, ' ');
        append_verdict(text, list, host);
        append_doubts(text, list, host);
        append_week(text, &host->outlook, list->model->schema->period);
        g_string_append_c(text, '\n');
    }
    append_counts(text, list);
    append_cleaning(text, fl_hosts_cleaning(list->hosts));
    return g_string_free(text, FALSE);
}

char *
fl_outlooks_age_warning(const FlOutlooks *list, FlTime clock)
{
    if (clock - list->newest <= FL_SECONDS_PER_DAY)
        return NULL;
    GString *text = g_string_new("Note: the data is stale: it ends at ");
    append_time(text, list->newest);
    g_string_append(text, " UTC, ");
    append_span(text, clock - list->newest);
    g_string_append(text, " ago, and the forecasts start there\n");
    return g_string_free(text, FALSE);
}
