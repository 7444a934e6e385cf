#include "detectors/sampler.h"

#include <string.h>

#include "detectors/gaps.h"

/* Rows of one label on their way to one unit. */
typedef struct {
    FlSampler *sampler;
    const FlUnit *unit;
    FlReservoir *reservoir;
    FlLabel label;
    float *values;      /* a sample, then its targets */
    double *last_known; /* of each of the unit's channels, before the row `n_read` */
    size_t n_read;
} Delivery;

typedef struct {
    size_t row;
    uint64_t priority;
} Pick;

bool
fl_sampler_has_window(const FlSampler *sampler, size_t row)
{
    const FlSeries *series = &sampler->example->series;
    return row >= sampler->first_window && !fl_series_is_foreign(series, row) &&
           !fl_row_is_blank(fl_series_row(series, row), series->n_channels);
}

size_t
fl_sampler_count_windows(const FlSampler *sampler, FlRows rows)
{
    size_t count = 0;
    for (size_t row = rows.first; row < rows.end; row++)
        count += fl_sampler_has_window(sampler, row);
    return count;
}

/* Takes a block of rows through the fixed stages once, for all the windows that end in it. */
static void
deliver_block(Delivery *delivery, const Pick *picks, size_t n_picks)
{
    const FlSampler *sampler = delivery->sampler;
    const FlSeries *series = &sampler->example->series;
    const FlUnit *unit = delivery->unit;
    const size_t first = picks[0].row - sampler->sample->units->history;
    const size_t n_rows = picks[n_picks - 1].row + 1 - first;
    fl_view_catch_up(unit->view, fl_series_row(series, delivery->n_read), first - delivery->n_read,
                     delivery->last_known);
    delivery->n_read = first;
    double *rows = fl_workspace_reserve(sampler->workspace, FL_BUFFER_ROWS,
                                        n_rows * unit->view->schema->n_channels * sizeof *rows);
    fl_view_gather(unit->view, fl_series_row(series, first), n_rows, delivery->last_known, rows);

    const FlShape shape = fl_chain_sample_shape(unit->chain);
    const float *samples = fl_chain_sample(
        unit->chain, rows, picks[n_picks - 1].row + 1 - picks[0].row, sampler->workspace);
    for (size_t i = 0; i < n_picks; i++) {
        memcpy(delivery->values, samples + (picks[i].row - picks[0].row) * shape.features,
               fl_shape_inputs(shape) * sizeof *samples);
        fl_reservoir_offer(delivery->reservoir, &(FlOffer){delivery->label, picks[i].priority,
                                                           sampler->group, delivery->values});
    }
}

/* Draws a priority for each window. Those that may stay form blocks where their rows overlap. */
static void
deliver(Delivery *delivery, FlRows rows, size_t n_windows)
{
    FlSampler *sampler = delivery->sampler;
    const FlUnits *units = sampler->sample->units;
    const uint64_t cutoff = fl_reservoir_announce(delivery->reservoir, delivery->label, n_windows);
    g_autofree Pick *picks = g_new(Pick, MIN(n_windows, units->block_rows));
    size_t n_picks = 0;
    for (size_t row = rows.first; row < rows.end; row++) {
        const uint64_t priority = fl_random_next(&sampler->random);
        if (priority > cutoff || !fl_sampler_has_window(sampler, row))
            continue;
        if (n_picks > 0 && (row - picks[n_picks - 1].row > units->history + 1 ||
                            row - picks[0].row >= units->block_rows)) {
            deliver_block(delivery, picks, n_picks);
            n_picks = 0;
        }
        picks[n_picks++] = (Pick){row, priority};
    }
    if (n_picks > 0)
        deliver_block(delivery, picks, n_picks);
}

/* A fault outside a unit's region makes a negative, which teaches it not to blame its own sites
 * for the after-effects. */
