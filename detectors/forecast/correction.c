#include "detectors/forecast/correction.h"

#include "learn/booster.h"

static const FlShape shape = {.steps = 1, .features = FL_N_CANDIDATES, .outputs = 1};

static const FlGrowth growth = {
    .loss = FL_LOSS_SQUARED,
    .rounds = 40,
    .trees_per_round = 1,
    .depth = 3,
    .rate = 0.1,
    .leaf_weight = 100,
    .shrinkage = 100,
    .row_share = 1,
    .input_share = 0.5,
};

static FlCandidates
inputs_of(const FlBlend *blend)
{
    FlCandidates inputs;
    for (size_t k = 0; k < FL_N_CANDIDATES; k++)
        inputs.of[k] = (blend->candidates.of[k] - blend->value) / blend->typical_error;
    return inputs;
}

FlEnsemble *
fl_correction_fit(const FlOutcome *outcomes, size_t count, uint64_t seed, GError **error)
{
    g_autofree FlCandidates *inputs = g_new(FlCandidates, count);
    g_autofree FlWindow *items = g_new(FlWindow, count);
    g_auto(FlLabels) labels = {count, g_new(float, count), g_new(float, count), .mean = 0};
    for (size_t i = 0; i < count; i++) {
        const FlBlend *blend = &outcomes[i].blend;
        inputs[i] = inputs_of(blend);
        items[i] = (FlWindow){.inputs = inputs[i].of};
        /* Clipped, a spike counts for little more than its sign, as under absolute error. */
        const float change = (outcomes[i].actual - blend->value) / blend->typical_error;
        labels.targets[i] = CLAMP(change, -1, 1);
        labels.weights[i] = 1;
    }
    const FlWindows windows = {shape, count, .n_groups = 1, .items = items};
    g_autoptr(FlBoosterInputs) matrix = fl_booster_inputs_new(&windows, error);
    g_autoptr(FlBooster) booster =
        matrix ? fl_booster_grow(matrix, &labels, &growth, seed, error) : NULL;
    double gains[FL_N_CANDIDATES] = {0};
    return booster ? fl_booster_flatten(booster, FL_N_CANDIDATES, 0, gains, error) : NULL;
}

float
fl_correction_of(FlEnsemble *trees, const FlBlend *blend)
{
    const FlCandidates inputs = inputs_of(blend);
    float change = 0;
    fl_ensembles_predict(&trees, shape, inputs.of, FL_N_CANDIDATES, 1, &change);
    return change * blend->typical_error;
}
