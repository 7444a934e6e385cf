/* Finds the channels that a detector or a stage reads. */
#ifndef FL_DETECTORS_CHANNELS_H
#define FL_DETECTORS_CHANNELS_H

#include "core/options.h"
#include "core/schema.h"

#define FL_NO_CHANNEL SIZE_MAX

/* The channel of that name, or FL_NO_CHANNEL. */
size_t
fl_channels_find(const FlSchema *schema, const char *name);

/* Whether a channel that is no SMART attribute counts damage, to judge by its name. */
bool
fl_channel_name_tells_of_errors(const char *name);

/* Rejects `options` unless an episode has a single site, as a drive has. */
gboolean
fl_channels_check_drive(const FlSchema *schema, const FlOptions *options, GError **error);

gboolean
fl_channels_check_host(const FlSchema *schema, const FlOptions *options, GError **error);

/* Returns, site after site, the channel of each of the NULL-terminated `quantities`. If any are
 * lacking, rejects `options` with their names. */
size_t *
fl_channels_per_site(const FlSchema *schema, const char *const *quantities,
                     const FlOptions *options, GError **error);

#endif
