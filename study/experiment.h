/* One point of a scenario: its world and detectors, and what they yield. */
#ifndef FL_STUDY_EXPERIMENT_H
#define FL_STUDY_EXPERIMENT_H

#include "detectors/detector.h"
#include "eval/errors.h"
#include "eval/verdict.h"
#include "sim/world.h"
#include "study/scenario.h"
#include "study/splits.h"

/* A detector within one fold. */
typedef struct {
    FlDetector *detector;
    FlTally *validation;
    double threshold;
    GArray *alignment; /* to the first fold's scale, once a later one has its threshold */
} FlTrial;

typedef struct {
    size_t index; /* among the point's detectors */
    char *name;
    FlTrial first;      /* its model is the one that is saved, and its scale that of all scores */
    FlTrial later;      /* of the running fold, after the first */
    FlJournal *journal; /* of the first */
    double training_seconds;
    FlTally *test;    /* of all folds */
    FlErrors *errors; /* of a forecaster */
    size_t *hops;
    FlVerdict verdict;
} FlContender;

typedef struct {
    FlScenarioPoint *point;
    FlProtocol protocol;
    FlSplits splits;
    const FlWorldType *world_type;
    void *world;
    const FlWorldLayout *layout;
    /* A study of hosts is made anew for each horizon, as if that were one more swept key. */
    size_t horizon_index, n_horizons;
    bool judges_alarms; /* false for hosts without faults */
    size_t n_contenders;
    FlContender *contenders;
    GArray **statistics; /* FlRatio, for each stratum */
} FlExperiment;

/* Takes `point`, and checks all that can be checked without work. `alone` leaves the detectors
 * out; `logs_packets` readies the world for a sink that asks for them. */
FlExperiment *
fl_experiment_new(FlScenarioPoint *point, bool alone, bool logs_packets, const FlRunner *runner,
                  GError **error);

void
fl_experiment_free(FlExperiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlExperiment, fl_experiment_free)

/* Whether its labels or its split flatter. If so, every contender's name ends in "-leaky". */
bool
fl_experiment_leaks(const FlExperiment *experiment);

/* The running horizon as the scenario spells it; NULL unless there are forecasts. */
const char *
fl_experiment_horizon(const FlExperiment *experiment);

/* Starts again at that horizon, with unfitted detectors and no results. */
gboolean
fl_experiment_restart(FlExperiment *experiment, size_t horizon_index, GError **error);

/* Moves on to the next fold, with unfitted detectors. A new experiment is at the first. */
gboolean
fl_experiment_next_fold(FlExperiment *experiment, GError **error);

static inline FlTrial *
fl_experiment_trial(const FlExperiment *experiment, FlContender *contender)
{
    return experiment->splits.fold == 0 ? &contender->first : &contender->later;
}

/* Fits every contender on the training split. */
gboolean
fl_experiment_train(FlExperiment *experiment, const FlRunner *runner, GError **error);

/* Generates the other splits once, for every contender and for the world's statistics. After the
 * last fold it fills in each verdict. */
gboolean
fl_experiment_judge(FlExperiment *experiment, const FlRunner *runner, GError **error);

/* Instead of the above: generates each group in turn into `sink`, and keeps the statistics. */
gboolean
fl_experiment_export(FlExperiment *experiment, FlWorldSink sink, GError **error);

#endif
