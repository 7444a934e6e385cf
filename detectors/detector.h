/* The detector interface: a constant type plus opaque state. A detector sees series and, while it
 * is fitted, tickets. It never sees the truth, a seed of the world or how long a series will be. */
#ifndef FL_DETECTORS_DETECTOR_H
#define FL_DETECTORS_DETECTOR_H

#include "core/cost.h"
#include "core/host.h"
#include "core/journal.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/series.h"
#include "core/store.h"
#include "detectors/needs.h"

#define FL_DETECTOR_ABI 1

typedef void (*FlExampleFunc)(const FlExample *example, void *data);

/* The training split. It may be far larger than memory: each visit generates a group anew, so a
 * pass over it is costly. The groups are in random order. */
typedef struct {
    size_t n_groups;
    /* Calls `func` for each episode of a group, in a fixed order; safe on any thread. */
    gboolean (*visit)(const void *source, size_t group, FlExampleFunc func, void *data,
                      GError **error);
    const void *source;
    FlTask task;
    const FlRunner *runner;
    FlJournal *journal; /* may be NULL */
    /* What to change for more faults to learn from: "raise world.drives". May be NULL. */
    const char *more_faults;
} FlTraining;

typedef struct {
    FlModule module;
    int abi; /* FL_DETECTOR_ABI */

    /* Makes an unfitted model, and is quick: it runs to check a scenario before any work starts.
     * `options` and `schema` outlive the model. */
    void *(*create)(const FlOptions *options, const FlSchema *schema, uint64_t seed,
                    GError **error);
    void (*destroy)(void *model);
    /* NULL for a rule that learns nothing. Afterwards the model never changes. */
    gboolean (*fit)(void *model, const FlTraining *training, GError **error);

    /* The state of one episode; NULL if there is none. `key` tells episodes apart, nothing more. */
    void *(*open_stream)(const void *model, uint64_t key);
    void (*close_stream)(void *stream);
    /* Each takes the episode's next rows and gives a score for each row and site: higher is worse,
     * and -INFINITY is "cannot tell yet". One of the two is enough. */
    void (*score_row)(const void *model, void *stream, const double *row, double *scores);
    void (*score_block)(const void *model, void *stream, const double *rows, size_t n_rows,
                        double *scores);

    /* What `fit` learnt, and what `create` chose where an option was unset; `load` follows `create`
     * with the same arguments. NULL if the options say everything. */
    void (*save)(const void *model, FlStore *store);
    gboolean (*load)(void *model, const FlStore *store, GError **error);

    FlCost (*cost)(const void *model);
    /* Hops that a site's counters travel to be scored. NULL if they are scored in place. */
    size_t (*hops)(const void *model, size_t site);
    /* When the failure of an example with one ticket began to show, or FL_NO_ONSET if it cannot
     * tell. NULL for a detector that infers no onsets. */
    FlTime (*infer_onset)(const void *model, const FlExample *failed);
    /* Adds the channels that it reads of a drive or a host, such as fl_needs_host_target. If NULL,
     * a learner needs those that its training data had. */
    void (*declare_needs)(const void *model, FlNeeds *needs);
    /* A forecaster has this in place of the stream and the scores. For each row from `first` on, it
     * forecasts the target `lead` after that row, from that row and earlier ones alone. Every one
     * can do the horizon that it was fitted for; for another lead it may give NaN. */
    void (*forecast)(const void *model, const FlSeries *series, size_t first, FlTime lead,
                     FlForecast *forecasts);
} FlDetectorType;

typedef struct FlDetector FlDetector;

/* The built-in detector types, NULL-terminated. */
extern const FlModule *const fl_detector_modules[];

/* `options` belong to the type's module (fl_options_module); they and `schema` must outlive it. */
FlDetector *
fl_detector_new(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error);

void
fl_detector_free(FlDetector *detector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlDetector, fl_detector_free)

bool
fl_detector_learns(const FlDetector *detector);

gboolean
fl_detector_fit(FlDetector *detector, const FlTraining *training, GError **error);

/* Scores a whole episode into `scores`, n_rows by n_sites; safe on any thread. NaN is an error. */
gboolean
fl_detector_score(const FlDetector *detector, const FlSeries *series, uint64_t key, double *scores,
                  GError **error);

/* A forecaster's score is its forecast for the horizon, so it must be fitted even if it is a rule.
 */
bool
fl_detector_forecasts(const FlDetector *detector);

FlTime
fl_detector_horizon(const FlDetector *detector);

/* Gives n_rows - first forecasts; safe on any thread. */
void
fl_detector_forecast(const FlDetector *detector, const FlSeries *series, size_t first, FlTime lead,
                     FlForecast *forecasts);

/* Returns false, leaving `onset` alone, for a detector that infers none. */
bool
fl_detector_infer_onset(const FlDetector *detector, const FlExample *failed, FlTime *onset);

FlCost
fl_detector_cost(const FlDetector *detector);

size_t
fl_detector_hops(const FlDetector *detector, size_t site);

/* What a rule declared, or what a learner's training drives had. */
const FlNeeds *
fl_detector_needs(const FlDetector *detector);

/* What a detector was made from. */
typedef struct {
    const FlOptions *options;
    const FlSchema *schema;
    uint64_t seed;
} FlDetectorSetup;

FlDetectorSetup
fl_detector_setup(const FlDetector *detector);

/* Its needs and what it learnt; loading takes the place of fitting. For whole files, see model.h.
 */
void
fl_detector_save(const FlDetector *detector, FlStore *store);

gboolean
fl_detector_load(FlDetector *detector, const FlStore *store, GError **error);

#endif
