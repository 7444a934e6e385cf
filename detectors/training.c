#include "detectors/training.h"

#include "core/random.h"
#include "detectors/reservoir.h"

const FlOption fl_training_options[] = {
    {"negatives", FL_OPTION_INT, "20", "most negative windows to learn from for each positive one",
     .min = 1, .max = 1e6},
    {"max_windows", FL_OPTION_INT, "500000", "most windows to learn from, in all regions together",
     .min = 20, .max = 1e9},
    {"max_memory", FL_OPTION_INT, "256", "most memory for those windows", "MiB", .min = 1,
     .max = 65536},
    {0},
};

enum {
    FEWEST_PER_LABEL = 10,
    MEBIBYTE = 1 << 20,
};

typedef struct {
    const FlUnits *units;
    const FlTraining *training;
    FlReservoir **reservoirs; /* one for each unit */
} Fit;

/* The visit of one group. */
typedef struct {
    const Fit *fit;
    uint32_t group;
    FlRandom random;
} Visit;

/* The floats of a unit's sample with its targets. */
static size_t
offer_size(const FlUnit *unit)
{
    return fl_chain_sample_size(unit->chain) + unit->view->n_outputs;
}

static size_t
windows_per_unit(const FlUnits *units)
{
    const uint64_t by_count = (uint64_t)fl_options_int(units->options, "max_windows");
    const uint64_t by_memory = (uint64_t)fl_options_int(units->options, "max_memory") * MEBIBYTE /
                               (offer_size(&units->items[0]) * sizeof(float));
    return (size_t)(MIN(by_count, by_memory) / units->count);
}

gboolean
fl_units_check(const FlUnits *units, GError **error)
{
    const size_t room = windows_per_unit(units);
    return room / FL_N_LABELS >= FEWEST_PER_LABEL ||
           fl_options_reject(units->options, NULL, error,
                             "each of the %zu regions has room for only %zu training windows; "
                             "raise max_windows and max_memory, or change partition or window",
                             units->count, room);
}

/* The row at which the tickets that are in force next change, after `row`. */
static size_t
next_change(const FlRows *stretches, size_t n_tickets, size_t row, size_t n_rows)
{
    size_t next = n_rows;
    for (size_t i = 0; i < n_tickets; i++) {
        const size_t edge = stretches[i].first > row ? stretches[i].first : stretches[i].end;
        if (edge > row)
            next = MIN(next, edge);
    }
    return next;
}

/* Offers a unit rows at which exactly the `faulty` sites are to be named. A fault outside its
 * region makes a negative, which teaches it not to blame its own sites for the after-effects. */
static void
offer_rows(Visit *visit, size_t index, const FlSeries *series, FlRows rows, const size_t *faulty,
           size_t n_faulty)
{
    const FlUnit *unit = &visit->fit->units->items[index];
    const size_t history = fl_chain_history(unit->chain);
    const size_t first = MAX(rows.first, history);
    if (first >= rows.end)
        return;
    g_autofree float *values = g_new0(float, offer_size(unit));
    FlOffer offer = {FL_NEGATIVE, 0, visit->group, values};
    for (size_t i = 0; i < n_faulty; i++) {
        const size_t output = fl_view_output(unit->view, faulty[i]);
        if (output != FL_OUTSIDE) {
            values[fl_chain_sample_size(unit->chain) + output] = 1;
            offer.label = FL_POSITIVE;
        }
    }
    FlReservoir *reservoir = visit->fit->reservoirs[index];
    const uint64_t cutoff = fl_reservoir_announce(reservoir, offer.label, rows.end - first);
    g_autofree double *gathered = g_new(double, (history + 1) * unit->view->schema->n_channels);
    for (size_t row = first; row < rows.end; row++) {
        offer.priority = fl_random_next(&visit->random);
        if (offer.priority > cutoff)
            continue;
        fl_view_gather(unit->view, fl_series_row(series, row - history), history + 1, gathered);
        fl_chain_sample(unit->chain, gathered, values);
        fl_reservoir_offer(reservoir, &offer);
    }
}

/* Rows of a faulty episode that lie outside every ticket's stretch are neither healthy nor due for
 * an alarm, and are left out. */
