#include "core/duration.h"
#include "core/error.h"
#include "core/host.h"
#include "sim/memory/world.h"
#include "tests/harness.h"

#define DAY ((FlTime)FL_SECONDS_PER_DAY)
#define CALM "deployments = 0; restarts = 0; gaps = 0;"

/* A copy of an episode, which the harness owns. */
typedef struct {
    FlSeries series;
    FlStretch span;
    const char **names; /* of the channels */
    bool failed;
    FlTicket ticket;
    FlTruth truth;
    double failures, used_mean;
} Host;

static gboolean
keep_host(void *listener, const FlEpisode *episode, G_GNUC_UNUSED GError **error)
{
    Host *host = listener;
    host->series = episode->example.series;
    host->series.values = test_keep(g_memdup2(
        host->series.values, host->series.n_rows * host->series.n_channels * sizeof(double)));
    host->failed = episode->example.n_tickets > 0;
    if (host->failed) {
        host->ticket = *episode->example.tickets;
        host->truth = *episode->truths;
    }
    return TRUE;
}

static Host
simulate(const char *settings, uint64_t seed, size_t index)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlOptions) options =
        fl_options_parse(fl_memory_world.module.options, settings, &error);
    REQUIRE_OK(options, error);
    void *world = fl_memory_world.create(options, &(FlWorldContext){.seed = seed}, &error);
    REQUIRE_OK(world, error);
    const FlWorldLayout *layout = fl_memory_world.layout(world);
    const size_t n_channels = layout->schema->n_channels;
    Host host = {.span = layout->span, .names = test_keep(g_new0(char *, n_channels + 1))};
    for (size_t i = 0; i < n_channels; i++)
        host.names[i] = g_intern_string(layout->schema->channels[i].name);
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(FlRatio));
    const FlWorldSink sink = {keep_host, &host, .statistics = ratios};
    REQUIRE(fl_memory_world.generate(world, index, &sink, NULL));
    fl_memory_world.destroy(world);
    const FlRatio *ratio = &g_array_index(ratios, FlRatio, 0);
    host.failures = ratio[1].amount;
    host.used_mean = ratio[2].amount / ratio[2].count;
    return host;
}

static double
used(const Host *host, size_t row)
{
    return fl_series_row(&host->series, row)[FL_HOST_TARGET];
}

/* The series node_memory_`name`_bytes. */
static double
bytes(const Host *host, size_t row, const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 1; host->names[i]; i++) {
        const char *own = host->names[i] + strlen("node_memory_");
        if (strncmp(own, name, length) == 0 && g_str_equal(own + length, "_bytes"))
            return fl_series_row(&host->series, row)[i];
    }
    test_abandon(__FILE__, __LINE__, name, NULL);
}

/* Of the rows that are no gap; NaN if there are none. */
static double
mean_of(const Host *host, size_t channel, size_t first, size_t count, size_t stride)
{
    double sum = 0, n_known = 0;
    for (size_t row = first; count > 0 && row < host->series.n_rows; row += stride, count--) {
        const double value = fl_series_row(&host->series, row)[channel];
        sum += isnan(value) ? 0 : value;
        n_known += !isnan(value);
    }
    return sum / n_known;
}

static double
imbalance(const Host *host, size_t row)
{
#define B(name) bytes(host, row, #name)
    const double total = B(MemTotal), low = total / 512, file = B(Active_file) + B(Inactive_file);
    return fabs(total - B(MemFree) - B(Cached) - B(Buffers) - B(AnonPages) - B(Slab) -
                B(KernelStack) - B(PageTables)) +
           fabs(B(Active) - B(Active_anon) - B(Active_file)) +
           fabs(B(Inactive) - B(Inactive_anon) - B(Inactive_file)) +
           fabs(B(Slab) - B(SReclaimable) - B(SUnreclaim)) +
           fabs(file + B(Shmem) - B(Cached) - B(Buffers)) +
           fabs(B(Active_anon) + B(Inactive_anon) - B(AnonPages) - B(Shmem)) +
           fabs(B(MemAvailable) - (B(MemFree) - total / 256 + file - fmin(file / 2, low) +
                                   B(SReclaimable) - fmin(B(SReclaimable) / 2, low))) +
           fabs(used(host, row) - 100 * (1 - B(MemAvailable) / total));
#undef B
}

