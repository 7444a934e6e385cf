/* A store as a file: versioned, checksummed and the same on every platform. The layout is in
 * docs/detectors.md. */
#ifndef FL_CORE_MODEL_FILE_H
#define FL_CORE_MODEL_FILE_H

#include "core/store.h"

/* Replaces the file in one step, so that a failure leaves an earlier one whole. */
gboolean
fl_model_file_write(const char *path, const FlStore *store, GError **error);

FlStore *
fl_model_file_read(const char *path, GError **error);

#endif
