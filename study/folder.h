/* The results folder. A run writes into a hidden staging area, and its files replace the earlier
 * run's only when all are there. Nothing is deleted but what faultlab wrote and nobody changed. */
#ifndef FL_STUDY_FOLDER_H
#define FL_STUDY_FOLDER_H

#include <glib.h>

typedef struct FlFolder FlFolder;

/* Makes and locks the folder, and clears up after a run that was killed. Call before any work. */
FlFolder *
fl_folder_open(const char *path, GError **error);

/* Discards whatever was not committed. */
void
fl_folder_free(FlFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlFolder, fl_folder_free)

/* Where to write the result `name`, such as "plots/roc.svg"; its parent folders are made. The name
 * "" gives the staging area itself. Every file that appears there is a result. */
char *
fl_folder_stage(const FlFolder *folder, const char *name);

/* Says that the run reads `path`, which may be anywhere: a commit will not lose it. */
void
fl_folder_protect(FlFolder *folder, const char *path);

/* Puts all staged files in place, or none, and removes those earlier results whose names start with
 * `prefix` ("" for all). A file in the way that is foreign, edited or protected gets another name.
 * `notes` receives a line for the user about each, or "" if there was none. Call it once. */
gboolean
fl_folder_commit(FlFolder *folder, const char *prefix, char **notes, GError **error);

#endif
