/* A small stand-in for a mesh: ports count at random, and a dead link falls silent and stalls. */
#ifndef FL_TESTS_DETECTORS_SOURCE_H
#define FL_TESTS_DETECTORS_SOURCE_H

#include "core/random.h"
#include "detectors/detector.h"

enum {
    SOURCE_CONTEXT_ROWS = 4,
    SOURCE_ROWS = 8,
    SOURCE_PERIOD = 10,
};

typedef enum {
    SOURCE_PACKETS,
    SOURCE_FLITS,
    SOURCE_LONGEST_STALL,
    SOURCE_BLOCKED,
    SOURCE_N_QUANTITIES,
} SourceQuantity;

typedef struct {
    const FlSchema *schema;
    size_t n_episodes; /* in each group; every second one has a fault */
    bool shuffled;     /* whether tickets are dealt without regard to the faults */
} Source;

FlSchema *
source_schema(size_t width, size_t height);

/* Fills the rows of an episode in which `site`, unless it is FL_NO_SITE, dies after the context.
 * The test keeps the values. */
FlSeries
source_series(const FlSchema *schema, size_t n_rows, size_t site, uint64_t seed);

gboolean
source_fit(FlDetector *detector, const Source *source, size_t jobs, GError **error);

/* The settings inside `detector = { ... }`. */
FlOptions *
source_options(const char *settings);

FlDetector *
source_detector(const FlOptions *options, const FlSchema *schema, GError **error);

/* The test keeps the scores. */
const double *
source_scores(const FlDetector *detector, const FlSeries *series, uint64_t key);

#endif
