/* The world interface: a constant type plus opaque state. A world is a set of groups of episodes.
 * Each group is a pure function of the options, the seed and its index, so none need be kept. */
#ifndef FL_SIM_WORLD_H
#define FL_SIM_WORLD_H

#include "core/csv_writer.h"
#include "core/metric.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/series.h"

typedef enum {
    FL_SPLIT_TRAINING,
    FL_SPLIT_VALIDATION,
    FL_SPLIT_TEST,
    FL_SPLITS,
    FL_SPLIT_ANY = FL_SPLITS, /* the study chooses */
} FlSplit;

typedef struct {
    uint64_t seed;
    FlTask task;
    bool alone;        /* there are no detectors, so one test group for each stratum is enough */
    bool logs_packets; /* a sink will ask for them */
    const FlRunner *runner; /* for `create` alone */
} FlWorldContext;

/* The unit of splitting, of resampling and of parallel work. */
typedef struct {
    FlSplit split;
    size_t stratum;
    uint64_t key; /* for FL_SPLIT_ANY: fl_seed_derive(0, the episode's id, 0) */
} FlGroup;

typedef struct {
    const FlSchema *schema;
    size_t n_groups;
    const FlGroup *groups;
    const char *more_faults;   /* advice, likewise */
    FlStretch span;            /* of all rows, where the study chooses the splits */
    bool has_dates;            /* times are days since 1970-01-01 */
    double healthy_weight;     /* what a healthy episode stands for if they were sampled; else 0 */
    const char *const *inputs; /* the files that it read; NULL or NULL-terminated */
    const char *const *notes;  /* lines for the user, likewise */
    bool has_faults;
    size_t history_rows; /* what an episode shows ahead of a fault; SIZE_MAX for all there was */
    /* Strata are the conditions that one campaign mixes. The texts are NULL-terminated. */
    size_t n_strata;
    const char *const *stratum_columns; /* "pattern", "rate" */
    const char *const *const *strata;   /* their values in each stratum */
    const char *more_healthy_data;      /* advice: "raise world.cycles" */
} FlWorldLayout;

/* Where a group's output goes. What is NULL is not wanted, and need not be computed. */
typedef struct {
    gboolean (*episode)(void *listener, const FlEpisode *episode, GError **error);
    void *listener;
    bool healthy_only;
    GArray *statistics; /* FlRatio */
    FlCsvWriter *packets;
} FlWorldSink;

typedef struct {
    FlModule module;
    FlTaskKind task;
    const char *const *default_detectors; /* for a scenario that names none; NULL-terminated */
    const char *const *baselines;         /* shown beside whatever it names */

    /* Checks everything that can be checked before work starts. `options` outlive the world. */
    void *(*create)(const FlOptions *options, const FlWorldContext *context, GError **error);
    void (*destroy)(void *world);
    const FlWorldLayout *(*layout)(const void *world);
    /* Safe on any thread. */
    gboolean (*generate)(const void *world, size_t group, const FlWorldSink *sink, GError **error);
} FlWorldType;

/* The built-in world types, NULL-terminated. */
extern const FlModule *const fl_world_modules[];

#endif
