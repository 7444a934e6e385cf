#include "detectors/detector.h"

#include <math.h>

#include "core/error.h"

struct FlDetector {
    const FlDetectorType *type;
    FlDetectorSetup setup;
    void *model;
    FlNeeds *needs;
    FlTime horizon; /* that it was fitted for */
};

/* Notes which channels each training drive or host has, as the detector visits it. */
typedef struct {
    const FlTraining *training;
    GPtrArray *sets; /* for each group; NULL until it is visited */
} Survey;

typedef struct {
    void **set;
    FlExampleFunc func;
    void *data;
} SurveyVisit;

FlDetector *
fl_detector_new(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    const FlDetectorType *type = (const FlDetectorType *)fl_options_module(options);
    g_assert(type->abi == FL_DETECTOR_ABI);
    void *model = type->create(options, schema, seed, error);
    if (!model)
        return NULL;
    FlDetector *detector = g_new(FlDetector, 1);
    *detector =
        (FlDetector){type, {options, schema, seed}, model, fl_needs_new(schema->n_channels), 0};
    if (type->declare_needs)
        type->declare_needs(model, detector->needs);
    return detector;
}

void
fl_detector_free(FlDetector *detector)
{
    if (!detector)
        return;
    detector->type->destroy(detector->model);
    fl_needs_free(detector->needs);
    g_free(detector);
}

bool
fl_detector_learns(const FlDetector *detector)
{
    return detector->type->fit != NULL;
}

static void
survey_example(const FlExample *example, void *data)
{
    const SurveyVisit *visit = data;
    if (!g_atomic_pointer_get(visit->set)) {
        char *set = fl_known_channels(&example->series);
        if (!g_atomic_pointer_compare_and_exchange(visit->set, NULL, set))
            g_free(set);
    }
    visit->func(example, visit->data);
}

static gboolean
survey_group(const void *source, size_t group, FlExampleFunc func, void *data, GError **error)
{
    const Survey *survey = source;
    return survey->training->visit(survey->training->source, group, survey_example,
                                   &(SurveyVisit){&survey->sets->pdata[group], func, data}, error);
}

static gboolean
fit_and_survey(FlDetector *detector, const FlTraining *training, GError **error)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(sets, (int)training->n_groups);
    FlTraining surveyed = *training;
    surveyed.visit = survey_group;
    surveyed.source = &(Survey){training, sets};
    if (!detector->type->fit(detector->model, &surveyed, error))
        return FALSE;
    fl_needs_learn(detector->needs, sets);
    return TRUE;
}

gboolean
fl_detector_fit(FlDetector *detector, const FlTraining *training, GError **error)
{
    detector->horizon = training->task.horizon;
    if (!detector->type->fit)
        return TRUE;
    return training->task.kind == FL_TASK_DETECT || detector->type->declare_needs
               ? detector->type->fit(detector->model, training, error)
               : fit_and_survey(detector, training, error);
}

bool
fl_detector_forecasts(const FlDetector *detector)
{
    return detector->type->forecast != NULL;
}

FlTime
fl_detector_horizon(const FlDetector *detector)
{
    return detector->horizon;
}

void
fl_detector_forecast(const FlDetector *detector, const FlSeries *series, size_t first, FlTime lead,
                     FlForecast *forecasts)
{
    g_assert(series->n_channels == detector->setup.schema->n_channels && first <= series->n_rows);
    if (first < series->n_rows)
        detector->type->forecast(detector->model, series, first, lead, forecasts);
}

static void
score_by_forecast(const FlDetector *detector, const FlSeries *series, double *scores)
{
    g_assert(detector->horizon > 0);
    g_autofree FlForecast *forecasts = g_new(FlForecast, series->n_rows);
    fl_detector_forecast(detector, series, 0, detector->horizon, forecasts);
    for (size_t row = 0; row < series->n_rows; row++)
        scores[row] = isnan(forecasts[row].value) ? -HUGE_VAL : forecasts[row].value;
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
    if (type->forecast) {
        score_by_forecast(detector, series, scores);
    } else if (type->score_block) {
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

const FlNeeds *
fl_detector_needs(const FlDetector *detector)
{
    return detector->needs;
}

FlDetectorSetup
fl_detector_setup(const FlDetector *detector)
{
    return detector->setup;
}

void
fl_detector_save(const FlDetector *detector, FlStore *store)
{
    fl_needs_save(detector->needs, store);
    if (fl_detector_forecasts(detector))
        fl_store_put_array(store, "fitted_horizon", FL_STORE_INT64, &detector->horizon, 1);
    if (detector->type->save)
        detector->type->save(detector->model, store);
}

static gboolean
load_horizon(FlDetector *detector, const FlStore *store, GError **error)
{
    if (!fl_store_get_array(store, "fitted_horizon", FL_STORE_INT64, &detector->horizon, 1, error))
        return FALSE;
    return (detector->horizon > 0 && detector->horizon <= INT32_MAX) ||
           fl_fail(error, FL_ERROR_INPUT, "the model's horizon is out of range");
}

gboolean
fl_detector_load(FlDetector *detector, const FlStore *store, GError **error)
{
    return fl_needs_load(detector->needs, store, error) &&
           (!fl_detector_forecasts(detector) || load_horizon(detector, store, error)) &&
           (!detector->type->load || detector->type->load(detector->model, store, error));
}
