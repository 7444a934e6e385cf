/* The CSV files of one run, each opened with its first row and all finished together. */
#ifndef FL_STUDY_TABLES_H
#define FL_STUDY_TABLES_H

#include <stdbool.h>

#include "core/csv_writer.h"
#include "study/folder.h"

typedef struct FlTables FlTables;

/* `folder` must outlive them. */
FlTables *
fl_tables_new(const FlFolder *folder);

void
fl_tables_free(FlTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlTables, fl_tables_free)

/* The writer of the result `name`. `is_new` tells whether it still needs its
 * header, and may be NULL. */
FlCsvWriter *
fl_tables_get(FlTables *tables, const char *name, bool *is_new, GError **error);

gboolean
fl_tables_finish(FlTables *tables, GError **error);

#endif
