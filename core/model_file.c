#include "core/model_file.h"

#include <string.h>

#include "core/error.h"

#define MAGIC "faultlab model\n"

enum {
    FORMAT_VERSION = 1,
    DIGEST_BYTES = 32,
};

/* Its numbers are little-endian. */
typedef struct {
    char magic[sizeof MAGIC];
    uint64_t version;
    uint64_t body_bytes;
    uint8_t digest[DIGEST_BYTES];
} Header;
G_STATIC_ASSERT(sizeof(Header) == 64);

static Header
header_for(const void *body, size_t body_bytes)
{
    Header header = {MAGIC, GUINT64_TO_LE(FORMAT_VERSION), GUINT64_TO_LE(body_bytes), {0}};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, body, (gssize)body_bytes);
    size_t digest_bytes = sizeof header.digest;
    g_checksum_get_digest(checksum, header.digest, &digest_bytes);
    return header;
}

/* Converts a floating value between this machine's byte order and the file's, either way. */
static GVariant *
little_endian(GVariant *floating)
{
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_get_normal_form(value)
                                           : g_variant_byteswap(value);
}

gboolean
fl_model_file_write(const char *path, const FlStore *store, GError **error)
{
    g_autoptr(GVariant) body = little_endian(fl_store_to_variant(store));
    const size_t body_bytes = g_variant_get_size(body);
    g_autofree Header *file = g_malloc(sizeof *file + body_bytes);
    g_variant_store(body, file + 1);
    *file = header_for(file + 1, body_bytes);
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents(path, (const char *)file, (gssize)(sizeof *file + body_bytes),
                               &cause) ||
           fl_fail(error, FL_ERROR_FAILED, "%s", cause->message);
}

/* Says what is wrong with a file's bytes, or NULL if nothing is. */
static const char *
find_flaw(const char *bytes, size_t length)
{
    if (length == 0 || memcmp(bytes, MAGIC, MIN(length, sizeof MAGIC)) != 0)
        return "this is not a faultlab model; \"faultlab run\" writes them to models/NAME.model";
    Header header = {0};
    memcpy(&header, bytes, MIN(length, sizeof header));
    if (GUINT64_FROM_LE(header.version) > FORMAT_VERSION)
        return "a newer faultlab wrote this model; upgrade, or train it again";
    if (length < sizeof header || length - sizeof header < GUINT64_FROM_LE(header.body_bytes))
        return "the model is truncated; copy or train it again";
    const Header expected = header_for(bytes + sizeof header, length - sizeof header);
    if (memcmp(&header, &expected, sizeof header) != 0)
        return "the model is corrupt (its checksum differs); copy or train it again";
    return NULL;
}

FlStore *
fl_model_file_read(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &bytes, &length, &cause)) {
        fl_fail(error, FL_ERROR_INPUT, "%s", cause->message);
        return NULL;
    }
    const char *flaw = find_flaw(bytes, length);
    if (flaw) {
        fl_fail(error, FL_ERROR_INPUT, "%s: %s", path, flaw);
        return NULL;
    }
    g_autoptr(GBytes) body = g_bytes_new(bytes + sizeof(Header), length - sizeof(Header));
    g_autoptr(GVariant) dictionary =
        little_endian(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, body, FALSE));
    return fl_store_from_variant(dictionary);
}
