/* A schema within a model file. */
#ifndef FL_DETECTORS_SCHEMA_STORE_H
#define FL_DETECTORS_SCHEMA_STORE_H

#include "core/schema.h"
#include "core/store.h"

void
fl_schema_save(const FlSchema *schema, FlStore *store);

FlSchema *
fl_schema_load(const FlStore *store, GError **error);

#endif
