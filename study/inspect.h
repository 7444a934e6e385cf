/* What a set of drive files holds, for `faultlab inspect`. */
#ifndef FL_STUDY_INSPECT_H
#define FL_STUDY_INSPECT_H

#include "sim/recorded/archive.h"
#include "study/folder.h"

/* Totals, models, the coverage of each attribute and the cleaning report, as lines of text. */
char *
fl_inspect_describe(const FlArchive *archive);

/* Puts series.csv and faults.csv into `folder`, and leaves its other results as they are. `notes`
 * is as for fl_folder_commit. */
gboolean
fl_inspect_export(const FlArchive *archive, FlFolder *folder, char **notes, GError **error);

/* Ends a line with text from a file, which must not command the terminal. */
void
fl_inspect_end_line(GString *text, const char *name);

/* Adds the report of `counts`, which holds FlCleaningCount. */
void
fl_inspect_list_cleaning(GString *text, const GArray *counts);

#endif
