/* A commit is a list of renames, saved as a journal before the first and deleted after the last.
 * Whoever finds a journal takes its renames back. The manifest holds a digest of each result. */
#include "study/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "study/folder_files.h"

#define HIDDEN ".faultlab"
#define MANIFEST HIDDEN "/manifest"
#define WORK HIDDEN "/work"
#define STAGE WORK "/stage"
#define JOURNAL WORK "/journal"

struct FlFolder {
    char *root;
    int lock;       /* a file descriptor, or -1 */
    GArray *inputs; /* of struct stat */
};

typedef struct {
    const FlFolder *folder;
    GPtrArray *moves;    /* from, to, from, to, ... */
    GPtrArray *manifest; /* name, digest, name, digest, ... */
    GHashTable *leaving; /* the names that `moves` frees */
    GString *notes;
} Plan;

static void
add_pair(GPtrArray *pairs, const char *first, const char *second)
{
    g_ptr_array_add(pairs, g_strdup(first));
    g_ptr_array_add(pairs, g_strdup(second));
}

/* If a rename cannot be taken back, the work area is kept, as it holds earlier results. */
static gboolean
discard_work(const char *root, GError **error)
{
    g_auto(GStrv) moves = fl_files_load_pairs(root, JOURNAL);
    for (guint i = g_strv_length(moves); i > 0; i -= 2) {
        const char *from = moves[i - 2];
        const char *to = moves[i - 1];
        const bool done = fl_files_kind(root, from) == FL_FILE_ABSENT &&
                          fl_files_kind(root, to) != FL_FILE_ABSENT;
        if (done && !fl_files_move(root, to, from, error))
            return FALSE;
    }
    g_autofree char *journal = g_build_filename(root, JOURNAL, NULL);
    if (moves[0])
        unlink(journal);
    fl_files_remove_tree(root, WORK);
    return TRUE;
}

static gboolean
refuse(const char *path, const char *cause, GError **error)
{
    return fl_fail(error, FL_ERROR_INPUT,
                   "cannot put results in %s: %s; choose another folder with --out", path, cause);
}

static gboolean
take_lock(FlFolder *folder, GError **error)
{
    const char *root = folder->root;
    g_autofree char *hidden = g_build_filename(root, HIDDEN, NULL);
    g_autofree char *path = g_build_filename(hidden, "lock", NULL);
    if (g_mkdir_with_parents(root, 0777) != 0 || access(root, W_OK) != 0 ||
        (mkdir(hidden, 0777) != 0 && errno != EEXIST))
        return refuse(root, g_strerror(errno), error);
    if (fl_files_kind(root, HIDDEN) != FL_FILE_FOLDER)
        return refuse(root, "its " HIDDEN " is not a folder", error);
    const int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0)
        return refuse(root, g_strerror(errno), error);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        const int cause = errno;
        close(lock);
        return refuse(root, cause == EWOULDBLOCK ? "another run is using it" : g_strerror(cause),
                      error);
    }
    folder->lock = lock;
    return TRUE;
}