static FlLabel
set_targets(const FlView *view, const size_t *faulty, size_t n_faulty, float *targets)
{
    FlLabel label = FL_NEGATIVE;
    for (size_t i = 0; i < n_faulty; i++) {
        const size_t output = fl_view_output(view, faulty[i]);
        if (output != FL_OUTSIDE) {
            targets[output] = 1;
            label = FL_POSITIVE;
        }
    }
    return label;
}

void
fl_sampler_offer(FlSampler *sampler, FlRows rows, const size_t *faulty, size_t n_faulty)
{
    rows.first = MAX(rows.first, sampler->first_window);
    const size_t n_windows = fl_sampler_count_windows(sampler, rows);
    const FlUnits *units = sampler->sample->units;
    for (size_t i = 0; n_windows > 0 && i < units->count; i++) {
        const FlUnit *unit = &units->items[i];
        const size_t n_inputs = fl_chain_sample_size(unit->chain);
        g_autofree float *values = g_new0(float, n_inputs + unit->view->n_outputs);
        g_autofree double *last_known = g_new(double, unit->view->schema->n_channels);
        for (size_t channel = 0; channel < unit->view->schema->n_channels; channel++)
            last_known[channel] = (double)NAN;
        const FlLabel label = set_targets(unit->view, faulty, n_faulty, values + n_inputs);
        sampler->n_offered[label] += n_windows;
        deliver(&(Delivery){sampler, unit, sampler->sample->reservoirs[i], label, values,
                            last_known, 0},
                rows, n_windows);
    }
}

typedef struct {
    const FlPass *pass;
    const FlTraining *training;
    FlSampler *samplers; /* during a visit, one for each policy */
} Visit;

static void
label_example(const FlExample *example, void *data)
{
    const Visit *visit = data;
    const FlSeries *series = &example->series;
    const size_t n_blank =
        fl_rows_leading_blanks(series->values, series->n_rows, series->n_channels);
    for (size_t i = 0; i < visit->pass->n_policies; i++) {
        FlSampler *sampler = &visit->samplers[i];
        sampler->example = example;
        sampler->first_window = n_blank + sampler->sample->units->history;
        visit->pass->policies[i].label(sampler, visit->pass->policies[i].data);
    }
}

static void *
visit_group(void *data, size_t index, GError **error)
{
    Visit visit = *(const Visit *)data;
    const FlPass *pass = visit.pass;
    const uint32_t group = pass->groups
                               ? ((const uint32_t *)(const void *)pass->groups->data)[index]
                               : (uint32_t)index;
    g_auto(FlWorkspace) workspace = {0};
    FlSampler *samplers = g_new(FlSampler, pass->n_policies);
    for (size_t i = 0; i < pass->n_policies; i++) {
        FlSample *sample = pass->policies[i].sample;
        samplers[i] = (FlSampler){&visit.training->task,
                                  group,
                                  {fl_seed_derive(sample->units->seed, "sampling", group)},
                                  .sample = sample,
                                  .workspace = &workspace};
    }
    visit.samplers = samplers;
    visit.training->visit(visit.training->source, group, label_example, &visit, error);
    return samplers;
}

static size_t
pass_length(const Visit *visit)
{
    return visit->pass->groups ? visit->pass->groups->len : visit->training->n_groups;
}

static gboolean
count_group(void *data, size_t index, void *result, G_GNUC_UNUSED GError **error)
{
    const Visit *visit = data;
    const FlSampler *samplers = result;
    for (size_t i = 0; i < visit->pass->n_policies; i++)
        fl_sample_count_group(samplers[i].sample, samplers[i].n_offered,
                              (double)(index + 1) / (double)pass_length(visit));
    return TRUE;
}

gboolean
fl_pass_run(const FlPass *pass, const FlTraining *training, GError **error)
{
    Visit visit = {pass, training, NULL};
    const FlBatch batch = {pass->activity, pass_length(&visit), visit_group, count_group, g_free,
                           &visit};
    return fl_runner_run(training->runner, &batch, error);
}
