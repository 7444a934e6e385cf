#include "core/csv_writer.h"

#include "core/number.h"
#include "core/random.h"
#include "core/table.h"
#include "tests/harness.h"

static FlCsvWriter *
open_writer(const char *path)
{
    GError *error = NULL;
    FlCsvWriter *writer = fl_csv_writer_open(path, &error);
    REQUIRE_OK(writer, error);
    return writer;
}

TEST(cells_are_spelt_as_other_programs_expect)
{
    g_autoptr(FlCsvWriter) writer = open_writer(test_path("t.csv"));
    const double reals[] = {0.1, 0.1 + 0.2, -1500, 1e-7, 1e300, 5e-324, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++)
        fl_csv_put_real(writer, reals[i]);
    fl_csv_end_row(writer);
    const double figures[] = {2.0 / 3, 123456789, 1234567.8, 0.99999999, 1e-9 / 3, -0.0, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        fl_csv_put_figure(writer, figures[i]);
    fl_csv_put_int(writer, INT64_MIN);
    fl_csv_end_row(writer);
    const char *const texts[] = {"", "a,\"b\"", "=1+1", " @x", "-0.5", "-2+3", "'s"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        fl_csv_put_text(writer, texts[i]);
    fl_csv_end_row(writer);
    CHECK(fl_csv_writer_finish(writer, NULL));
    CHECK_TEXT(test_read(test_path("t.csv")),
               "0.1,0.30000000000000004,-1500,1e-07,1e+300,5e-324,,inf,-inf\n"
               "0.666667,123456789,1234570,1,3.33333e-10,0,,-9223372036854775808\n"
               ",\"a,\"\"b\"\"\",'=1+1,\"' @x\",-0.5,'-2+3,'s\n");
}

TEST(a_full_disk_is_an_error_that_names_the_file)
{
    for (int n_rows = 1; n_rows <= 1000000; n_rows *= 1000) {
        g_autoptr(FlCsvWriter) writer = open_writer("/dev/full");
        for (int i = 0; i < n_rows; i++)
            fl_csv_end_row(writer);
        g_autoptr(GError) error = NULL;
        REQUIRE(!fl_csv_writer_finish(writer, &error));
        CHECK_HOLDS(error->message, "cannot write /dev/full: No space left");
    }
}

typedef struct {
    char text[8];
    int64_t whole;
    double real;
} Row;

static Row
random_row(FlRandom *random)
{
    static const char LETTERS[] = "a1,;|\t \"'=-+@#\n.";
    Row row = {.whole = (int64_t)fl_random_next(random) >> fl_random_below(random, 64)};
    for (size_t i = fl_random_below(random, sizeof row.text); i-- > 0;)
        row.text[i] = LETTERS[fl_random_below(random, strlen(LETTERS))];
    const uint64_t bits = fl_random_next(random);
    memcpy(&row.real, &bits, sizeof bits);
    if (bits % 3 > 0)
        row.real = (double)row.whole / pow(10, (double)fl_random_below(random, 20));
    return row;
}

TEST(random_rows_read_back_exactly)
{
    const int n_rows = 30000;
    const char *const names[] = {"text", "whole", "real", NULL};
    g_autoptr(FlCsvWriter) writer = open_writer(test_path("t.csv"));
    for (size_t i = 0; names[i]; i++)
        fl_csv_put_text(writer, names[i]);
    FlRandom random = {1};
    for (int i = 0; i < n_rows; i++) {
        const Row row = random_row(&random);
        fl_csv_end_row(writer);
        fl_csv_put_text(writer, row.text);
        fl_csv_put_int(writer, row.whole);
        fl_csv_put_real(writer, row.real);
    }
    REQUIRE(fl_csv_writer_finish(writer, NULL));

    GError *error = NULL;
    g_autoptr(FlTable) table = fl_table_open(test_path("t.csv"), names, &error);
    random = (FlRandom){1};
    for (int i = 0; i < n_rows; i++) {
        const Row wanted = random_row(&random);
        Row row;
        REQUIRE_OK(table && fl_table_next(table, &error) &&
                       fl_table_int(table, 1, &row.whole, &error) &&
                       fl_table_real(table, 2, &row.real, &error),
                   error);
        CHECK_TEXT(fl_table_text(table, 0), wanted.text);
        CHECK(row.whole == wanted.whole);
        CHECK(isnan(wanted.real) ? isnan(row.real) : row.real == wanted.real);
    }
    CHECK(!fl_table_next(table, &error) && !error);
}

TEST(figures_equal_those_of_printf)
{
    FlRandom random = {2};
    for (int i = 0; i < 20000; i++) {
        const double value = pow(10, 20 * fl_random_uniform(&random) - 10);
        char text[FL_NUMBER_SIZE];
        g_ascii_formatd(text, sizeof text, "%.6g", value);
        CHECK_EQUAL(fl_number_round_figure(value), g_ascii_strtod(text, NULL));
    }
}