TEST(accounts_add_up_in_every_reading_until_exhaustion)
{
    const Host host = simulate("days = 1; period = \"15s\"; bad_readings = 0; gaps = 0; "
                               "restarts = 0; memory = 8; faults = { kind = \"fast_leak\"; }",
                               1, 0);
    REQUIRE(host.series.n_channels == 48);
    CHECK_EQUAL(bytes(&host, 0, "MemTotal"), 0x1p33);
    double sum = 0;
    size_t n_negative = 0, n_exhausted = 0;
    for (size_t row = 0; row < host.series.n_rows; row++) {
        sum += imbalance(&host, row);
        n_exhausted += used(&host, row) >= FL_EXHAUSTED_PERCENT;
        for (size_t i = 0; i < host.series.n_channels; i++)
            n_negative += fl_series_row(&host.series, row)[i] < 0;
    }
    CHECK_NEAR(sum, 0, 1e-6);
    CHECK(n_negative == 0 && n_exhausted == 1);
    const size_t last = host.series.n_rows - 1;
    CHECK(used(&host, last) >= FL_EXHAUSTED_PERCENT);
    CHECK(bytes(&host, last, "Active_file") < bytes(&host, last / 2, "Active_file") / 10);
}

TEST(merged_rows_are_the_means_of_the_readings)
{
#define ROUGH "days = 4; gaps = 60; restarts = 20; bad_readings = 0.05; faults = {kind = \"all\";};"
    const Host raw = simulate(ROUGH "period = \"15s\";", 2, 0), merged = simulate(ROUGH, 2, 0);
    REQUIRE(merged.series.n_rows == (raw.series.n_rows + 39) / 40);
    CHECK(merged.series.start == fl_series_time(&raw.series, 39));
    size_t n_gaps = 0, n_wrong = 0;
    for (size_t row = 0; row < merged.series.n_rows; row++) {
        n_gaps += isnan(used(&merged, row)) != 0;
        for (size_t i = 0; i < merged.series.n_channels; i++) {
            const double mean = mean_of(&raw, i, 40 * row, 40, 1);
            const double value = fl_series_row(&merged.series, row)[i];
            n_wrong += isnan(mean) ? !isnan(value) : !(fabs(value - mean) <= 1e-12 * mean);
        }
    }
    CHECK(n_wrong == 0 && n_gaps > 0);
    CHECK_NEAR(merged.used_mean, mean_of(&merged, FL_HOST_TARGET, 0, SIZE_MAX, 1), 1e-9);
}

TEST(bad_readings_show_only_without_repair)
{
#define SPOILT CALM "days = 2; period = \"15s\"; bad_readings = 0.05;"
    const Host spoilt = simulate(SPOILT "repair = false;", 1, 0), mended = simulate(SPOILT, 1, 0);
    double n_missed = 0, n_impossible = 0, n_left = 0;
    for (size_t row = 4; row < spoilt.series.n_rows; row++) {
        n_missed += isnan(used(&spoilt, row)) != 0;
        n_impossible += fabs(used(&spoilt, row) - 50) > 50;
        n_left += !(fabs(used(&mended, row) - 50) < 50);
    }
    CHECK_NEAR(n_missed / (double)spoilt.series.n_rows, 0.025, 0.006);
    CHECK_NEAR(n_impossible / (double)spoilt.series.n_rows, 0.025, 0.006);
    CHECK_EQUAL(n_left, 0);
}

TEST(leaks_end_in_exhaustion_and_healthy_hosts_never_do)
{
    static const char *const modes[] = {"slow_leak", "fast_leak", "load_leak"};
    static const char *const studies[] = {"days = 20;", "days = 1; load = 0; deployments = 1000;",
                                          "days = 3; load = 3; memory = 1; restarts = 100;"};
    for (size_t i = 0; i < 12 * G_N_ELEMENTS(studies); i++) {
        const size_t study = i / 12, index = i % 12;
        g_autofree char *settings =
            g_strconcat(studies[study], "hosts = 12; faults = { kind = \"all\"; }", NULL);
        const Host host = simulate(settings, i, index);
        const FlTime end = fl_series_time(&host.series, host.series.n_rows - 1);
        REQUIRE(host.failed == (index % 2 == 0));
        CHECK_EQUAL(host.failures, host.failed);
        if (host.failed) {
            CHECK_TEXT(host.truth.mode, modes[index / 2 % 3]);
            CHECK(host.ticket.time == end && host.truth.onset < end && end <= host.span.until);
            CHECK(study > 0 || host.truth.onset >= host.span.after + 7 * DAY);
            continue;
        }
        double peak = 0;
        for (size_t row = 0; row < host.series.n_rows; row++)
            peak = fmax(peak, used(&host, row));
        CHECK(end == host.span.until && peak > 10 && peak < 95);
    }
}

