#include "study/folder_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"

FlFileKind
fl_files_kind(const char *root, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    g_autoptr(GString) path = g_string_new(root);
    FlFileKind kind = FL_FILE_FOLDER;
    for (char **part = parts; *part; part++) {
        if (kind != FL_FILE_FOLDER || strcmp(*part, "..") == 0)
            return FL_FILE_OTHER;
        g_string_append_printf(path, "/%s", *part);
        struct stat status;
        if (lstat(path->str, &status) != 0)
            kind = FL_FILE_ABSENT;
        else if (!S_ISDIR(status.st_mode))
            kind = S_ISREG(status.st_mode) ? FL_FILE_REGULAR : FL_FILE_OTHER;
    }
    return kind;
}

static void
add_children(GPtrArray *names, const char *top, const char *parent)
{
    g_autofree char *path = g_build_filename(top, parent, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *child; folder && (child = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_build_filename(parent, child, NULL));
}

static int
compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *
fl_files_list(const char *root, const char *name)
{
    g_autofree char *top = g_build_filename(root, name, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (fl_files_kind(root, name) == FL_FILE_FOLDER)
        add_children(names, top, "");
    for (guint i = 0; i < names->len; i++)
        if (fl_files_kind(top, names->pdata[i]) == FL_FILE_FOLDER)
            add_children(names, top, names->pdata[i]);
    g_ptr_array_sort(names, compare_names);
    return names;
}

void
fl_files_remove_tree(const char *root, const char *name)
{
    g_autofree char *top = g_build_filename(root, name, NULL);
    g_autoptr(GPtrArray) names = fl_files_list(root, name);
    for (guint i = names->len; i-- > 0;) {
        g_autofree char *path = g_build_filename(top, names->pdata[i], NULL);
        (void)remove(path);
    }
    (void)remove(top);
}

char *
fl_files_digest(const char *root, const char *name)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    FILE *file = fl_files_kind(root, name) == FL_FILE_REGULAR ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    /* It has to notice edits, not forgeries, and exports can be large. */
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    guchar block[1 << 16];
    while (!feof(file) && !ferror(file))
        g_checksum_update(checksum, block, (gssize)fread(block, 1, sizeof block, file));
    char *digest = ferror(file) ? NULL : g_strdup(g_checksum_get_string(checksum));
    (void)fclose(file);
    return digest;
}

gboolean
fl_files_move(const char *root, const char *from, const char *to, GError **error)
{
    g_autofree char *source = g_build_filename(root, from, NULL);
    g_autofree char *target = g_build_filename(root, to, NULL);
    g_autofree char *parent = g_path_get_dirname(from);
    const gboolean allowed =
        fl_files_kind(root, parent) == FL_FILE_FOLDER && fl_files_kind(root, to) == FL_FILE_ABSENT;
    if (allowed && rename(source, target) == 0)
        return TRUE;
    const char *cause = allowed ? g_strerror(errno) : "something is in the way";
    return fl_fail(error, FL_ERROR_FAILED, "cannot move %s to %s: %s", source, target, cause);
}

char **
fl_files_load_pairs(const char *root, const char *name)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *text = NULL;
    if (fl_files_kind(root, name) == FL_FILE_REGULAR)
        g_file_get_contents(path, &text, NULL, NULL);
    char **items = g_strsplit_set(text ? text : "", "\t\n", -1);
    guint count = 0;
    for (; items[count]; count++) {
        g_autofree char *escaped = items[count];
        items[count] = g_strcompress(escaped);
    }
    if (count % 2 == 1)
        g_clear_pointer(&items[count - 1], g_free);
    return items;
}

gboolean
fl_files_save_pairs(const char *root, const char *name, const GPtrArray *pairs, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < pairs->len; i++) {
        g_autofree char *escaped = g_strescape(pairs->pdata[i], NULL);
        g_string_append_printf(text, "%s%c", escaped, i % 2 == 0 ? '\t' : '\n');
    }
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, text->str, (gssize)text->len, &failure) ||
           fl_fail(error, FL_ERROR_FAILED, "%s", failure->message);
}
