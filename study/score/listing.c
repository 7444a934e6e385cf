#include "study/score/listing.h"

#include <math.h>

#include "core/date.h"
#include "study/score/suitability.h"
#include "study/score/text.h"

enum {
    MOST_EXAMPLES = 5,
    WIDEST_PADDED = 40, /* a longer name shifts only its own line */
};

static int
widen(int width, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const int length = (int)MIN(g_utf8_strlen(valid, -1), WIDEST_PADDED);
    return MAX(width, length);
}

static void
append_ranking(GString *text, const FlStanding *standings, size_t count)
{
    int id_width = widen(0, "drive");
    int model_width = widen(0, "model");
    for (size_t i = 0; i < count; i++) {
        id_width = widen(id_width, standings[i].drive->id);
        model_width = widen(model_width, standings[i].drive->model);
    }
    g_string_append_printf(text, "%-*s  %-*s  %-10s  %11s  %-7s  %s\n", id_width, "drive",
                           model_width, "model", "last day", "score", "state", "changes");
    for (const FlStanding *standing = standings; standing < standings + count; standing++) {
        char date[FL_DATE_SIZE];
        fl_date_format(standing->drive->last_day, date);
        fl_append_plain(text, standing->drive->id, id_width);
        g_string_append(text, "  ");
        fl_append_plain(text, standing->drive->model, model_width);
        g_string_append_printf(text, "  %s  %11.6g  %-7s  ", date, standing->score,
                               fl_state_name(standing->state));
        fl_append_plain(text, *standing->changes ? standing->changes : "-", 0);
        g_string_append_c(text, '\n');
    }
    g_string_append_c(text, '\n');
}

static void
append_meaning(GString *text, const FlWatchlist *list, FlState state)
{
    g_autofree char *needed = fl_suitability_needed(list->model);
    if (state == FL_STATE_FLAGGED) {
        g_string_append_printf(text, ": at or over the threshold of %g", list->model->threshold);
    } else if (state == FL_STATE_TOO_YOUNG) {
        g_string_append_printf(text, ": history too short, the model needs %zu day%s",
                               list->days_needed, list->days_needed == 1 ? "" : "s");
    } else if (state == FL_STATE_LACKS_ATTRIBUTES) {
        g_string_append(text, ": they lack attributes of the model");
        g_string_append(text, *needed ? ", which needs " : "");
        fl_append_plain(text, needed, 0);
    } else if (state == FL_STATE_GONE) {
        g_string_append(text, ": no longer reporting at the end of the data");
    }
}

static void
append_examples(GString *text, const FlStanding *standings, size_t count, double threshold)
{
    for (size_t i = 0; i < MIN(count, MOST_EXAMPLES); i++) {
        g_string_append(text, i ? ", " : " (");
        fl_append_plain(text, standings[i].drive->id, 0);
        if (standings[i].state == FL_STATE_GONE && standings[i].score >= threshold)
            g_string_append(text, " was flagged");
    }
    g_string_append(text, count > MOST_EXAMPLES ? ", ...)" : ")");
}

char *
fl_listing_format(const FlWatchlist *list, size_t top)
{
    const FlStanding *standings = (const void *)list->standings->data;
    const size_t n_ranked = list->n_in_state[FL_STATE_FLAGGED] + list->n_in_state[FL_STATE_FINE];
    GString *text = g_string_new(NULL);
    if (n_ranked > 0) {
        g_string_append(text, "The riskiest drives, by the latest score of ");
        fl_append_plain(text, list->model->name, 0);
        g_string_append(text, ":\n\n");
        append_ranking(text, standings, MIN(top, n_ranked));
    }
    for (FlState state = 0; state < FL_N_STATES; standings += list->n_in_state[state++]) {
        const size_t count = list->n_in_state[state];
        if (count == 0 && state > FL_STATE_FINE)
            continue;
        g_string_append_printf(text, "%7zu %s", count, fl_state_name(state));
        append_meaning(text, list, state);
        if (state > FL_STATE_FINE)
            append_examples(text, standings, count, list->model->threshold);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
