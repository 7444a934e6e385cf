/* Finds a table's header and, with it, the separator. */
#ifndef FL_CORE_TABLE_HEADER_H
#define FL_CORE_TABLE_HEADER_H

#include "core/table.h"
#include "core/table_rows.h"

/* Reads up to the first line that has all of `required`, and returns its names. */
char **
fl_table_header_read(FlTableRows *rows, const FlColumnNames *required, GError **error);

/* Whether a header's `cell` spells `name`. */
bool
fl_table_header_matches(const char *cell, const char *name);

/* The index of the first of `names` that spells `name`, or FL_NO_COLUMN. */
size_t
fl_table_header_find(char *const *names, const char *name);

/* The cells of the current row as names, NULL-terminated. */
char **
fl_table_header_names(FlTableRows *rows);

#endif
