/* The members of zip files, beneath core/source.h. */
#ifndef FL_CORE_SOURCE_ZIP_H
#define FL_CORE_SOURCE_ZIP_H

#include <archive.h>

#include "core/source.h"

/* The paths of the files within a zip file. */
GPtrArray *
fl_source_zip_members(const char *path, GError **error);

/* A reader that stands at the member's first byte. */
struct archive *
fl_source_zip_open_member(const FlSourceName *name, GError **error);

/* What to tell of a packed file of which its library says `detail`, which may be NULL. */
char *
fl_source_damage(const char *detail);

#endif
