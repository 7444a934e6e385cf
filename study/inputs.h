/* The data files that a command line names, for the commands that have no scenario. */
#ifndef FL_STUDY_INPUTS_H
#define FL_STUDY_INPUTS_H

#include "core/options.h"
#include "core/schema.h"

/* Options for fl_archive_read. `files` is NULL-terminated. `labels` may be NULL, and so may
 * `overrides`: NULL-terminated "KEY=VALUE" texts, whose keys may start with "world.". */
FlOptions *
fl_inputs_options(const char *const *files, const char *labels, const char *const *overrides,
                  GError **error);

/* The same for fl_hosts_read, with the `period` of a model, which no override may change, or 0
 * where there is no model. */
FlOptions *
fl_inputs_host_options(const char *const *files, FlTime period, const char *const *overrides,
                       GError **error);

#endif
