/* Uses between folders point one way, as the #include lines show. */
#include "tests/harness.h"

static const struct {
    const char *folder;
    const char *uses; /* besides itself, each between spaces */
} LAYERS[] = {
    {"core", ""},
    {"traffic", " core "},
    {"sim", " core traffic "},
    {"learn", " core "},
    {"detectors", " core learn "},
    {"eval", " core "},
    {"plots", " core "},
    {"study", " core traffic sim learn detectors eval plots "},
    {"cli", " core study "},
};

/* The first folder that `source` includes from although layer `layer` may not use it, or NULL. */
static const char *
forbidden_use(size_t layer, const char *source)
{
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*([\"<])([^/\">]+)/", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *used = test_keep(g_match_info_fetch(match, 2));
        gboolean ours = *(char *)test_keep(g_match_info_fetch(match, 1)) == '"';
        for (size_t i = 0; i < G_N_ELEMENTS(LAYERS); i++)
            ours |= strcmp(used, LAYERS[i].folder) == 0;
        if (ours && strcmp(used, LAYERS[layer].folder) != 0 &&
            !strstr(LAYERS[layer].uses, test_keep(g_strdup_printf(" %s ", used))))
            return used;
    }
    return NULL;
}

static size_t
check_folder(size_t layer, const char *path)
{
    size_t n_files = 0;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    REQUIRE(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        const char *child = test_keep(g_build_filename(path, name, NULL));
        if (g_file_test(child, G_FILE_TEST_IS_DIR)) {
            n_files += check_folder(layer, child);
        } else if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            const char *used = forbidden_use(layer, test_read(child));
            CHECK_THAT(!used, "%s must not include from %s/", child, used ? used : "");
            n_files++;
        }
    }
    return n_files;
}

TEST(uses_point_one_way)
{
    size_t n_files = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LAYERS); i++)
        n_files +=
            check_folder(i, test_keep(g_build_filename(FL_SOURCE_DIR, LAYERS[i].folder, NULL)));
    CHECK(n_files > G_N_ELEMENTS(LAYERS));
}

TEST(a_wrong_use_is_noticed)
{
    const size_t sim = 2;
    CHECK(!forbidden_use(sim, "#include <sys/stat.h>\n#include \"traffic/trace.h\"\n"));
    CHECK_TEXT(forbidden_use(sim, "\n#include \"detectors/detector.h\"\n"), "detectors");
    CHECK_TEXT(forbidden_use(sim, "# include <eval/curve.h>\n"), "eval");
    CHECK_TEXT(forbidden_use(sim, "#include \"../learn/mlp.h\"\n"), "..");
}
