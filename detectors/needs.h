/* Which channels new data must have for a detector's scores to mean anything. A set of channels is
 * text with a '1' or a '0' for each channel of the schema. */
#ifndef FL_DETECTORS_NEEDS_H
#define FL_DETECTORS_NEEDS_H

#include "core/series.h"
#include "core/store.h"

enum {
    FL_IN_SET = '1',
    FL_NOT_IN_SET = '0',
};

typedef struct {
    char *channels;    /* the set that the data as a whole must have */
    GPtrArray *enough; /* sets, any one of which is enough for a single drive */
} FlNeeds;

/* Needs that anything meets. */
FlNeeds *
fl_needs_new(size_t n_channels);

void
fl_needs_free(FlNeeds *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlNeeds, fl_needs_free)

/* For a rule that reads `channel`, and can score a drive that has nothing else. */
void
fl_needs_add(FlNeeds *needs, size_t channel);

/* The `declare_needs` of a forecaster that reads the target alone. */
void
fl_needs_host_target(const void *model, FlNeeds *needs);

/* For a learner, from the set that each of its training drives had; NULL ones are skipped. */
void
fl_needs_learn(FlNeeds *needs, const GPtrArray *sets);

/* The set of channels that are known in any row. */
char *
fl_known_channels(const FlSeries *series);

bool
fl_needs_met_by(const FlNeeds *needs, const FlSeries *drive);

void
fl_needs_save(const FlNeeds *needs, FlStore *store);

gboolean
fl_needs_load(FlNeeds *needs, const FlStore *store, GError **error);

#endif