static void
sample_example(const FlExample *example, void *data)
{
    Visit *visit = data;
    const FlSeries *series = &example->series;
    const size_t n_tickets = example->n_tickets;
    g_autofree FlRows *stretches = g_new(FlRows, n_tickets);
    g_autofree size_t *faulty = g_new(size_t, n_tickets);
    for (size_t i = 0; i < n_tickets; i++)
        stretches[i] = fl_series_rows_within(
            series, fl_task_stretch(&visit->fit->training->task, &example->tickets[i]));

    for (FlRows rows = {series->n_context_rows, 0}; rows.first < series->n_rows;
         rows.first = rows.end) {
        rows.end = next_change(stretches, n_tickets, rows.first, series->n_rows);
        size_t n_faulty = 0;
        for (size_t i = 0; i < n_tickets; i++) {
            if (stretches[i].first <= rows.first && rows.first < stretches[i].end)
                faulty[n_faulty++] = example->tickets[i].site;
        }
        if (n_tickets > 0 && n_faulty == 0)
            continue;
        for (size_t unit = 0; unit < visit->fit->units->count; unit++)
            offer_rows(visit, unit, series, rows, faulty, n_faulty);
    }
}

static void *
sample_group(void *data, size_t group, GError **error)
{
    const Fit *fit = data;
    Visit visit = {fit, (uint32_t)group, {fl_seed_derive(fit->units->seed, "sampling", group)}};
    fit->training->visit(fit->training->source, group, sample_example, &visit, error);
    return NULL;
}

static gboolean
check_enough(const Fit *fit, size_t index, GError **error)
{
    const size_t positives = fl_reservoir_announced(fit->reservoirs[index], FL_POSITIVE);
    const size_t negatives = fl_reservoir_announced(fit->reservoirs[index], FL_NEGATIVE);
    if (MIN(positives, negatives) >= FEWEST_PER_LABEL)
        return TRUE;
    const FlUnit *unit = &fit->units->items[index];
    g_autoptr(GString) advice = g_string_new(
        positives < FEWEST_PER_LABEL ? "give the world more faults, or lengthen evaluation.deadline"
                                     : "give the world more healthy time");
    if (fl_chain_history(unit->chain) > 0)
        g_string_append(advice, ", or shorten window");
    g_autofree char *place = NULL;
    if (fit->units->count > 1) {
        place = g_strdup_printf(" for the region at (%zu, %zu)", unit->view->region.x,
                                unit->view->region.y);
        g_string_append(advice, ", or set partition to larger regions");
    }
    return fl_options_reject(fit->units->options, NULL, error,
                             "too little to learn from: the training data has %zu faulty and %zu "
                             "other rows%s, and %d of each are needed; %s",
                             positives, negatives, place ? place : "", FEWEST_PER_LABEL,
                             advice->str);
}

static void *
train_unit(void *data, size_t index, GError **error)
{
    const Fit *fit = data;
    const FlUnits *units = fit->units;
    FlWindows samples = fl_reservoir_finish(fit->reservoirs[index],
                                            (size_t)fl_options_int(units->options, "negatives"));
    samples.n_groups = fit->training->n_groups;
    fl_chain_fit(units->items[index].chain, &samples, fl_seed_derive(units->seed, "region", index),
                 error);
    g_free(samples.items);
    return NULL;
}

gboolean
fl_units_fit(const FlUnits *units, const FlTraining *training, GError **error)
{
    g_autofree FlReservoir **reservoirs = g_new(FlReservoir *, units->count);
    for (size_t i = 0; i < units->count; i++) {
        const FlUnit *unit = &units->items[i];
        reservoirs[i] = fl_reservoir_new(windows_per_unit(units), fl_chain_sample_size(unit->chain),
                                         unit->view->n_outputs);
    }
    Fit fit = {units, training, reservoirs};
    const FlBatch sampling = {"sampling training data", training->n_groups, sample_group,
                              .data = &fit};
    const FlBatch learning = {"training", units->count, train_unit, .data = &fit};

    gboolean fitted = fl_runner_run(training->runner, &sampling, error);
    for (size_t i = 0; fitted && i < units->count; i++)
        fitted = check_enough(&fit, i, error);
    fitted = fitted && fl_runner_run(training->runner, &learning, error);
    for (size_t i = 0; i < units->count; i++)
        fl_reservoir_free(reservoirs[i]);
    return fitted;
}
