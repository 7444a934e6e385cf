/* "k alarms in n rows", at any threshold: a site's score becomes the k-th highest of its last n. */
#ifndef FL_DETECTORS_PERSISTENCE_H
#define FL_DETECTORS_PERSISTENCE_H

#include "core/options.h"

/* `alarms` and `within`, for a detector's table to include. */
extern const FlOption fl_persistence_options[];

typedef struct {
    size_t alarms, within;
} FlPersistence;

gboolean
fl_persistence_read(FlPersistence *persistence, const FlOptions *options, GError **error);

/* The latest scores of one episode. Free it with g_free. */
typedef struct FlRecentScores FlRecentScores;

FlRecentScores *
fl_recent_scores_new(FlPersistence persistence, size_t n_sites);

/* Replaces the episode's next scores. A row that has no score still has none. */
void
fl_recent_scores_filter(FlRecentScores *recent, double *scores, size_t n_rows);

#endif
