/* Blends the candidates by the errors that they have lately made on this host at this lead. */
#ifndef FL_DETECTORS_FORECAST_BLEND_H
#define FL_DETECTORS_FORECAST_BLEND_H

#include "detectors/forecast/candidates.h"

typedef struct {
    FlCandidates candidates;
    float value;
    float below, above;  /* from the value to the ends of its 80% interval */
    float typical_error; /* positive */
} FlBlend;

/* It saves work between rows, but what it gives for a row depends on no earlier call. */
typedef struct FlBlender FlBlender;

/* For forecasts `lead` rows ahead from row `first` on. A `favourite` other than FL_N_CANDIDATES
 * leads the blend until another candidate is clearly better. Unless `thorough`, it goes by a
 * third as many past errors. */
FlBlender *
fl_blender_new(const FlSeries *series, size_t first, int64_t lead, FlCandidate favourite,
               bool thorough);

void
fl_blender_free(FlBlender *blender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlBlender, fl_blender_free)

/* Returns false if no row up to `row` is known. */
bool
fl_blender_forecast(FlBlender *blender, int64_t row, FlBlend *blend);

#endif
