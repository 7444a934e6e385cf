#include "core/source_zip.h"

#include <archive_entry.h>
#include <string.h>

#include "core/error.h"

enum {
    BLOCK_BYTES = 1 << 16
};

typedef struct archive Zip;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, archive_read_free)

char *
fl_source_damage(const char *detail)
{
    g_autofree char *text = g_strstrip(g_strdup(detail ? detail : "no cause is given"));
    return g_strdup_printf("it is cut off or corrupt (%s); copy or download it again", text);
}

static void *
fail(Zip *zip, const char *name, GError **error)
{
    g_autofree char *cause = fl_source_damage(archive_error_string(zip));
    fl_fail(error, FL_ERROR_INPUT, "cannot read %s: %s", name, cause);
    return NULL;
}

/* Through the directory at the file's end: without it a file cut off between members looks whole.
 */
static Zip *
open_zip(const char *path, GError **error)
{
    g_autoptr(Zip) zip = archive_read_new();
    archive_read_support_format_zip_seekable(zip);
    if (archive_read_open_filename(zip, path, BLOCK_BYTES) != ARCHIVE_OK)
        return fail(zip, path, error);
    return g_steal_pointer(&zip);
}

/* Returns the path of the next member, or NULL and a status of ARCHIVE_EOF or worse. A name that
 * the locale cannot spell is only a warning, and such a member goes by its place. */
static char *
next_member(Zip *zip, int *status)
{
    struct archive_entry *entry = NULL;
    *status = archive_read_next_header(zip, &entry);
    if (*status != ARCHIVE_OK && *status != ARCHIVE_WARN)
        return NULL;
    const char *path = archive_entry_pathname(entry);
    if (path)
        return g_strdup(path);
    return g_strdup_printf("member-%d%s", archive_file_count(zip),
                           archive_entry_filetype(entry) == AE_IFDIR ? "/" : ".csv");
}

GPtrArray *
fl_source_zip_members(const char *path, GError **error)
{
    g_autoptr(Zip) zip = open_zip(path, error);
    if (!zip)
        return NULL;
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
    int status = ARCHIVE_OK;
    for (char *member = NULL; (member = next_member(zip, &status));) {
        const bool repeats = g_ptr_array_find_with_equal_func(members, member, g_str_equal, NULL);
        g_ptr_array_add(members, member);
        if (repeats) {
            fl_fail(error, FL_ERROR_INPUT, "%s holds two files called %s; remove one", path,
                    member);
            return NULL;
        }
    }
    return status == ARCHIVE_EOF ? g_steal_pointer(&members) : fail(zip, path, error);
}

struct archive *
fl_source_zip_open_member(const FlSourceName *name, GError **error)
{
    g_autoptr(Zip) zip = open_zip(name->path, error);
    if (!zip)
        return NULL;
    for (int status = ARCHIVE_OK;;) {
        g_autofree char *member = next_member(zip, &status);
        if (!member)
            return fail(zip, name->name, error);
        if (strcmp(member, name->member) == 0)
            return g_steal_pointer(&zip);
    }
}
