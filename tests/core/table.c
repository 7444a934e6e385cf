#include "core/table.h"

#include "core/error.h"
#include "core/random.h"
#include "tests/harness.h"

static const char *const NAMES[] = {"count", "mean_delay", NULL};

/* The rows of a file as "count mean_delay;", or else the error from the file's name on. */
static const char *
read_bytes(const char *bytes, size_t length)
{
    const char *path = test_path("t.csv");
    REQUIRE(g_file_set_contents(path, bytes, (gssize)length, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(FlTable) table = fl_table_open(path, NAMES, &error);
    int64_t count = 0;
    double delay = 0;
    while (table && fl_table_next(table, &error) &&
           fl_table_int(table, fl_table_column(table, "count"), &count, &error) &&
           fl_table_real(table, fl_table_column(table, "mean_delay"), &delay, &error))
        g_string_append_printf(rows, "%" G_GINT64_FORMAT " %.10g;", count, delay);
    REQUIRE(!error || g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
    return test_keep(g_strdup(error ? strstr(error->message, "t.csv:") : rows->str));
}

static const char *
read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

TEST(layouts_give_the_same_rows)
{
    const char *const files[] = {
        "count,mean_delay\n12,1.234\n3000,-0.5\n",
        "\ufeffcount,mean_delay\r\n12,1.234\r\n3000,-0.5",
        "count,mean_delay\r12,1.234\r3000,-0.5\r",
        "count;mean_delay\n12;1,234\n3000;-0,5\n",
        "count;mean_delay\n12;1.234\n3 000;\u22120.5",
        "count\tmean_delay\n12\t1,234\n3'000\t-0,5\n",
        "count | mean_delay\n 12 | 1.234\n3000 |-.5 \n",
        "sep=:\ncount:mean_delay\n12:1.234\n3000:-0.5\n",
        "Delays; by \"count\n\n# a, b, c\n,,\ncount,mean_delay\n\n12,1.234\n,\n# c\n3000,-0.5\n \n",
        "# count,mean_delay\n12.0,1234e-3\n3e3,-5E-1\n",
        "\" Mean Delay \",note,COUNT\n\"1.234\",\"a,\"\"\n\nb\",\" 12 \"\n-0.5,3.5\" disk,+3000\n",
        "count,Mean-Delay\n12,\"1,234\"\n3000,\"-0,5\"\n",
        "count,mean_delay\n12,1.234,\n3000,-0.5,\n",
        "count,mean_delay,,\n12,1.234\n3000,-0.5,,\n",
        "count,mean_delay\n12,1.234\n\ufeffcount,mean_delay\n\"3,000.0\",-0.5\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        CHECK_TEXT(read_text(files[i]), "12 1.234;3000 -0.5;");
}

TEST(other_cells_of_the_column_settle_a_mark)
{
    CHECK_TEXT(read_text("count;mean_delay\n1.000;1.500\n1.000.000;2,5\n"),
               "1000 1500;1000000 2.5;");
    CHECK_TEXT(read_text("count,mean_delay\n1,\"1,500\"\n2,2.5\n"), "1 1500;2 2.5;");
    CHECK_TEXT(read_text("count,mean_delay,list\n1,1.500,\"1,5\"\n"), "1 1.5;");
    CHECK_TEXT(read_text("count,mean_delay\n1,\n2,N/A\n3,-Inf\n"), "1 nan;2 nan;3 -inf;");
}

TEST(faults_are_named_with_their_line)
{
    const char *const cases[][2] = {
        {"\n\n", "t.csv:1: the file is empty"},
        {"Title\ncount;mean_dealy\n1;2\n",
         ":2: there is no column \"mean_delay\" among count, mean_dealy; did you mean"},
        {"1,2\n3,4\n", ":1: there is no column \"count\" among 1, 2; the header must name count,"},
        {"count,mean_delay,Count\n", ":1: two columns are called \"count\""},
        {"count,mean_delay\r\n\r\n1,2\r\n3", ":4: the row has 1 cell but the header has 2"},
        {"count,mean_delay\n1,2,5\n", ":2: the row has 3 cells"},
        {"count,mean_delay\n1,2\n1,000,\n", ":3: the row has 3 cells"},
        {"count,mean_delay\n1,\"2\n3,4\n", ":2: a quote opens a cell and is not closed"},
        {"count,mean_delay,n\n1,2,\"a\n3,4,\"b\"\n", ":2: a quote opens"},
        {"count,mean_delay,n\n1,2,\"a\nb\"\nx,4,c\n", ":4: column count: \"x\" is not a number"},
        {"count,mean_delay\n,2\n", ":2: column count: the cell is empty"},
        {"count,mean_delay\n1.5,2\n", "1.5 is not a whole number"},
        {"count,mean_delay\n9223372036854775808,2\n", "too large"},
        {"count,mean_delay\n9007199254740993.0,2\n", "too large"},
        {"count,mean_delay\n1,1e999\n", "column mean_delay: 1e999 is too large"},
        {"count,mean_delay\n1,0x10\n", "is not a number"},
        {"count,mean_delay\n1,1 2\n", "is not a number"},
        {"count,mean_delay\n1,\"1,234\"\n", "\"1,234\" is ambiguous"},
        {"count;mean_delay\n1;1.234\n", "\"1.234\" is ambiguous"},
        {"count\tmean_delay\n1.000\t1\n", "\"1.000\" is ambiguous"},
        {"count;mean_delay\n1;1,5\n1;1.5\n1;1,234\n", ":4: column mean_delay: \"1,234\" is ambig"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_HOLDS(read_text(cases[i][0]), cases[i][1]);
    CHECK_HOLDS(read_bytes("\xff\xfeh\0i\0", 6), "UTF-16");
}

static const char *
read_filled(const char *before, size_t count, char filler)
{
    return read_text(test_keep(g_strconcat(before, test_keep(g_strnfill(count, filler)), NULL)));
}

TEST(limits_are_kept)
{
    const char *start = "count,mean_delay,n\n1,2,";
    CHECK_TEXT(read_filled(start, FL_TABLE_MAX_ROW_BYTES - 4, 'x'), "1 2;");
    CHECK_HOLDS(read_filled(start, FL_TABLE_MAX_ROW_BYTES - 3, 'x'), ":2: the line is longer");
    CHECK_HOLDS(read_filled(start, FL_TABLE_MAX_ROW_BYTES - 4, ','), "1 2;");
    CHECK_HOLDS(read_filled("count,mean_delay", FL_TABLE_MAX_COLUMNS, ','), "limit of 65536");
    CHECK_HOLDS(read_filled("count,mean_delay\n1,\"", 2 << 20, '\n'), ":2: a quote opens");
    CHECK_HOLDS(read_filled("count,mean_delay\n1,", 500, '1'), "is not a number");
}

TEST(lines_are_counted_across_refills)
{
    /* One of the two paddings puts a CRLF astride each refill. */
    for (int padding = 0; padding < 2; padding++) {
        g_autoptr(GString) text = g_string_new(padding ? "count,mean_delay " : "count,mean_delay");
        for (int i = 0; i < 300000; i++)
            g_string_append(text, "\r\n");
        CHECK_HOLDS(read_text(g_string_append(text, "x,1")->str), ":300001: column count");
    }
}

TEST(damaged_files_give_rows_or_a_placed_error)
{
    static const char DAMAGE[] = ",;\"\r\n .e-#\xff";
    FlRandom random = {3};
    for (int i = 0; i < 300; i++) {
        char text[] = "count,mean_delay,n\n1,2.5,\"a\"\n30,\"4\",b\n500,6e1,\"c\nd\"\n";
        for (int k = 0; k < 3; k++)
            text[fl_random_below(&random, sizeof text)] =
                DAMAGE[fl_random_below(&random, sizeof DAMAGE)];
        const char *result = read_bytes(text, fl_random_below(&random, sizeof text));
        CHECK(result && g_utf8_validate(result, -1, NULL));
    }
}
