#include "detectors/sample.h"

#include <math.h>

#include "core/random.h"

const FlOption fl_sample_options[] = {
    {"negatives", FL_OPTION_INT, "20", "most negative windows to learn from for each positive one",
     .min = 1, .max = 1e6},
    {"max_windows", FL_OPTION_INT, "500000", "most windows to learn from, in all regions together",
     .min = 20, .max = 1e9},
    {"max_memory", FL_OPTION_INT, "256", "most memory for those windows", "MiB", .min = 1,
     .max = 65536},
    {0},
};

enum {
    FEWEST_ROWS = 10,
    FEWEST_DRIVES = 5,
    FEWEST_GROUPS_TO_FORECAST = 16,
    MEBIBYTE = 1 << 20,
};

static size_t
windows_per_unit(const FlUnits *units)
{
    const FlUnit *unit = &units->items[0];
    const size_t n_floats = fl_chain_sample_size(unit->chain) + unit->view->n_outputs;
    const uint64_t by_count = (uint64_t)fl_options_int(units->options, "max_windows");
    const uint64_t by_memory = (uint64_t)fl_options_int(units->options, "max_memory") * MEBIBYTE /
                               (n_floats * sizeof(float));
    return (size_t)(MIN(by_count, by_memory) / units->count);
}

gboolean
fl_sample_check_room(const FlUnits *units, GError **error)
{
    const size_t room = windows_per_unit(units);
    return room / FL_N_LABELS >= FEWEST_ROWS ||
           fl_options_reject(units->options, NULL, error,
                             "each of the %zu regions has room for only %zu training windows; "
                             "raise max_windows and max_memory, or change partition or window",
                             units->count, room);
}

FlSample *
fl_sample_new(const FlUnits *units)
{
    FlSample *sample = g_malloc0(sizeof *sample + units->count * sizeof(FlReservoir *));
    sample->units = units;
    sample->negatives_per_positive = (size_t)fl_options_int(units->options, "negatives");
    sample->room = windows_per_unit(units);
    for (size_t i = 0; i < units->count; i++) {
        const FlUnit *unit = &units->items[i];
        sample->reservoirs[i] = fl_reservoir_new(sample->room, fl_chain_sample_size(unit->chain),
                                                 unit->view->n_outputs);
    }
    return sample;
}

void
fl_sample_free(FlSample *sample)
{
    for (size_t i = 0; sample && i < sample->units->count; i++)
        fl_reservoir_free(sample->reservoirs[i]);
    g_free(sample);
}

/* Well above a count that is forecast from `n` random draws. */
static double
with_margin(double count, double n)
{
    return count * (1 + 5 / sqrt(n));
}

/* Most negatives would be pushed out again by later ones, or exceed their ratio in the end. As the
 * groups come in random order, the first of them tell what share is worth preparing. A forecast
 * that is too low only leaves a smaller uniform sample. */
static void
thin_negatives(FlSample *sample, double progress)
{
    double wanted = (double)sample->room;
    if (sample->n_groups[FL_POSITIVE] >= FEWEST_GROUPS_TO_FORECAST) {
        const double positives = with_margin((double)sample->n_windows[FL_POSITIVE] / progress,
                                             (double)sample->n_groups[FL_POSITIVE]);
        wanted = fmin(wanted, positives * (double)sample->negatives_per_positive);
    }
    const double share =
        with_margin(wanted, wanted) * progress / (double)sample->n_windows[FL_NEGATIVE];
    fl_reservoir_thin(sample->reservoirs[0],
                      with_margin(share, (double)sample->n_groups[FL_NEGATIVE]));
}

void
fl_sample_count_group(FlSample *sample, const size_t *n_windows, double progress)
{
    for (size_t label = 0; label < FL_N_LABELS; label++) {
        sample->n_groups[label] += n_windows[label] > 0;
        sample->n_windows[label] += n_windows[label];
    }
    if (sample->units->count == 1 && n_windows[FL_NEGATIVE] > 0 &&
        sample->n_groups[FL_NEGATIVE] >= FEWEST_GROUPS_TO_FORECAST)
        thin_negatives(sample, progress);
}

