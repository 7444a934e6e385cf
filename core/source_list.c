/* Finds the files that a user means. */
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/source.h"
#include "core/source_zip.h"

typedef struct {
    GPtrArray *names;
    GHashTable *seen; /* by device and inode, so that links neither repeat a file nor loop */
    size_t n_found;   /* with the repeats */
} Listing;

static void
free_name(void *data)
{
    FlSourceName *name = data;
    g_free(name->path);
    g_free(name->member);
    g_free(name->name);
    g_free(name);
}

static void
add_name(Listing *listing, const char *path, const char *member, bool is_named)
{
    FlSourceName *name = g_new(FlSourceName, 1);
    *name =
        (FlSourceName){g_strdup(path), g_strdup(member),
                       member ? g_strconcat(path, ":", member, NULL) : g_strdup(path), is_named};
    g_ptr_array_add(listing->names, name);
    listing->n_found++;
}

static bool
has_suffix(const char *path, const char *suffix)
{
    const size_t length = strlen(path);
    return length >= strlen(suffix) &&
           g_ascii_strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

static bool
may_be_data(const char *path)
{
    static const char *const SUFFIXES[] = {".csv",   ".tsv", ".txt", ".json",
                                           ".jsonl", ".gz",  ".zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++)
        if (has_suffix(path, SUFFIXES[i]))
            return true;
    return false;
}

/* Whether any part of a relative path is hidden, or is what macOS adds to a zip file. */
static bool
is_hidden(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if ((**part == '.' && strspn(*part, ".") < strlen(*part)) || strcmp(*part, "__MACOSX") == 0)
            return true;
    return false;
}

static gboolean
add_zip(Listing *listing, const char *path, GError **error)
{
    g_autoptr(GPtrArray) members = fl_source_zip_members(path, error);
    for (guint i = 0; members && i < members->len; i++) {
        const char *member = members->pdata[i];
        if (is_hidden(member) || !may_be_data(member))
            continue;
        if (has_suffix(member, ".zip"))
            return fl_fail(error, FL_ERROR_INPUT, "%s holds another zip file, %s; unpack the first",
                           path, member);
        add_name(listing, path, member, false);
    }
    return members != NULL;
}

static gboolean
add_entries(const char *folder, GQueue *paths, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &failure);
    if (!entries)
        return fl_fail(error, FL_ERROR_INPUT, "%s", failure->message);
    for (const char *entry = NULL; (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (!is_hidden(entry) && (may_be_data(entry) || g_file_test(path, G_FILE_TEST_IS_DIR)))
            g_queue_push_tail(paths, g_steal_pointer(&path));
    }
    return TRUE;
}

/* A folder's entries go into `pending`. */
static gboolean
add_path(Listing *listing, const char *path, bool is_named, GQueue *pending, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fl_fail(error, FL_ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    char *identity = g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (!g_hash_table_add(listing->seen, identity)) {
        listing->n_found++;
        return TRUE;
    }
    if (S_ISDIR(status.st_mode))
        return add_entries(path, pending, error);
    if (has_suffix(path, ".zip"))
        return add_zip(listing, path, error);
    add_name(listing, path, NULL, is_named);
    return TRUE;
}

static gboolean
add_tree(Listing *listing, const char *root, bool is_named, GError **error)
{
    GQueue pending = G_QUEUE_INIT;
    gboolean ok = add_path(listing, root, is_named, &pending, error);
    while (ok && pending.length > 0) {
        g_autofree char *path = g_queue_pop_head(&pending);
        ok = add_path(listing, path, false, &pending, error);
    }
    g_queue_clear_full(&pending, g_free);
    return ok;
}

static gboolean
add_matches(Listing *listing, const char *pattern, GError **error)
{
    glob_t matches = {0};
    gboolean ok = glob(pattern, GLOB_BRACE | GLOB_TILDE, NULL, &matches) == 0 ||
                  fl_fail(error, FL_ERROR_INPUT, "cannot read %s: %s", pattern, g_strerror(ENOENT));
    for (size_t i = 0; ok && i < matches.gl_pathc; i++)
        ok = add_tree(listing, matches.gl_pathv[i], false, error);
    globfree(&matches);
    return ok;
}

static gboolean
add_pattern(Listing *listing, const char *pattern, GError **error)
{
    const size_t before = listing->n_found;
    if (g_file_test(pattern, G_FILE_TEST_EXISTS) ? !add_tree(listing, pattern, true, error)
                                                 : !add_matches(listing, pattern, error))
        return FALSE;
    return listing->n_found > before ||
           fl_fail(error, FL_ERROR_INPUT,
                   "%s holds no file that ends in .csv, .tsv, .txt, .json, .jsonl, .gz or .zip",
                   pattern);
}

static int
compare_names(const void *a, const void *b)
{
    return strcmp((*(FlSourceName *const *)a)->name, (*(FlSourceName *const *)b)->name);
}

GPtrArray *
fl_source_list(const char *const *patterns, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(free_name);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Listing listing = {names, seen, 0};
    /* Files first, so that one that is named and also found counts as named. */
    for (int pass = 0; pass < 2; pass++)
        for (const char *const *pattern = patterns; *pattern; pattern++)
            if (g_file_test(*pattern, G_FILE_TEST_IS_REGULAR) == (pass == 0) &&
                !add_pattern(&listing, *pattern, error))
                return NULL;
    g_ptr_array_sort(names, compare_names);
    return g_steal_pointer(&names);
}
