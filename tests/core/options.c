#include <errno.h>
#include <locale.h>

#include "core/error.h"
#include "core/random.h"
#include "tests/core/options_toy.h"
#include "tests/harness.h"

static FlOptions *
parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    FlOptions *options = fl_options_parse(toy_table, text, &error);
    REQUIRE_OK(options, error);
    return options;
}

static const char *
formatted(const char *text)
{
    g_autoptr(FlOptions) options = parse(text);
    return test_keep(fl_options_format(options));
}

static void
check_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(toy_table, text, &error);
    CHECK_THAT(!options && g_error_matches(error, FL_ERROR, FL_ERROR_INPUT), "took %.80s", text);
    if (error)
        CHECK_HOLDS(error->message, message);
}

TEST(fills_in_every_default)
{
    CHECK_TEXT(formatted(""), "width = 8;\ncount = 0;\ngain = 1;\nwrap = false;\n"
                              "label = \"4x5\";\nfiles = [];\n"
                              "traffic = {\n  pattern = \"uniform\";\n  rate = 0.1;\n};\n"
                              "phases = [];\n"
                              "learner = {\n  type = \"net\";\n  hidden = 19;\n  epochs = 10;\n};\n"
                              "stages = [];\n");
    g_autoptr(FlOptions) options = parse("");
    CHECK(!fl_options_text(options, "file"));
    CHECK_EQUAL(fl_options_count(options, "files"), 0);
}

TEST(integers_are_exact)
{
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"4294967297", 4294967297},
        {"3000000000", 3000000000},
        {"3000000000L", 3000000000},
        {"9223372036854775807", INT64_MAX},
        {"-9223372036854775808", INT64_MIN},
        {"1e5", 100000},
        {"1.5E+3", 1500},
        {"2500e-2", 25},
        {"8.0", 8},
        {"+8.", 8},
        {"0e99999999999", 0},
        {"0xFFFFFFFFF", 0xFFFFFFFFF},
        {"9.007199254740993e15", 9007199254740993},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(FlOptions) options =
            parse(test_keep(g_strdup_printf("count = %s;", cases[i].text)));
        CHECK_THAT(fl_options_int(options, "count") == cases[i].value, "%s", cases[i].text);
    }
}

TEST(lists_take_mixed_numbers_groups_and_modules)
{
    g_autoptr(FlOptions) options =
        parse("gain = 4294967297; wrap = TRUE; traffic = { rate = [0.1, 1,];"
              "pattern = (\"Tornado\", \"RANDOM\"); }; phases = ( {}, { rate = .5; } );"
              "stages = [\"tree\", { type = \"net\"; hidden = [16,4]; }];");
    CHECK_EQUAL(fl_options_real(options, "gain"), 4294967297.0);
    CHECK(fl_options_bool(options, "wrap"));
    const FlOptions *traffic = fl_options_child(options, "traffic");
    CHECK_EQUAL(fl_options_count(traffic, "rate"), 2);
    CHECK_EQUAL(fl_options_real_at(traffic, "rate", 1), 1);
    CHECK_EQUAL(fl_options_choice(traffic, "pattern"), 1);
    CHECK_TEXT(fl_options_text_at(traffic, "pattern", 1), "uniform");
    CHECK_EQUAL(fl_options_real(fl_options_child_at(options, "phases", 1), "rate"), 0.5);
    CHECK(fl_options_module(fl_options_child_at(options, "stages", 0)) == &toy_tree);
    CHECK_EQUAL(fl_options_int_at(fl_options_child_at(options, "stages", 1), "hidden", 1), 4);
}

TEST(a_default_module_keeps_its_settings_until_the_type_changes)
{
    CHECK_HOLDS(formatted("learner = { epochs = 2; };"), "\"net\";\n  hidden = 19;\n  epochs = 2;");
    CHECK_HOLDS(formatted("learner = \"NET\";"), "hidden = 19;");
    CHECK_HOLDS(formatted("learner = \"tree\";"), "\"tree\";\n  depth = 3;\n  epochs = 20;");
}

TEST(a_default_reaches_the_modules_within_it)
{
    const FlOption table[] = {
        {"inner", FL_OPTION_GROUP, "{ learner = \"tree\"; }", .table = toy_table}, {0}};
    g_autoptr(FlOptions) options =
        fl_options_parse(table, "inner = { learner = { epochs = 2; }; };", NULL);
    REQUIRE(options);
    CHECK_HOLDS(test_keep(fl_options_format(options)), "depth = 3;\n    epochs = 2;");
}