/* The rows of one drive are so alike that only the number of drives tells what can be learnt. */
static gboolean
check_drives(const FlSample *sample, const FlTraining *training, GError **error)
{
    const FlUnits *units = sample->units;
    const size_t failed = sample->n_groups[FL_POSITIVE];
    const size_t healthy = sample->n_groups[FL_NEGATIVE];
    if (MIN(failed, healthy) >= FEWEST_DRIVES)
        return TRUE;
    const char *more_failed =
        training->more_faults ? training->more_faults : "give the fleet more drives or more days";
    g_autoptr(GString) advice = g_string_new(NULL);
    if (failed < FEWEST_DRIVES)
        g_string_append(advice, more_failed);
    else
        g_string_printf(advice,
                        "give the fleet more drives that do not fail, or shorten "
                        "evaluation.horizon, as the last %" G_GINT64_FORMAT
                        " days of a drive that stops reporting before the others do not count as "
                        "healthy",
                        training->task.horizon);
    if (units->history > 0)
        g_string_append_printf(advice,
                               "; a drive counts once it has %zu days of history, so a shorter "
                               "window or stages that look less far back may help",
                               units->history + 1);
    return fl_options_reject(
        units->options, NULL, error,
        "too few %s drives to learn from: the training data has %zu failed and "
        "%zu healthy, and %d of each are needed; %s",
        failed < FEWEST_DRIVES ? "failed" : "healthy", failed, healthy, FEWEST_DRIVES, advice->str);
}

static gboolean
check_rows(const FlSample *sample, const FlTraining *training, size_t index, GError **error)
{
    const FlUnits *units = sample->units;
    const size_t positives = fl_reservoir_announced(sample->reservoirs[index], FL_POSITIVE);
    const size_t negatives = fl_reservoir_announced(sample->reservoirs[index], FL_NEGATIVE);
    if (MIN(positives, negatives) >= FEWEST_ROWS)
        return TRUE;
    g_autoptr(GString) advice = g_string_new("give the world more healthy time");
    if (positives < FEWEST_ROWS)
        g_string_printf(advice, "%s, or lengthen evaluation.deadline",
                        training->more_faults ? training->more_faults
                                              : "give the world more faults");
    if (units->history > 0)
        g_string_append(advice, ", or shorten window");
    g_autofree char *place = NULL;
    if (units->count > 1) {
        const FlRegion *region = &units->items[index].view->region;
        place = g_strdup_printf(" for the region at (%zu, %zu)", region->x, region->y);
        g_string_append(advice, ", or set partition to larger regions");
    }
    return fl_options_reject(units->options, NULL, error,
                             "too little to learn from: the training data has %zu faulty and %zu "
                             "other rows%s, and %d of each are needed; %s",
                             positives, negatives, place ? place : "", FEWEST_ROWS, advice->str);
}

gboolean
fl_sample_check_enough(const FlSample *sample, const FlTraining *training, GError **error)
{
    if (training->task.kind == FL_TASK_PREDICT)
        return check_drives(sample, training, error);
    for (size_t i = 0; i < sample->units->count; i++) {
        if (!check_rows(sample, training, i, error))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    FlSample *sample;
    const FlTraining *training;
} Fit;

static void *
fit_unit(void *data, size_t index, GError **error)
{
    const Fit *fit = data;
    const FlUnits *units = fit->sample->units;
    FlWindows windows =
        fl_reservoir_finish(fit->sample->reservoirs[index], fit->sample->negatives_per_positive);
    windows.n_groups = fit->training->n_groups;
    windows.journal = fl_journal_new();
    fl_chain_fit(units->items[index].chain, &windows, fl_seed_derive(units->seed, "region", index),
                 error);
    g_free(windows.items);
    return windows.journal;
}

static gboolean
collect_journal(void *data, size_t index, void *journal, G_GNUC_UNUSED GError **error)
{
    const Fit *fit = data;
    g_autofree char *prefix = g_strdup_printf("region %zu/", index);
    fl_journal_append(fit->training->journal, fit->sample->units->count > 1 ? prefix : "", journal);
    return TRUE;
}

static void
free_journal(void *journal)
{
    g_array_unref(journal);
}

gboolean
fl_sample_fit(FlSample *sample, const FlTraining *training, GError **error)
{
    const FlBatch batch = {"training",      sample->units->count, fit_unit,
                           collect_journal, free_journal,         &(Fit){sample, training}};
    return fl_sample_check_enough(sample, training, error) &&
           fl_runner_run(training->runner, &batch, error);
}
