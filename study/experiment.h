/* One point of a scenario: its world and detectors, and what they yield. */
#ifndef FL_STUDY_EXPERIMENT_H
#define FL_STUDY_EXPERIMENT_H

#include "detectors/detector.h"
#include "eval/verdict.h"
#include "sim/world.h"
#include "study/scenario.h"
#include "study/splits.h"

typedef struct {
    char *name;
    FlDetector *detector;
    FlJournal *journal;
    double training_seconds;
    FlTally *tallies[FL_SPLITS]; /* of the validation and test splits */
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
    size_t n_contenders;
    FlContender *contenders;
    GArray **statistics; /* FlRatio, for each stratum */
} FlExperiment;

/* Takes `point`, and checks all that can be checked without work. `alone` leaves the detectors
 * out; `logs_packets` readies the world for a sink that asks for them. */
FlExperiment *
fl_experiment_new(FlScenarioPoint *point, bool alone, bool logs_packets, GError **error);

void
fl_experiment_free(FlExperiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlExperiment, fl_experiment_free)

/* Whether its labels or its split flatter. If so, every contender's name ends in "-leaky". */
bool
fl_experiment_leaks(const FlExperiment *experiment);

/* Fits every contender on the training split. */
gboolean
fl_experiment_train(FlExperiment *experiment, const FlRunner *runner, GError **error);

/* Generates the other splits once, for every contender and for the world's statistics, and then
 * fills in each verdict. */
gboolean
fl_experiment_judge(FlExperiment *experiment, const FlRunner *runner, GError **error);

/* Instead of the above: generates each group in turn into `sink`, and keeps the statistics. */
gboolean
fl_experiment_export(FlExperiment *experiment, FlWorldSink sink, GError **error);

#endif
