/* Files below a results folder's root. Names that come from its manifest or journal are input, so
 * nothing here follows a link or leaves the root. */
#ifndef FL_STUDY_FOLDER_FILES_H
#define FL_STUDY_FOLDER_FILES_H

#include <glib.h>

typedef enum {
    FL_FILE_ABSENT,
    FL_FILE_REGULAR,
    FL_FILE_FOLDER,
    FL_FILE_OTHER, /* a link or a device, or a name that leads through a link or out of the root */
} FlFileKind;

FlFileKind
fl_files_kind(const char *root, const char *name);

/* The names of all that is below the folder `name`, relative to it and sorted, so that a folder
 * comes before its content. */
GPtrArray *
fl_files_list(const char *root, const char *name);

/* Removes what it can of the folder `name`. */
void
fl_files_remove_tree(const char *root, const char *name);

/* A checksum of the content; NULL unless it is a regular file that can be read. */
char *
fl_files_digest(const char *root, const char *name);

/* Renames without ever replacing. */
gboolean
fl_files_move(const char *root, const char *from, const char *to, GError **error);

/* Lists of strings, taken two at a time. A list that cannot be read is empty. */
char **
fl_files_load_pairs(const char *root, const char *name);
gboolean
fl_files_save_pairs(const char *root, const char *name, const GPtrArray *pairs, GError **error);

#endif
