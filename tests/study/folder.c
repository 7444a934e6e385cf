#include "study/folder.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "study/folder_files.h"
#include "tests/harness.h"

/* Opens "out" and stages the files of `names`, which spaces separate, each holding `text`. */
static FlFolder *
stage(const char *names, const char *text)
{
    GError *error = NULL;
    FlFolder *folder = fl_folder_open(test_path("out"), &error);
    REQUIRE_OK(folder, error);
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++)
        REQUIRE(g_file_set_contents(test_keep(fl_folder_stage(folder, *name)), text, -1, NULL));
    return folder;
}

static const char *
commit(FlFolder *folder, const char *prefix)
{
    char *notes = NULL;
    GError *error = NULL;
    REQUIRE_OK(fl_folder_commit(folder, prefix, &notes, &error), error);
    fl_folder_free(folder);
    return test_keep(notes);
}

/* All that shows in "out", as "file=text folder/ link@ ". */
static const char *
listing(void)
{
    const char *root = test_path("out");
    g_autoptr(GPtrArray) names = fl_files_list(root, "");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const FlFileKind kind = fl_files_kind(root, name);
        if (name[0] == '.')
            continue;
        if (kind == FL_FILE_REGULAR)
            g_string_append_printf(text, "%s=%s ", name,
                                   test_read(test_keep(g_build_filename(root, name, NULL))));
        else
            g_string_append_printf(text, "%s%c ", name, kind == FL_FILE_FOLDER ? '/' : '@');
    }
    return test_keep(g_string_free(text, FALSE));
}

static const char *
refusal(const char *path)
{
    g_autoptr(GError) error = NULL;
    REQUIRE(!fl_folder_open(path, &error));
    CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return test_keep(g_strdup(error->message));
}

TEST(a_run_replaces_all_of_the_earlier_one_and_nothing_else)
{
    test_write("out/plots/mine", "me");
    CHECK_TEXT(commit(stage("a odd\t\\\n\xe9 models/x/m plots/p", "1"), ""), "");
    CHECK_TEXT(commit(stage("a plots/q", "2"), ""), "");
    CHECK_TEXT(listing(), "a=2 plots/ plots/mine=me plots/q=2 ");
}

TEST(a_prefix_limits_what_is_removed)
{
    commit(stage("a plots/p report", "1"), "");
    CHECK_TEXT(commit(stage("plots/q report", "2"), "plots/"), "");
    CHECK_TEXT(listing(), "a=1 plots/ plots/q=2 report=2 ");
    commit(stage("b", "3"), "");
    CHECK_TEXT(listing(), "b=3 ");
}

TEST(foreign_and_edited_files_are_kept)
{
    commit(stage("a.csv stale", "1"), "");
    test_write("out/a.csv", "x");
    test_write("out/a.kept-1.csv", "w");
    test_write("out/stale", "y");
    test_write("out/b/inner", "z");
    test_write("out/plots", "v");
    const char *notes = commit(stage("a.csv b plots/p", "2"), "");
    CHECK_HOLDS(notes, "a.csv was edited after faultlab wrote it, so it is kept as a.kept-2.csv\n");
    CHECK_HOLDS(notes, "out/b was not written by faultlab");
    commit(stage("a.csv", "3"), "");
    CHECK_TEXT(listing(), "a.csv=3 a.kept-1.csv=w a.kept-2.csv=x b.kept-1/ b.kept-1/inner=z "
                          "plots.kept-1=v stale.kept-1=y ");
}

