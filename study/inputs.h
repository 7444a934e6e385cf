/* The data files that a command line names, for the commands that have no scenario. */
#ifndef FL_STUDY_INPUTS_H
#define FL_STUDY_INPUTS_H

#include "core/options.h"

/* Options for fl_archive_read. `files` is NULL-terminated. `labels` may be NULL, and so may
 * `overrides`: NULL-terminated "KEY=VALUE" texts, whose keys may start with "world.". */
FlOptions *
fl_inputs_options(const char *const *files, const char *labels, const char *const *overrides,
                  GError **error);

#endif
