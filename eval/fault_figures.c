#include "eval/fault_figures.h"

#include "eval/alarms.h"

/* A figure that summarises one fact of each fault. Lists of them end with {0}. */
typedef struct {
    const char *name;
    FlFigureKind kind;
    FlFact fact;
} Recipe;

static const Recipe location_recipes[] = {
    {"recall_exercised", FL_FIGURE_SHARE, FL_FACT_CAUGHT_IF_EXERCISED},
    {"located", FL_FIGURE_SHARE, FL_FACT_LOCATED},
    {"located_exercised", FL_FIGURE_SHARE, FL_FACT_LOCATED_IF_EXERCISED},
    {0},
};

static const Recipe lead_recipes[] = {
    {"recall_ahead", FL_FIGURE_SHARE, FL_FACT_CAUGHT_AHEAD},
    {"early", FL_FIGURE_SHARE, FL_FACT_EARLY},
    {"lead_median", FL_FIGURE_MEDIAN, FL_FACT_LEAD},
    {"lead_mean", FL_FIGURE_MEAN, FL_FACT_LEAD},
    {0},
};

static const Recipe delay_recipes[] = {
    {"delay_mean", FL_FIGURE_MEAN, FL_FACT_DELAY},
    {"delay_median", FL_FIGURE_MEDIAN, FL_FACT_DELAY},
    {"delay_p95", FL_FIGURE_P95, FL_FACT_DELAY},
    {0},
};

static const Recipe delay_term_recipes[] = {
    {"delay_wait", FL_FIGURE_MEAN, FL_FACT_WAIT},
    {"delay_transport", FL_FIGURE_MEAN, FL_FACT_TRANSPORT},
    {"delay_compute", FL_FIGURE_CONSTANT, FL_FACT_COMPUTE},
    {0},
};

static const Recipe onset_recipes[] = {
    {"onset_error", FL_FIGURE_MEAN, FL_FACT_ONSET_ERROR},
    {"onset_error_fixed", FL_FIGURE_MEAN, FL_FACT_FIXED_ONSET_ERROR},
    {"onset_error_best_fixed", FL_FIGURE_DEVIATION, FL_FACT_WARNING},
    {0},
};

typedef struct {
    const GArray *faults;
    const FlOutcome *outcomes; /* for each */
    GPtrArray *figures;
} Maker;

/* Of the faults of one `mode`, or of all if that is NULL. */
static void
add_figure(Maker *maker, Recipe recipe, const char *mode)
{
    const GArray *faults = maker->faults;
    g_autofree FlObservation *observations = g_new(FlObservation, faults->len);
    size_t count = 0;
    for (guint i = 0; i < faults->len; i++) {
        const FlFault *fault = &g_array_index(faults, FlFault, i);
        if (!mode || g_str_equal(mode, fault->truth.mode))
            observations[count++] =
                (FlObservation){maker->outcomes[i].facts[recipe.fact], fault->group};
    }
    g_ptr_array_add(maker->figures, fl_figure_new(recipe.name, recipe.kind, observations, count));
}

static void
add_figures(Maker *maker, const Recipe *recipes)
{
    for (; recipes->name; recipes++)
        add_figure(maker, *recipes, NULL);
}

static void
add_warning_figures(Maker *maker, const GArray *faults)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool infers_onsets = false;
    for (guint i = 0; i < faults->len; i++) {
        const FlFault *fault = &g_array_index(faults, FlFault, i);
        g_hash_table_add(seen, g_strdup(fault->truth.mode));
        infers_onsets |= fault->onset_was_asked;
    }
    add_figures(maker, lead_recipes);
    add_figures(maker, delay_recipes);
    g_autoptr(GList) modes =
        g_list_sort(g_hash_table_get_keys(seen), (GCompareFunc)g_ascii_strcasecmp);
    for (const GList *mode = modes; mode && modes->next; mode = mode->next) {
        g_autofree char *name = g_strconcat("recall_", mode->data, NULL);
        add_figure(maker, (Recipe){g_intern_string(name), FL_FIGURE_SHARE, FL_FACT_CAUGHT},
                   mode->data);
    }
    if (infers_onsets)
        add_figures(maker, onset_recipes);
}

GPtrArray *
fl_fault_figures(const FlVerdict *verdict, const FlTally *whole)
{
    const GArray *faults = verdict->test->faults;
    g_autofree FlOutcome *outcomes = g_new(FlOutcome, faults->len);
    for (guint i = 0; i < faults->len; i++)
        outcomes[i] = fl_outcome_of(verdict, &g_array_index(faults, FlFault, i));
    Maker maker = {faults, outcomes,
                   g_ptr_array_new_with_free_func((GDestroyNotify)fl_figure_free)};
    if (fl_protocol_warns(&whole->protocol)) {
        add_warning_figures(&maker, whole->faults);
    } else {
        add_figures(&maker, location_recipes);
        add_figures(&maker, delay_recipes);
        add_figures(&maker, delay_term_recipes);
    }
    return maker.figures;
}