TEST(links_and_manifests_lead_nowhere_outside)
{
    commit(stage("a plots/p", "1"), "");
    REQUIRE(rename(test_path("out/plots"), test_path("away")) == 0);
    REQUIRE(symlink("../away", test_path("out/plots")) == 0);
    REQUIRE(unlink(test_path("out/a")) == 0 && symlink("../away/p", test_path("out/a")) == 0);
    const char *digest = test_keep(fl_files_digest(test_path("away"), "p"));
    test_write("out/.faultlab/manifest",
               test_keep(g_strdup_printf("%s../away/p\t%s\n%s\t%s\n",
                                         test_read(test_path("out/.faultlab/manifest")), digest,
                                         test_path("away/p"), digest)));
    commit(stage("a plots/p", "2"), "");
    CHECK_TEXT(listing(), "a=2 a.kept-1@ plots/ plots.kept-1@ plots/p=2 ");
    CHECK_TEXT(test_read(test_path("away/p")), "1");
}

TEST(inputs_survive)
{
    commit(stage("differs unwritten", "1"), "");
    FlFolder *folder = stage("differs same", "2");
    fl_folder_protect(folder, test_path("out/differs"));
    fl_folder_protect(folder, test_path("out/../out/unwritten"));
    CHECK_HOLDS(commit(folder, ""), "differs is an input of this run");
    folder = stage("same", "2");
    fl_folder_protect(folder, test_path("out/same"));
    CHECK_TEXT(commit(folder, ""), "");
    CHECK_TEXT(listing(), "differs.kept-1=1 same=2 unwritten=1 ");
}

TEST(unusable_folders_are_refused)
{
    CHECK_HOLDS(refusal(test_write("file", "x")), "Not a directory");
    CHECK_HOLDS(refusal(test_path("file/below")), "Not a directory");
    FlFolder *first = stage("a", "1");
    CHECK_HOLDS(refusal(test_path("out")), "another run is using it");
    commit(first, "");
    CHECK_TEXT(listing(), "a=1 ");
}

TEST(a_failed_or_killed_run_leaves_the_earlier_one)
{
    commit(stage("a plots/p", "1"), "");
    fl_folder_free(stage("a b", "2"));
    const pid_t child = fork();
    if (child == 0) {
        stage("a b", "3");
        (void)raise(SIGKILL);
    }
    REQUIRE(waitpid(child, NULL, 0) == child);
    CHECK_TEXT(listing(), "a=1 plots/ plots/p=1 ");
    commit(stage("c", "4"), "");
    CHECK_TEXT(listing(), "c=4 ");
    CHECK(!g_file_test(test_path("out/.faultlab/work"), G_FILE_TEST_EXISTS));
}

TEST(a_commit_that_fails_halfway_is_taken_back)
{
    commit(stage("a plots/p", "1"), "");
    /* The name under which this would be kept is longer than a file system allows. */
    const char *name = test_keep(g_strnfill(250, 'z'));
    const char *path = test_keep(g_build_filename(test_path("out"), name, NULL));
    REQUIRE(mkdir(path, 0700) == 0);
    const char *before = listing();
    g_autoptr(FlFolder) folder = stage("a b models/m", "2");
    REQUIRE(mkdir(test_keep(fl_folder_stage(folder, "c")), 0700) == 0);
    FILE *file = fopen(test_keep(fl_folder_stage(folder, name)), "we");
    REQUIRE(file && fclose(file) == 0);
    char *notes = NULL;
    g_autoptr(GError) error = NULL;
    REQUIRE(!fl_folder_commit(folder, "", &notes, &error));
    CHECK_HOLDS(error->message, "cannot move");
    CHECK_TEXT(listing(), before);
}

TEST(a_commit_that_was_killed_is_taken_back_by_the_next_run)
{
    test_write("out/.faultlab/work/journal", "a\t.faultlab/work/old-0\n"
                                             "b\t.faultlab/work/old-2\n"
                                             ".faultlab/work/stage/a\ta\n"
                                             ".faultlab/work/stage/b\tb\n");
    test_write("out/.faultlab/work/old-0", "1");
    test_write("out/.faultlab/work/old-2", "1");
    test_write("out/a", "2");
    test_write("out/.faultlab/work/stage/b", "2");
    fl_folder_free(stage("", ""));
    CHECK_TEXT(listing(), "a=1 b=1 ");
}
