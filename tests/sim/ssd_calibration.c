/* The presets beside Alibaba's failure tickets (alibaba-edu/dcbrain). A share may differ by three
 * standard errors of the two samples together, and by the rounding of the published figure. */
#include <gsl/gsl_sort_double.h>

#include "sim/ssd/drive.h"
#include "tests/sim/ssd_fixture.h"

#define HORIZON 30
#define HEALTHY_SAMPLE 6000

typedef struct {
    const char *model;
    size_t drives, copies; /* the fleet is simulated at `copies` times its size */
    double failures, tickets;
    double silent, reallocated, uncorrectable;
    double reallocated_deciles[3]; /* first, fifth and ninth, where above zero */
    double median_hours, young;
    double same_node, same_rack; /* failures with another there on the same day */
} Published;

static const Published ma2 = {"MA2", 84528,      4,     452,   883,   0.80, 0.14,
                              0.01,  {1, 2, 55}, 35641, 0.003, 0.040, 0.428};
static const Published mc1 = {"MC1", 171884,      1,     8546,  10510, 0.58, 0.42,
                              0.12,  {1, 9, 126}, 15042, 0.025, 0.108, 0.197};

typedef struct {
    size_t group;
    FlTime day;
    double hours, reallocated, uncorrectable;
    double rows, missed, joined;
    bool silent, rose, rose_late, flagged, flagged_a_day_ahead;
} Digest;

typedef struct {
    size_t errors[7], hours; /* channels; the pending sectors of 197 come last */
} Channels;

static double
sum_of(const double *row, const size_t *channels, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += row[channels[i]];
    return sum;
}

static Digest
digest(const TestFleet *fleet, const Channels *channels, size_t group)
{
    g_auto(TestDrive) drive = test_drive(fleet, group);
    const size_t n_rows = drive.series.n_rows;
    const double *last = test_drive_last_row(&drive);
    /* A healthy drive's age is taken on an arbitrary day. */
    const double earlier = drive.failed ? 0 : 24.0 * (double)(group * 7919 % n_rows);
    Digest digest = {.group = group,
                     .day = drive.ticket.time,
                     .hours = last[channels->hours] - earlier,
                     .reallocated = last[channels->errors[0]],
                     .uncorrectable = last[channels->errors[1]],
                     .rows = (double)n_rows,
                     .joined = drive.series.start > 0,
                     .silent = sum_of(last, channels->errors, 7) == 0};
    double before = NAN;
    for (size_t row = 0; row < n_rows; row++) {
        const double errors = sum_of(fl_series_row(&drive.series, row), channels->errors, 6);
        const size_t days_left = n_rows - 1 - row;
        digest.missed += isnan(errors) != 0;
        digest.flagged |= errors > 0;
        digest.flagged_a_day_ahead |= errors > 0 && days_left >= 1 && days_left < HORIZON;
        if (errors > before && days_left < HORIZON - 1 && !digest.rose) {
            digest.rose = true;
            digest.rose_late = days_left < 2;
        }
        before = isnan(errors) ? before : errors;
    }
    return digest;
}

/* Every failed drive, and a sample of the others. */
typedef struct {
    Digest *failed, *healthy;
    size_t n_failed, n_healthy, n_drives;
    double silent; /* by the world's own statistic */
} Survey;

static Survey
survey(const Published *published)
{
    static const unsigned error_ids[] = {5, 187, 171, 172, 183, 184, 197};
    const size_t n_drives = published->drives * published->copies;
    g_autofree char *settings =
        g_strdup_printf("model = \"%s\"; drives = %zu;", published->model, n_drives);
    g_auto(TestFleet) fleet = test_fleet(settings, 1);
    Channels channels = {.hours = test_fleet_raw(&fleet, 9)};
    for (size_t i = 0; i < G_N_ELEMENTS(error_ids); i++)
        channels.errors[i] = test_fleet_raw(&fleet, error_ids[i]);
    Survey survey = {test_keep(g_new(Digest, n_drives)), test_keep(g_new(Digest, HEALTHY_SAMPLE)),
                     .n_drives = n_drives};
    for (size_t group = 0; group < n_drives; group++) {
        const TestTotals totals = test_fleet_totals(&fleet, group, group + 1);
        survey.silent += totals.silent;
        if (totals.failures > 0)
            survey.failed[survey.n_failed++] = digest(&fleet, &channels, group);
        else if (survey.n_healthy < HEALTHY_SAMPLE)
            survey.healthy[survey.n_healthy++] = digest(&fleet, &channels, group);
    }
    return survey;
}

/* The sum of an expression in `it` over digests. */
#define SUM(digests, count, expression)                                                            \
    __extension__({                                                                                \
        double sum = 0;                                                                            \
        for (const Digest *it = (digests); it < (digests) + (count); it++)                         \
            sum += (expression);                                                                   \
        sum;                                                                                       \
    })
#define FAILED(expression) SUM(survey->failed, survey->n_failed, expression)
#define HEALTHY(expression) SUM(survey->healthy, survey->n_healthy, expression)

