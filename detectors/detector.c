#include "detectors/detector.h"

#include <math.h>

#include "core/error.h"

struct FlDetector {
    const FlDetectorType *type;
    FlDetectorSetup setup;
    void *model;
};

FlDetector *
fl_detector_new(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const FlDetectorType *type = (const FlDetectorType *)fl_options_module(options);
    g_assert(type->abi == FL_DETECTOR_ABI);
    void *model = type->create(options, schema, seed, error);
    if (!model)
        return NULL;
    FlDetector *detector = g_new(FlDetector, 1);
    *detector = (FlDetector){type, {options, schema, seed}, model};
    return detector;
}

void
fl_detector_free(FlDetector *detector)
{
    if (!detector)
        return;
    detector->type->destroy(detector->model);
    g_free(detector);
}

bool
fl_detector_learns(const FlDetector *detector)
{
    return detector->type->fit != NULL;
}

gboolean
fl_detector_fit(FlDetector *detector, const FlTraining *training, GError **error)
{
    return !detector->type->fit || detector->type->fit(detector->model, training, error);
}

static gboolean
check_scores(const FlDetector *detector, const double *scores, size_t n_rows, GError **error)
{
    const FlSchema *schema = detector->setup.schema;
    for (size_t i = 0; i < n_rows * schema->n_sites; i++) {
        if (isnan(scores[i]))
            return fl_fail(error, FL_ERROR_FAILED,
                           "the %s detector's score for %s in row %zu is not a number",
                           detector->type->module.name, schema->sites[i % schema->n_sites].name,
                           i / schema->n_sites + 1);
    }
    return TRUE;
}

gboolean
fl_detector_score(const FlDetector *detector, const FlSeries *series, uint64_t key, double *scores,
                  GError **error)
{
    const FlDetectorType *type = detector->type;
    const FlSchema *schema = detector->setup.schema;
    g_assert(series->n_channels == schema->n_channels);
    void *stream = type->open_stream ? type->open_stream(detector->model, key) : NULL;
    if (type->score_block) {
        type->score_block(detector->model, stream, series->values, series->n_rows, scores);
    } else {
        for (size_t row = 0; row < series->n_rows; row++)
            type->score_row(detector->model, stream, fl_series_row(series, row),
                            scores + row * schema->n_sites);
    }
    if (stream)
        type->close_stream(stream);
    return check_scores(detector, scores, series->n_rows, error);
}

bool
fl_detector_infer_onset(const FlDetector *detector, const FlExample *failed, FlTime *onset)
{
    if (detector->type->infer_onset)
        *onset = detector->type->infer_onset(detector->model, failed);
    return detector->type->infer_onset != NULL;
}

FlCost
fl_detector_cost(const FlDetector *detector)
{
    return detector->type->cost(detector->model);
}

size_t
fl_detector_hops(const FlDetector *detector, size_t site)
{
    return detector->type->hops ? detector->type->hops(detector->model, site) : 0;
}

FlDetectorSetup
fl_detector_setup(const FlDetector *detector)
{
    return detector->setup;
}

void
fl_detector_save(const FlDetector *detector, FlStore *store)
{
    if (detector->type->save)
        detector->type->save(detector->model, store);
}

gboolean
fl_detector_load(FlDetector *detector, const FlStore *store, GError **error)
{
    return !detector->type->load || detector->type->load(detector->model, store, error);
}
