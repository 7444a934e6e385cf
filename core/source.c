#include "core/source.h"

#include <archive.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <zlib.h>

#include "core/error.h"
#include "core/source_zip.h"

enum {
    PEEK_BYTES = 1 << 13,
    PACKED_BYTES = 1 << 16,
};

struct FlSource {
    FlSourceName origin;
    FILE *file;          /* a file by itself... */
    struct archive *zip; /* ...or a member of a zip file */

    z_stream gzip;
    unsigned char *packed; /* the input of `gzip`; NULL if the bytes are plain */
    bool in_gzip_member;

    char head[PEEK_BYTES + 1];
    size_t head_length, head_used;
};

static gssize
fail(const FlSource *source, const char *cause, GError **error)
{
    fl_fail(error, FL_ERROR_INPUT, "cannot read %s: %s", source->origin.name, cause);
    return -1;
}

static gssize
fail_damaged(const FlSource *source, const char *detail, GError **error)
{
    g_autofree char *cause = fl_source_damage(detail);
    return fail(source, cause, error);
}

static gssize
read_stored(FlSource *source, void *buffer, size_t size, GError **error)
{
    if (source->file) {
        const size_t count = fread(buffer, 1, size, source->file);
        return ferror(source->file) ? fail(source, g_strerror(errno), error) : (gssize)count;
    }
    size_t filled = 0;
    for (la_ssize_t count = 1; count > 0 && filled < size; filled += (size_t)count) {
        count = archive_read_data(source->zip, (char *)buffer + filled, size - filled);
        if (count < 0)
            return fail_damaged(source, archive_error_string(source->zip), error);
    }
    return (gssize)filled;
}

static gssize
read_gzip(FlSource *source, char *buffer, size_t size, GError **error)
{
    g_assert(size <= UINT_MAX);
    z_stream *gzip = &source->gzip;
    gzip->next_out = (unsigned char *)buffer;
    gzip->avail_out = (unsigned)size;
    while (gzip->avail_out > 0) {
        if (gzip->avail_in == 0) {
            const gssize count = read_stored(source, source->packed, PACKED_BYTES, error);
            if (count < 0)
                return -1;
            if (count == 0 && !source->in_gzip_member)
                break;
            gzip->next_in = source->packed;
            gzip->avail_in = (unsigned)count;
        }
        const int status = inflate(gzip, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return fail_damaged(source, gzip->msg ? gzip->msg : "it ends too soon", error);
        source->in_gzip_member = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(gzip);
    }
    return (gssize)(size - gzip->avail_out);
}

static gssize
read_unpacked(FlSource *source, char *buffer, size_t size, GError **error)
{
    return source->packed ? read_gzip(source, buffer, size, error)
                          : read_stored(source, buffer, size, error);
}

static gboolean
read_head(FlSource *source, GError **error)
{
    const gssize count = read_unpacked(source, source->head, PEEK_BYTES, error);
    source->head_length = (size_t)MAX(count, 0);
    source->head[source->head_length] = '\0';
    return count >= 0;
}

/* Takes the head as the first packed bytes. */
static gboolean
start_gzip(FlSource *source, GError **error)
{
    enum {
        GZIP_WRAPPER = 16
    };
    if (inflateInit2(&source->gzip, MAX_WBITS + GZIP_WRAPPER) != Z_OK)
        return fl_fail(error, FL_ERROR_FAILED, "no memory to unpack %s", source->origin.name);
    source->packed = g_malloc(PACKED_BYTES);
    source->gzip.next_in = memcpy(source->packed, source->head, source->head_length);
    source->gzip.avail_in = (unsigned)source->head_length;
    return read_head(source, error);
}

static gboolean
open_stored(FlSource *source, const FlSourceName *name, GError **error)
{
    if (name->member) {
        source->zip = fl_source_zip_open_member(name, error);
        return source->zip != NULL;
    }
    source->file = fopen(name->path, "re");
    return source->file || fail(source, g_strerror(errno), error) >= 0;
}

FlSource *
fl_source_open(const FlSourceName *name, GError **error)
{
    static const char BYTE_ORDER_MARK[] = "\ufeff";
    g_autoptr(FlSource) source = g_new0(FlSource, 1);
    source->origin = (FlSourceName){g_strdup(name->path), g_strdup(name->member),
                                    g_strdup(name->name), name->is_named};
    if (!open_stored(source, name, error) || !read_head(source, error))
        return NULL;
    if (g_str_has_prefix(source->head, "\x1f\x8b") && !start_gzip(source, error))
        return NULL;
    if (g_str_has_prefix(source->head, BYTE_ORDER_MARK))
        source->head_used = strlen(BYTE_ORDER_MARK);
    return g_steal_pointer(&source);
}

FlSource *
fl_source_open_path(const char *path, GError **error)
{
    g_autofree char *copy = g_strdup(path);
    return fl_source_open(&(FlSourceName){.path = copy, .name = copy}, error);
}

FlSource *
fl_source_reopen(const FlSource *source)
{
    const bool is_stored = g_file_test(source->origin.path, G_FILE_TEST_IS_REGULAR);
    return is_stored ? fl_source_open(&source->origin, NULL) : NULL;
}

void
fl_source_free(FlSource *source)
{
    if (!source)
        return;
    if (source->file)
        (void)fclose(source->file);
    if (source->packed)
        inflateEnd(&source->gzip);
    archive_read_free(source->zip);
    g_free(source->packed);
    g_free(source->origin.path);
    g_free(source->origin.member);
    g_free(source->origin.name);
    g_free(source);
}

const char *
fl_source_name(const FlSource *source)
{
    return source->origin.name;
}

gssize
fl_source_read(FlSource *source, char *buffer, size_t size, GError **error)
{
    const size_t peeked = MIN(size, source->head_length - source->head_used);
    memcpy(buffer, source->head + source->head_used, peeked);
    source->head_used += peeked;
    const gssize count = read_unpacked(source, buffer + peeked, size - peeked, error);
    return count < 0 ? -1 : count + (gssize)peeked;
}

const char *
fl_source_peek(const FlSource *source)
{
    return source->head + source->head_used;
}
