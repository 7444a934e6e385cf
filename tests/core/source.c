#include "core/source.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>
#include <zlib.h>

#include "core/table.h"
#include "tests/harness.h"

/* Each call adds a member to the file. */
static const char *
append_gzip(const char *name, const char *text)
{
    gzFile file = gzopen(test_path(name), "ab");
    REQUIRE(file && gzputs(file, text) > 0 && gzclose(file) == Z_OK);
    return test_path(name);
}

/* `members` alternates names and texts. */
static const char *
write_zip(const char *name, const char *const *members)
{
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    REQUIRE(archive_write_open_filename(zip, test_path(name)) == ARCHIVE_OK);
    for (; *members; members += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, members[1], strlen(members[1]));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return test_path(name);
}

static gboolean
append_bytes(GString *text, const FlSourceName *name, GError **error)
{
    g_autoptr(FlSource) source = fl_source_open(name, error);
    char buffer[1000];
    gssize count = -1;
    while (source && (count = fl_source_read(source, buffer, sizeof buffer, error)) > 0)
        g_string_append_len(text, buffer, count);
    return count == 0;
}

/* The bytes of each source, behind "!" if it is named; or else "error: " and the message. */
static const char *
read_all(const char *pattern, const char *second)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = fl_source_list((const char *[]){pattern, second, NULL}, &error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; !error && i < names->len; i++) {
        const FlSourceName *name = names->pdata[i];
        append_bytes(g_string_append(text, name->is_named ? "!" : ""), name, &error);
    }
    return test_keep(error ? g_strconcat("error: ", error->message, NULL) : g_strdup(text->str));
}

TEST(folders_globs_and_zip_files_give_each_data_file_once)
{
    const char *first = test_write("d/a.csv", "\ufeffa");
    test_write("d/sub/e.JSON", "e");
    test_write("d/.hidden.csv", "x");
    test_write("d/.git/x.csv", "x");
    const char *license = test_write("d/LICENSE", "l");
    append_gzip("d/b.csv.gz", "\ufeffb");
    append_gzip("d/b.csv.gz", "B");
    write_zip("d/c.zip", (const char *[]){"q/2.csv", "d", "q/1.csv", "c", "__MACOSX/q/1.csv", "x",
                                          "q/._1.csv", "x", "q/x.pdf", "x", NULL});
    REQUIRE(symlink("..", test_path("d/sub/loop")) == 0);

    CHECK_TEXT(read_all(test_path("d"), NULL), "abBcde");
    CHECK_TEXT(read_all(test_path("d"), first), "!abBcde");
    CHECK_TEXT(read_all(test_path("d/*.csv*"), license), "!labB");
    CHECK_TEXT(read_all(test_write("[1].csv", "z"), NULL), "!z");
    CHECK_HOLDS(read_all(first, test_path("d/*.tsv")), "*.tsv: No such file");
    test_write("other/x.xlsx", "x");
    CHECK_HOLDS(read_all(test_path("other"), NULL), "other holds no file that ends in .csv");
    CHECK_HOLDS(read_all(write_zip("n.zip", (const char *[]){"in.zip", "x", NULL}), NULL),
                "holds another zip file");
}

static const char *
numbered_rows(int count)
{
    GString *text = g_string_new("n\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%d\n", i);
    return test_keep(g_string_free(text, FALSE));
}

static void
check_damage(const char *path, size_t first_cut)
{
    const char *whole = read_all(path, NULL);
    REQUIRE(!g_str_has_prefix(whole, "error"));
    g_autofree char *bytes = NULL;
    size_t size = 0;
    REQUIRE(g_file_get_contents(path, &bytes, &size, NULL));
    for (size_t i = first_cut; i < size; i++) {
        REQUIRE(truncate(path, (off_t)i) == 0);
        CHECK_HOLDS(read_all(path, NULL), path);
        bytes[i] ^= 0x04;
        REQUIRE(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0600, NULL));
        const char *text = read_all(path, NULL);
        CHECK_THAT(strstr(text, path) || strcmp(text, whole) == 0, "%s, byte %zu", path, i);
        bytes[i] ^= 0x04;
    }
}

TEST(a_cut_or_a_changed_bit_never_gives_other_data)
{
    check_damage(append_gzip("t.csv.gz", numbered_rows(60)), 2);
    check_damage(write_zip("t.zip", (const char *[]){"a.csv", numbered_rows(60), NULL}), 0);
}

TEST(a_table_reads_gzip_and_tells_how_far_a_damaged_one_got)
{
    const char *path = append_gzip("t.csv.gz", numbered_rows(100000));
    for (int is_cut = 0; is_cut <= 1; is_cut++) {
        REQUIRE(!is_cut || truncate(path, 150000) == 0);
        g_autoptr(GError) error = NULL;
        g_autoptr(FlTable) table = fl_table_open(path, (const char *[]){"n", NULL}, &error);
        REQUIRE_OK(table, error);
        size_t n_rows = 0;
        while (fl_table_next(table, &error))
            n_rows++;
        if (is_cut)
            CHECK_HOLDS(error->message, test_keep(g_strdup_printf("t.csv.gz:%zu: ", n_rows + 2)));
        else
            CHECK(!error && n_rows == 100000);
    }
}