TEST(text_as_people_save_it_equals_the_clean_text)
{
    static const char *const variants[] = {
        "\xEF\xBB\xBFwidth = 3; label = \"a#b//c/*\";",
        "width = 3;\r\nlabel = \"a#b//c/*\";\r\n",
        "# it's \"x\rwidth = 3;\rlabel = \"a#b//c/*\"; # no newline",
        "WIDTH: 3, Label: \"a#b\" /* [ */ \"//c/*\" // the end",
        "width\xC2\xA0=\t3/* three */\nlabel=\"a#b//c/*\"",
        "/* caf\xE9/*.csv */ width = 3; label = \"a#b//c/*\";",
    };
    const char *clean = formatted("width = 3; label = \"a#b//c/*\";\n");
    CHECK_HOLDS(clean, "label = \"a#b//c/*\";");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        CHECK_TEXT(formatted(variants[i]), clean);
}

TEST(syntax_errors_name_line_and_cause)
{
    static const char *const cases[][2] = {
        {"width = 3;\n/* off\ngain = 2;", "options:2: width: this /* comment is never closed"},
        {"/* off\nwidth = 3; /* three */", "options:1: this /* comment is never closed"},
        {"\r\nlabel = \"a;\r\nfile = \"b\";", "options:2: label: a quote is not closed"},
        {"width = 3;\"\ngain = 2;", "options:1: width: unexpected \""},
        {"\n@include \"/\"", "options:2: @include is not supported"},
        {"traffic = { rate = 1;\nRate = 0; };", ":2: traffic.Rate: given twice, first on line 1"},
        {"\ntraffic = {\nrate = 1;\n", "options:2: traffic: the bracket opened here is not closed"},
        {"traffic = { rate = [1); };", "not closed; add ]"},
        {"width = 3;\n};", "options:2: this } closes nothing"},
        {"width = ;", "width: a value is missing"},
        {"width = 200 000;", "width: \"000\" has no = after it"},
        {"traffic { rate = 1; };", "\"traffic\" has no = after it"},
        {"traffic.rate = 1;", "as a = { b = 1; };"},
        {"files = [\"a\"\n\"b\"];", "options:2: files: expected a comma"},
        {"file = \"C:\\data\\x.csv\";", "file: a backslash starts an escape; write /"},
        {"file = \"runs\\test.csv\";", "file: a backslash in this path"},
        {"file = \"runs\\\";", "no backslash before it"},
        {"label = \"a\\x00b\";", "a backslash starts an escape"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused(cases[i][0], cases[i][1]);
}

TEST(wrong_values_name_key_cause_and_remedy)
{
    static const char *const cases[][2] = {
        {"\n\ncount = 0.5;", "options:3: count: 0.5 is not a whole number"},
        {"count = 1.0000000000000000001;", "not a whole number"},
        {"count = 9223372036854775808;", "does not fit in 64 bits"},
        {"count = 1e99999999999;", "does not fit in 64 bits"},
        {"gain = 1e999;", "does not fit in 64 bits"},
        {"gain = 1e-999;", "does not fit in 64 bits"},
        {"gain = nan;", "\"nan\" is not a number"},
        {"gain = 5%;", "\"5%\" is not a number"},
        {"count = 010;", "leading zero"},
        {"count = 200.000;", "may separate thousands"},
        {"count = 200,000;", "has a comma"},
        {"gain = 0,5;", "with a decimal point"},
        {"traffic = { rate = [0,1, 0,2]; };", "traffic.rate: the comma after 0 may be a decimal"},
        {"traffic = { rate = [0,1,0,1]; };", "may be a decimal comma"},
        {"width = 65;", "width: 65 is out of range; give 2 to 64 routers"},
        {"traffic = { rate = [0.1,\n2]; };", ":2: traffic.rate: 2 is out of range; give 0 to 1 fl"},
        {"width = \"8\";", "without quotes"},
        {"width = [2, 3];", "found a list"},
        {"wrap = maybe;", "write true or false"},
        {"label = 4x5;", "label: 4x5 is not quoted"},
        {"label = \xE2\x80\x9Cx\xE2\x80\x9D;", "plain double quotes"},
        {"label = \"caf\xE9\";", "save it as UTF-8"},
        {"file = \"\";", "the path is empty"},
        {"traffic = \"uniform\";", "traffic: expected a group"},
        {"traffic = { rate = []; };", "the list is empty"},
        {"traffic = { pattern = \"tornedo\"; };", "did you mean \"tornado\"?"},
        {"learner = \"forest\";", "learner: unknown type \"forest\"; choose from net, tree"},
        {"stages = ({ depth = 1; });", "stages: type is missing"},
        {"\nwidht = 3;", "options:2: widht: unknown key; did you mean \"width\"?"},
        {"rate = 0.2;", "it belongs at traffic.rate"},
        {"learner = \"tree\"; depth = 2;", "it belongs at learner.depth"},
        {"traffic = { width = 2; };", "traffic.width: unknown key; it belongs at the top level"},
        {"learner = \"\\x1B[2J\";", "unknown type \"?[2J\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused(cases[i][0], cases[i][1]);
}

TEST(limits_are_refused)
{
    check_refused(test_keep(g_strconcat("a = ", test_keep(g_strnfill(100000, '(')), NULL)),
                  "at most 32 deep");
    g_autoptr(GString) keys = g_string_new(NULL);
    for (int i = 0; i <= FL_SETTING_MAX_KEYS; i++)
        g_string_append_printf(keys, "k%d = 1;", i);
    check_refused(keys->str, "at most 1000 keys");
}

TEST(unreadable_files_name_the_cause)
{
    REQUIRE(g_file_set_contents(test_path("wide"), "a\0=\0001\0", 6, NULL));
    const char *const cases[][2] = {
        {test_path("wide"), "NUL bytes"},
        {test_write("big", test_keep(g_strnfill(FL_SETTING_MAX_BYTES + 1, ' '))), "limit of 1 MiB"},
        {test_path("absent"), g_strerror(ENOENT)},
        {test_path("."), g_strerror(EISDIR)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        REQUIRE(!fl_setting_read(cases[i][0], &error));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}

TEST(rejection_is_placed_at_the_key_or_its_group)
{
    g_autoptr(FlOptions) options = parse("\ntraffic = {\nrate = 1; };");
    const FlOptions *traffic = fl_options_child(options, "traffic");
    g_autoptr(GError) error = NULL;
    CHECK(!fl_options_reject(traffic, "rate", &error, "too %s", "high"));
    CHECK_TEXT(error->message, "options:3: traffic.rate: too high");
    g_clear_error(&error);
    fl_options_reject(traffic, "pattern", &error, "no");
    CHECK_TEXT(error->message, "options:2: traffic.pattern: no");
}

TEST(reals_and_text_survive_formatting)
{
    /* A locale with a decimal comma, where one is installed. */
    (void)setlocale(LC_NUMERIC, "de_DE.UTF-8");
    FlRandom random = {1};
    for (int i = 0; i < 1000; i++) {
        const uint64_t bits = fl_random_next(&random) >> (i % 10 ? 0 : 12);
        double real;
        memcpy(&real, &bits, sizeof real);
        if (!isfinite(real))
            continue;
        char label[9] = "";
        g_autoptr(GString) text = g_string_new("label = \"");
        for (size_t j = 0; j + 1 < sizeof label; j++) {
            label[j] = (char)(1 + fl_random_next(&random) % 127);
            g_string_append_printf(text, "\\x%02x", label[j]);
        }
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "\"; gain = %s;", g_ascii_dtostr(digits, sizeof digits, real));
        g_autoptr(FlOptions) again = parse(formatted(text->str));
        CHECK(fl_options_real(again, "gain") == real);
        CHECK_TEXT(fl_options_text(again, "label"), label);
    }
    (void)setlocale(LC_NUMERIC, "C");
}

TEST(damaged_text_is_refused_or_formats_to_a_fixed_point)
{
    static const char marks[] = "{}[]()\",;=#/*\\\n 0.e-x";
    const char *whole = formatted("files = [\"/a\", \"/b\"]; stages = (\"net\", \"tree\");");
    FlRandom random = {2};
    int taken = 0;
    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = g_strdup(whole);
        for (int j = 0; j <= i % 3; j++)
            text[fl_random_next(&random) % strlen(whole)] =
                marks[fl_random_next(&random) % sizeof marks];
        g_autoptr(GError) error = NULL;
        g_autoptr(FlOptions) options = fl_options_parse(toy_table, text, &error);
        if (options) {
            const char *once = test_keep(fl_options_format(options));
            CHECK_TEXT(formatted(once), once);
            taken++;
        } else {
            CHECK_THAT(!strstr(error->message, "syntax error"), "no cause for %s", text);
        }
    }
    CHECK(taken > 10);
}

TEST(help_gives_each_key_within_100_columns)
{
    const char *help = test_keep(fl_options_help(toy_table));
    CHECK_HOLDS(help, "width (integer, 2 to 64 routers; default 8)\n    columns\n");
    CHECK_HOLDS(help, "traffic.rate (number, 0 to 1 flits/cycle; or a list of them; default 0.1)");
    CHECK_HOLDS(help, "learner.depth (integer, 1 to 9; default 3)");

    char *words = test_keep(g_strnfill(300, 'x'));
    for (int i = 9; i < 299; i += 10)
        words[i] = ' ';
    const FlOption wordy[] = {{"a", FL_OPTION_BOOL, "true", .help = words}, {0}};
    g_auto(GStrv) lines = g_strsplit(test_keep(fl_options_help(wordy)), "\n", -1);
    CHECK_EQUAL(g_strv_length(lines), 6);
    for (size_t i = 0; lines[i]; i++)
        CHECK(strlen(lines[i]) <= 100);
}
