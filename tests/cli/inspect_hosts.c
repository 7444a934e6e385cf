/* `faultlab inspect` on the data of hosts. */
#include "tests/program.h"

static void
write_host(void)
{
    test_write("web/ram.csv", "Time,RAM Total,RAM Used\n2024-03-01 00:01:00,4 GiB,1 GiB\n"
                              "2024-03-01 00:02:00,4 GiB,2 GiB\n2024-03-01 00:25:00,4 GiB,3 GiB\n");
}

TEST(inspect_recognises_hosts)
{
    write_host();
    const char *report = SUCCEED("faultlab inspect web");
    CHECK_HOLDS(report, "2024-03-01 00:00 to 2024-03-01 00:30 UTC");
    CHECK_HOLDS(report, "         3          1     56.25%     75.00%  web\n");
    CHECK_HOLDS(report, "         2  RAM Used\n");
    CHECK_HOLDS(SUCCEED("faultlab inspect web --set world.period=1h"), "50.00%     50.00%  web");
}

TEST(a_key_of_hosts_makes_any_table_one_of_hosts)
{
    test_write("a.csv", "x\n0.25\n");
    CHECK_HOLDS(SUCCEED("faultlab inspect a.csv --set fraction=x --set step=60"), "25.00%");
}

TEST(an_export_of_hosts_reads_back_the_same)
{
    write_host();
    SUCCEED("faultlab inspect web --export -o a && faultlab inspect a/series.csv --export -o b");
    CHECK_HOLDS(result_text("a/series.csv"),
                "RAM Used\nweb,1709251800,37.5,4294967296,1610612736\n");
    CHECK_TEXT(result_text("b/series.csv"), result_text("a/series.csv"));
}