static double
tolerance(double share, double n_simulated, double n_real)
{
    return 3 * sqrt(share * (1 - share) * (1 / n_simulated + 1 / n_real));
}

static void
check_share(const char *what, double hits, double n, double wanted, double n_real, double rounding)
{
    CHECK_THAT(fabs(hits / n - wanted) <= tolerance(wanted, n, n_real) + rounding,
               "%s: %.4f of %.0f, but %.4f in real data", what, hits / n, n, wanted);
}

static void
check_table(const Survey *survey, const Published *real)
{
    const double n = (double)survey->n_failed;
    check_share("failures", n, (double)survey->n_drives, real->failures / (double)real->drives,
                (double)real->drives, 0);
    CHECK_EQUAL(FAILED(it->silent), survey->silent);
    check_share("silent", survey->silent, n, real->silent, real->tickets, 0.005);
    const double reallocated = FAILED(it->reallocated > 0);
    check_share("attribute 5", reallocated, n, real->reallocated, real->tickets, 0.005);
    check_share("attribute 187", FAILED(it->uncorrectable > 0), n, real->uncorrectable,
                real->tickets, 0.005);
    for (size_t i = 0; i < 3; i++) {
        const double level = 0.1 + 0.4 * (double)i, value = real->reallocated_deciles[i];
        const double slack = tolerance(level, reallocated, real->reallocated * real->tickets);
        const double below = FAILED(it->reallocated > 0 && it->reallocated < value) / reallocated;
        const double up_to = FAILED(it->reallocated > 0 && it->reallocated <= value) / reallocated;
        CHECK_THAT(below <= level + slack && up_to >= level - slack,
                   "attribute 5 of %.0f spans the quantiles %.3f to %.3f, not %.1f", value, below,
                   up_to, level);
    }
    check_share("below the median age", FAILED(it->hours < real->median_hours), n, 0.5,
                real->tickets, 0);
    check_share("under 90 days", FAILED(it->hours < 90 * 24), n, real->young, real->tickets, 5e-4);
}

static bool
has_company(const Survey *survey, const Digest *one, size_t place_drives)
{
    const Digest *other = one, *end = survey->failed + survey->n_failed;
    const size_t place = one->group / place_drives;
    while (other > survey->failed && other[-1].group / place_drives == place)
        other--;
    for (; other < end && other->group / place_drives == place; other++)
        if (other != one && other->day == one->day)
            return true;
    return false;
}

/* A shock takes about four drives, so there are that many times fewer independent samples. */
static void
check_bursts(const Survey *survey, const Published *real)
{
    const double n = (double)survey->n_failed / 4;
    check_share("same node", FAILED(has_company(survey, it, FL_SSD_NODE_DRIVES)) / 4, n,
                real->same_node, real->tickets / 4, 0);
    check_share("same rack", FAILED(has_company(survey, it, FL_SSD_RACK_DRIVES)) / 4, n,
                real->same_rack, real->tickets / 4, 0);
}

static double
age_auc(const Survey *survey)
{
    g_autofree double *ages = g_new(double, survey->n_healthy);
    for (size_t i = 0; i < survey->n_healthy; i++)
        ages[i] = survey->healthy[i].hours;
    gsl_sort(ages, 1, survey->n_healthy);
    double sum = 0; /* over every hundredth of the healthy drives */
    for (size_t i = 0; i < 100; i++)
        sum += FAILED(it->hours > ages[(2 * i + 1) * survey->n_healthy / 200]);
    return sum / 100 / (double)survey->n_failed;
}

static void
check_hardness(const Survey *survey)
{
    const double n_failed = (double)survey->n_failed, n_healthy = (double)survey->n_healthy;
    check_share("first rise in the last two records", FAILED(it->rose_late), FAILED(it->rose),
                216.0 / 265, 265, 0);
    check_share("healthy with errors", HEALTHY(!it->silent), n_healthy, 0.01, HUGE_VAL, 0.005);
    /* Studies of the real fleet reach 10 to 32%; the lower limit allows for sampling error. */
    const double recall = FAILED(it->flagged_a_day_ahead) / n_failed;
    CHECK_THAT(recall > 0.08 && recall < 0.32, "errors give a day's notice of %.3f", recall);

    CHECK_NEAR(age_auc(survey), 0.5, 0.04);
    CHECK_NEAR(HEALTHY(it->missed) / HEALTHY(it->rows - 2), 0.015, 0.001);
    CHECK_NEAR(FAILED(it->missed) / FAILED(it->rows - 2), 0.015, 0.001);
    /* A drive that joins is watched for half the time, which offsets its infancy. */
    CHECK_NEAR(FAILED(it->joined) / n_failed, HEALTHY(it->joined) / n_healthy, 0.02);
}

static void
check_preset(const Published *real)
{
    const Survey all = survey(real);
    check_table(&all, real);
    check_bursts(&all, real);
    check_hardness(&all);
}

TEST(ma2_matches_its_tickets)
{
    check_preset(&ma2);
}

TEST(mc1_matches_its_tickets)
{
    check_preset(&mc1);
}
