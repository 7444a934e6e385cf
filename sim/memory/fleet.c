#include "sim/memory/fleet.h"

#include <math.h>

#include "core/duration.h"
#include "core/random.h"
#include "traffic/host_load.h"

#define MOST_ROWS 1000000 /* of one host, which then takes 384 MB */
#define HISTORY_DAYS 8

const char *const fl_leak_names[] = {"none", "slow_leak", "fast_leak", "load_leak", "all", NULL};

static const FlOption fault_options[] = {
    {"kind", FL_OPTION_CHOICE, "none", "how hosts leak; those of a list take turns", .list = true,
     .choices = fl_leak_names},
    {"share", FL_OPTION_REAL, "0.5", "the share of the hosts that leak, rounded up", .min = 0,
     .max = 1},
    {0},
};

const FlOption fl_memory_options[] = {
    {"hosts", FL_OPTION_INT, "1", "number of servers", .min = 1, .max = 1e5},
    {"days", FL_OPTION_INT, "63", "length of the study", "days", 1, .max = 3650},
    {"period", FL_OPTION_TEXT, "10min",
     .help = "readings are merged into means this long: a multiple of \"15s\", up to \"1d\""},
    {"memory", FL_OPTION_INT, "64", "size of each host's memory", "GiB", 1, .max = 65536},
    {"load", FL_OPTION_REAL, "1", "scales the memory that requests and batch jobs take", .min = 0,
     .max = 3},
    {"deployments", FL_OPTION_REAL, "3", "releases, which shift the level", "1/host/30 days", 0,
     .max = 1000},
    {"restarts", FL_OPTION_REAL, "1", "reboots, which empty the caches", "1/host/30 days", 0,
     .max = 1000},
    {"gaps", FL_OPTION_REAL, "1", "outages of the monitoring, of 10 minutes to 6 hours",
     "1/host/30 days", 0, .max = 100},
    {"bad_readings", FL_OPTION_REAL, "0.001", "the share of readings that are missed or impossible",
     .min = 0, .max = 0.5},
    {"repair", FL_OPTION_BOOL, "true",
     .help = "put the mean of the four readings before in place of a bad one"},
    {"faults", FL_OPTION_GROUP, .help = "leaks, each of which ends in exhaustion",
     .table = fault_options},
    {0},
};

static gboolean
read_period(FlMemoryFleet *fleet, const FlOptions *options, GError **error)
{
    const char *text = fl_options_text(options, "period");
    g_autoptr(GError) cause = NULL;
    if (!fl_duration_parse(text, &fleet->period, &cause))
        return fl_options_reject(options, "period", error, "%s", cause->message);
    if (fleet->period % FL_MEMORY_READING_SECONDS != 0 || fleet->period > FL_SECONDS_PER_DAY)
        return fl_options_reject(options, "period", error,
                                 "\"%.40s\" is not a multiple of 15 s of at most a day; "
                                 "try \"15s\", \"10min\" or \"1h\"",
                                 text);
    fleet->n_rows = (size_t)(fl_options_int(options, "days") * FL_SECONDS_PER_DAY / fleet->period);
    if (fleet->n_rows > MOST_ROWS)
        return fl_options_reject(options, "period", error,
                                 "a host would have %zu rows, and the most is %d; "
                                 "raise world.period or lower world.days",
                                 fleet->n_rows, MOST_ROWS);
    return TRUE;
}

static gboolean
read_faults(FlMemoryFleet *fleet, const FlOptions *faults, GError **error)
{
    bool named[FL_LEAK_KINDS + 1] = {0}; /* the last is "all" */
    for (size_t i = 0; i < fl_options_count(faults, "kind"); i++)
        named[fl_options_choice_at(faults, "kind", i)] = true;
    for (FlLeakKind kind = FL_LEAK_SLOW; kind < FL_LEAK_KINDS; kind++)
        if (named[kind] || named[FL_LEAK_KINDS])
            fleet->kinds[fleet->n_kinds++] = kind;
    if (named[FL_LEAK_NONE] && fleet->n_kinds > 0)
        return fl_options_reject(faults, "kind", error,
                                 "\"none\" cannot be listed with leaks; "
                                 "world.faults.share says how many hosts leak");
    fleet->leak_share = fleet->n_kinds > 0 ? fl_options_real(faults, "share") : 0;
    return TRUE;
}

gboolean
fl_memory_fleet_read(FlMemoryFleet *fleet, const FlOptions *options, uint64_t seed, GError **error)
{
    *fleet = (FlMemoryFleet){.seed = seed,
                             .n_hosts = (size_t)fl_options_int(options, "hosts"),
                             .total_bytes = 0x1p30 * (double)fl_options_int(options, "memory"),
                             .load = fl_options_real(options, "load"),
                             .deployments = fl_options_real(options, "deployments"),
                             .restarts = fl_options_real(options, "restarts"),
                             .gaps = fl_options_real(options, "gaps"),
                             .bad_share = fl_options_real(options, "bad_readings"),
                             .repairs = fl_options_bool(options, "repair")};
    return read_period(fleet, options, error) &&
           read_faults(fleet, fl_options_child(options, "faults"), error);
}

static size_t
count_leaks_before(const FlMemoryFleet *fleet, size_t host)
{
    /* The factor keeps 100 * 0.07 from rounding up to 8. */
    return (size_t)ceil((double)host * fleet->leak_share * (1 - 1e-12));
}

static FlTime
whole_load_steps(double days)
{
    return (FlTime)(days * FL_SECONDS_PER_DAY / FL_HOST_LOAD_STEP_SECONDS) *
           FL_HOST_LOAD_STEP_SECONDS;
}

FlLeak
fl_memory_fleet_leak(const FlMemoryFleet *fleet, size_t host)
{
    static const struct {
        double least, most;
    } days_to_fill[] = {
        [FL_LEAK_SLOW] = {10, 30}, [FL_LEAK_FAST] = {0.25, 1.5}, [FL_LEAK_LOAD] = {4, 14}};
    const size_t rank = count_leaks_before(fleet, host);
    if (count_leaks_before(fleet, host + 1) == rank)
        return (FlLeak){FL_LEAK_NONE};

    const FlLeakKind kind = fleet->kinds[rank % fleet->n_kinds];
    FlRandom random = {fl_seed_derive(fleet->seed, "leak", host)};
    const double study = (double)fl_memory_fleet_seconds(fleet) / FL_SECONDS_PER_DAY;
    const double history = fmin(HISTORY_DAYS, study / 2);
    const double least = days_to_fill[kind].least, most = days_to_fill[kind].most;
    const double days = fmin(least + (most - least) * fl_random_uniform(&random), study - history);
    const FlTime onset =
        whole_load_steps(history + (study - history - days) * fl_random_uniform(&random));
    return (FlLeak){kind, onset, onset + whole_load_steps(days)};
}