TEST(a_leak_changes_nothing_before_its_onset_and_then_follows_its_kind)
{
    const Host healthy = simulate(CALM "days = 30;", 3, 0);
    for (int by_load = 0; by_load < 2; by_load++) {
        const Host host = simulate(by_load ? CALM "days = 30; faults = { kind = \"load_leak\"; }"
                                           : CALM "days = 30; faults = { kind = \"slow_leak\"; }",
                                   3, 0);
        const size_t onset = (size_t)((host.truth.onset - host.span.after) / 600);
        CHECK(memcmp(host.series.values, healthy.series.values, onset * 48 * sizeof(double)) == 0);
        double least = INFINITY, most = 0;
        for (size_t row = onset + 2; row < onset + 144; row++) {
            const double growth = used(&host, row) - used(&healthy, row) -
                                  (used(&host, row - 1) - used(&healthy, row - 1));
            least = fmin(least, growth);
            most = fmax(most, growth);
        }
        CHECK(least > 0 && (by_load ? most > 2 * least : most < 1.01 * least));
    }
}

TEST(healthy_hosts_have_rhythms_and_level_off)
{
    double noon = 0, morning = 0, sunday_noon = 0, weeks[5] = {0};
    for (size_t index = 0; index < 6; index++) {
        const Host host = simulate(CALM "hosts = 6; days = 35; period = \"1h\";", 1, index);
        g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(host.span.after);
        CHECK(g_date_time_get_day_of_week(start) == 1 && host.span.after % DAY == 0);
        morning += mean_of(&host, FL_HOST_TARGET, 168 + 72 + 5, 4, 168) / 6;
        noon += mean_of(&host, FL_HOST_TARGET, 168 + 72 + 13, 4, 168) / 6;
        sunday_noon += mean_of(&host, FL_HOST_TARGET, 168 + 144 + 13, 4, 168) / 6;
        for (size_t week = 0; week < 5; week++)
            weeks[week] += mean_of(&host, FL_HOST_TARGET, 168 * week, 168, 1) / 6;
    }
    CHECK(noon > morning + 4 && noon > sunday_noon + 2);
    CHECK(weeks[4] > weeks[0] + 0.7);
    CHECK_NEAR(weeks[4], weeks[3], 0.7);
}

TEST(a_host_depends_on_the_seed_and_its_index_alone)
{
#define LEAKY "days = 2; faults = { kind = [\"fast_leak\", \"load_leak\"]; };"
    const Host host = simulate(LEAKY "hosts = 3;", 1, 2), same = simulate(LEAKY "hosts = 9;", 1, 2);
    REQUIRE(host.series.n_rows == same.series.n_rows);
    CHECK(
        !memcmp(host.series.values, same.series.values, host.series.n_rows * 48 * sizeof(double)));
    CHECK_TEXT(host.truth.mode, "load_leak");
    CHECK(simulate(LEAKY "hosts = 3;", 2, 2).used_mean != host.used_mean);
    CHECK(simulate(LEAKY "hosts = 3;", 1, 0).used_mean != host.used_mean);
}

TEST(bad_settings_are_explained)
{
    static const char *const cases[][2] = {
        {"period = \"20s\"", "not a multiple of 15 s"},
        {"period = \"2d\"", "at most a day"},
        {"period = \"often\"", "often"},
        {"period = \"15s\"; days = 365", "raise world.period or lower world.days"},
        {"faults = { kind = [\"none\", \"all\"]; }", "world.faults.share"},
        {"faults = { kind = \"slowleak\"; }", "slow_leak"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(FlOptions) options =
            fl_options_parse(fl_memory_world.module.options, cases[i][0], &error);
        REQUIRE(!options || !fl_memory_world.create(options, &(FlWorldContext){0}, &error));
        CHECK(g_error_matches(error, FL_ERROR, FL_ERROR_INPUT));
        CHECK_HOLDS(error->message, cases[i][1]);
    }
}
