/* Whether a model may be used on drives or hosts, and on these. */
#ifndef FL_STUDY_SCORE_SUITABILITY_H
#define FL_STUDY_SCORE_SUITABILITY_H

#include "detectors/model.h"

/* Refuses a model that can rank neither. */
gboolean
fl_suitability_check(const FlModel *model, GError **error);

/* What to know before trusting the model, or NULL. The text is static. */
const char *
fl_suitability_caveat(const FlModel *model);

/* For each of the model's channels, that of `data` with its name, or FL_NO_CHANNEL. Fails with the
 * names of those that the model needs and `data` lacks. */
size_t *
fl_suitability_match(const FlModel *model, const FlSchema *data, GError **error);

/* The values of `recorded` in the order of the model's `width` channels, from what
 * fl_suitability_match gave. */
double *
fl_suitability_arrange(const FlSeries *recorded, const size_t *sources, size_t width);

/* The channels that the model needs, as "a, b, c". */
char *
fl_suitability_needed(const FlModel *model);

#endif
