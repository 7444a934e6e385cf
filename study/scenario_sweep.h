/* The `sweep` of a scenario: the cross product of lists of values, the first list slowest. */
#ifndef FL_STUDY_SCENARIO_SWEEP_H
#define FL_STUDY_SCENARIO_SWEEP_H

#include "core/setting.h"

/* A sweep is a list of axes. An axis is a list of values, and its name is the swept key. */

/* `given` is the scenario's `sweep`, or NULL. */
FlSetting *
fl_sweep_read(const FlSetting *given, GError **error);

/* Lets a --set win: it ends the sweep of a key that it gives, and applies within swept groups. */
gboolean
fl_sweep_override(FlSetting *sweep, const char *key, const FlSetting *value, GError **error);

/* Fails if there are too many. */
gboolean
fl_sweep_count_points(const FlSetting *sweep, size_t *count, GError **error);

/* The number of points from one value of an axis to the next. */
size_t
fl_sweep_stride(const FlSetting *sweep, size_t axis);

/* Stores the values of one point in `settings`. */
gboolean
fl_sweep_apply(const FlSetting *sweep, size_t point, FlSetting *settings, GError **error);

/* The value of an axis at a point, as it is spelt in `resolved`, that point's checked settings. */
const FlSetting *
fl_sweep_resolved_value(const FlSetting *sweep, size_t axis, size_t point,
                        const FlSetting *resolved);

#endif