FlFolder *
fl_folder_open(const char *path, GError **error)
{
    g_autoptr(FlFolder) folder = g_new(FlFolder, 1);
    *folder = (FlFolder){g_strdup(path), -1, g_array_new(FALSE, FALSE, sizeof(struct stat))};
    if (!take_lock(folder, error) || !discard_work(path, error))
        return NULL;
    g_autofree char *work = g_build_filename(path, WORK, NULL);
    g_autofree char *stage = g_build_filename(path, STAGE, NULL);
    if (mkdir(work, 0777) != 0 || mkdir(stage, 0777) != 0) {
        refuse(path, g_strerror(errno), error);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

void
fl_folder_free(FlFolder *folder)
{
    if (!folder)
        return;
    if (folder->lock >= 0) {
        discard_work(folder->root, NULL);
        close(folder->lock);
    }
    g_array_unref(folder->inputs);
    g_free(folder->root);
    g_free(folder);
}

char *
fl_folder_stage(const FlFolder *folder, const char *name)
{
    char *path = g_build_filename(folder->root, STAGE, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777); /* a failure shows when the file is written */
    return path;
}

void
fl_folder_protect(FlFolder *folder, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        g_array_append_val(folder->inputs, status);
}

static bool
is_input(const FlFolder *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder->root, name, NULL);
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    for (guint i = 0; i < folder->inputs->len; i++) {
        const struct stat *input = &g_array_index(folder->inputs, struct stat, i);
        if (input->st_dev == status.st_dev && input->st_ino == status.st_ino)
            return true;
    }
    return false;
}

static bool
has_digest(const char *root, const char *name, const char *digest)
{
    g_autofree char *actual = fl_files_digest(root, name);
    return g_strcmp0(actual, digest) == 0;
}

static void
plan_removal(Plan *plan, const char *name)
{
    g_autofree char *bin = g_strdup_printf(WORK "/old-%u", plan->moves->len);
    add_pair(plan->moves, name, bin);
    g_hash_table_add(plan->leaving, g_strdup(name));
}

static void
plan_keeping(Plan *plan, const char *name, const char *reason)
{
    const char *root = plan->folder->root;
    const char *dot = strrchr(name, '.');
    const char *ending = dot && !strchr(dot, '/') ? dot : name + strlen(name);
    g_autoptr(GString) kept = g_string_new(NULL);
    unsigned number = 0;
    do
        g_string_printf(kept, "%.*s.kept-%u%s", (int)(ending - name), name, ++number, ending);
    while (fl_files_kind(root, kept->str) != FL_FILE_ABSENT);
    add_pair(plan->moves, name, kept->str);
    g_hash_table_add(plan->leaving, g_strdup(name));
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_string_append_printf(plan->notes, "%s %s, so it is kept as %s\n", path, reason, kept->str);
}

/* An input that is not in the way stays where it is, and is the user's from then on. */
static void
plan_earlier_result(Plan *plan, const char *name, const char *digest, const char *prefix)
{
    const char *root = plan->folder->root;
    if (fl_files_kind(root, name) != FL_FILE_REGULAR || g_hash_table_contains(plan->leaving, name))
        return;
    g_autofree char *staged = g_build_filename(STAGE, name, NULL);
    const bool replaced = fl_files_kind(root, staged) == FL_FILE_REGULAR;
    if (!replaced && !g_str_has_prefix(name, prefix))
        add_pair(plan->manifest, name, digest);
    else if (is_input(plan->folder, name) && !has_digest(root, staged, digest))
        return;
    else if (has_digest(root, name, digest))
        plan_removal(plan, name);
    else
        plan_keeping(plan, name, "was edited after faultlab wrote it");
}

static void
plan_staged(Plan *plan, const char *name)
{
    const char *root = plan->folder->root;
    g_autofree char *staged = g_build_filename(STAGE, name, NULL);
    g_autofree char *digest = fl_files_digest(root, staged);
    if (digest)
        add_pair(plan->manifest, name, digest);

    g_autofree char *parent = g_path_get_dirname(name);
    const FlFileKind present = fl_files_kind(root, name);
    const bool moves_with_parent = fl_files_kind(root, parent) != FL_FILE_FOLDER;
    if (moves_with_parent ||
        (present == FL_FILE_FOLDER && fl_files_kind(root, staged) == FL_FILE_FOLDER))
        return;
    if (present != FL_FILE_ABSENT && !g_hash_table_contains(plan->leaving, name))
        plan_keeping(plan, name,
                     is_input(plan->folder, name) ? "is an input of this run"
                                                  : "was not written by faultlab");
    add_pair(plan->moves, staged, name);
}

static gboolean
carry_out(const char *root, const GPtrArray *moves, GError **error)
{
    if (!fl_files_save_pairs(root, JOURNAL, moves, error))
        return FALSE;
    for (guint i = 0; i < moves->len; i += 2)
        if (!fl_files_move(root, moves->pdata[i], moves->pdata[i + 1], error))
            return FALSE;
    g_autofree char *journal = g_build_filename(root, JOURNAL, NULL);
    return unlink(journal) == 0 ||
           fl_fail(error, FL_ERROR_FAILED, "cannot remove %s: %s", journal, g_strerror(errno));
}

/* The renames take a moment and end the run, so Ctrl-C has nothing to gain by splitting them. */
static gboolean
carry_out_undisturbed(const char *root, const GPtrArray *moves, GError **error)
{
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    struct sigaction before;
    sigaction(SIGINT, &ignore, &before);
    const gboolean done = carry_out(root, moves, error);
    discard_work(root, NULL);
    sigaction(SIGINT, &before, NULL);
    return done;
}

static void
remove_emptied_parents(const char *root, const char *name)
{
    g_autofree char *parent = g_strdup(name);
    for (char *slash; (slash = strrchr(parent, '/'));) {
        *slash = '\0';
        g_autofree char *path = g_build_filename(root, parent, NULL);
        if (fl_files_kind(root, parent) == FL_FILE_FOLDER)
            rmdir(path);
    }
}

gboolean
fl_folder_commit(FlFolder *folder, const char *prefix, char **notes, GError **error)
{
    const char *root = folder->root;
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) manifest = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) leaving = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    Plan plan = {folder, moves, manifest, leaving, lines};

    g_auto(GStrv) earlier = fl_files_load_pairs(root, MANIFEST);
    for (char **pair = earlier; *pair; pair += 2)
        plan_earlier_result(&plan, pair[0], pair[1], prefix);
    g_autoptr(GPtrArray) staged = fl_files_list(root, STAGE);
    for (guint i = 0; i < staged->len; i++)
        plan_staged(&plan, staged->pdata[i]);
    if (fl_files_kind(root, MANIFEST) != FL_FILE_ABSENT)
        plan_removal(&plan, MANIFEST);
    add_pair(moves, WORK "/manifest", MANIFEST);

    if (!fl_files_save_pairs(root, WORK "/manifest", manifest, error) ||
        !carry_out_undisturbed(root, moves, error))
        return FALSE;
    for (char **pair = earlier; *pair; pair += 2)
        if (g_hash_table_contains(leaving, pair[0]))
            remove_emptied_parents(root, pair[0]);
    *notes = g_strdup(lines->str);
    return TRUE;
}
