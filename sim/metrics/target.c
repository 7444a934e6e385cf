#include "sim/metrics/target.h"

#include <math.h>

#include "core/date.h"
#include "core/error.h"
#include "core/number.h"
#include "sim/metrics/samples.h"

/* Sizes rounded to three digits can come to this for a host that is just full. */
#define MOST_PERCENT 101.0
/* Readings may be this much further apart than the period, as a loop that sleeps makes them. */
#define SPACING_SLACK 1.05

enum {
    MOST_ROWS_PER_READING = 100,
    FREE_ROWS = 10000,
    MOST_LISTED_BYTES = 2000,
};

typedef struct {
    FlMetricsLog *log;
    const char *id;
    FlHostLog *host;
    FlTime period;
    FlRole role;     /* of `part` */
    GArray *part;    /* the readings that give the target */
    GArray *total;   /* in the same unit; empty if `capacity` stands for it */
    double capacity; /* NaN if it is read */
    const char *name;
} Recipe;

static const FlTrack *
first_track(const FlHostLog *host, FlRole role)
{
    for (GTreeNode *node = g_tree_node_first(host->tracks); node; node = g_tree_node_next(node)) {
        const FlTrack *track = g_tree_node_value(node);
        if (track->role == role && track->samples->len > 0)
            return track;
    }
    return NULL;
}

/* What `total` says if it is a size such as "16 GiB"; else NaN. */
static double
given_capacity(const FlOptions *options)
{
    g_autofree char *text = g_strdup(fl_options_text(options, "total"));
    const double unit = text ? fl_number_cut_unit(text) : 0;
    double number = 0;
    return text && fl_number_parse_short(text, &number) && number > 0 ? number * MAX(unit, 1)
                                                                      : (double)NAN;
}

static FlRole
choose_role(const FlHostLog *host, bool has_total)
{
    if (host->is_export && first_track(host, FL_ROLE_PERCENT))
        return FL_ROLE_PERCENT;
    FlRole role = has_total ? FL_ROLE_AVAILABLE : FL_ROLE_PERCENT;
    while (role < FL_ROLE_NONE && !first_track(host, role))
        role++;
    return role;
}

static void
explain_lack(const Recipe *recipe, GError **lack)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(recipe->host->tracks); node;
         node = g_tree_node_next(node)) {
        const FlTrack *track = g_tree_node_value(node);
        if (names->len > MOST_LISTED_BYTES) {
            g_string_append(names, ", ...");
            break;
        }
        g_string_append_printf(names, "%s%s%s", names->len ? ", " : "", track->name,
                               track->samples->len ? "" : " (empty)");
    }
    const bool lacks_total = choose_role(recipe->host, true) != FL_ROLE_NONE;
    const char *given = lacks_total ? fl_options_text(recipe->log->options, "total") : NULL;
    for (FlRole role = FL_ROLE_AVAILABLE; !lacks_total && !given && role < FL_ROLE_NONE; role++)
        given = fl_options_text(recipe->log->options, fl_role_keys[role]);
    g_autofree char *what = given ? g_strdup_printf("\"%s\"", given)
                                  : g_strdup(lacks_total ? "of total memory" : "of memory use");
    fl_fail(lack, FL_ERROR_INPUT, "host %s: there is no column %s among %s; %s", recipe->id, what,
            names->len ? names->str : "its numbers",
            lacks_total ? "add the file that holds it, or set `total` to its name or to a size "
                          "such as \"16 GiB\""
                        : "set `total` and `used` or `available`, or `percent`, or `fraction`");
}

/* The readings of every track in `role`, as files may spell its name differently. A track whose
 * name has no unit is taken to be in `usual_unit`. */
static GArray *
gather(const FlHostLog *host, FlRole role, double usual_unit)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(FlSample));
    for (GTreeNode *node = g_tree_node_first(host->tracks); node; node = g_tree_node_next(node)) {
        const FlTrack *track = g_tree_node_value(node);
        if (track->role != role)
            continue;
        const double unit = fl_metric_unit(track->name);
        for (size_t i = 0; i < track->samples->len; i++) {
            FlSample sample = g_array_index(track->samples, FlSample, i);
            sample.value *= unit > 0 ? unit : usual_unit;
            g_array_append_val(all, sample);
        }
    }
    fl_samples_sort(all);
    return all;
}

/* NaN if the readings are impossible. */
static double
to_percent(FlRole role, double part, double total)
{
    const double share = role == FL_ROLE_PERCENT ? part : 100 * (part / total);
    if (!(share >= 0 && share <= MOST_PERCENT))
        return NAN;
    return role == FL_ROLE_AVAILABLE ? 100 - MIN(share, 100) : MIN(share, 100);
}

/* Moves `next` on to the first sample that is not before `time`, and returns it if it is at it. */
static const FlSample *
find_time(const GArray *samples, size_t *next, FlTime time)
{
    for (; *next < samples->len; ++*next) {
        const FlSample *sample = &g_array_index(samples, FlSample, *next);
        if (sample->time >= time)
            return sample->time == time ? sample : NULL;
    }
    return NULL;
}

/* Voids a bad reading before it spoils a mean: one that is impossible, or taken at no capacity. */
static void
void_bad_readings(const Recipe *recipe)
{
    size_t *counts = recipe->log->counts;
    const GArray *totals = recipe->total;
    size_t next = 0;
    for (size_t i = 0; i < recipe->part->len; i++) {
        FlSample *part = &g_array_index(recipe->part, FlSample, i);
        const FlSample *same = find_time(totals, &next, part->time);
        const double total = same ? same->value : recipe->capacity;
        next += same != NULL;
        const bool is_impossible =
            isnan(total) ? part->value < 0
                         : total > 0 && isnan(to_percent(recipe->role, part->value, total));
        counts[FL_HOSTS_IMPOSSIBLE] += is_impossible;
        if (is_impossible || total <= 0)
            part->value = NAN;
    }
    for (size_t i = 0; i < totals->len; i++) {
        FlSample *total = &g_array_index(totals, FlSample, i);
        counts[FL_HOSTS_NO_CAPACITY] += total->value <= 0;
        if (total->value <= 0)
            total->value = NAN;
    }
}

/* A track is also a channel, where the readings that the target did without have no place. */
static gboolean
clean_track(G_GNUC_UNUSED void *key, void *value, void *data)
{
    const FlTrack *track = value;
    const GArray *part = ((const Recipe *)data)->part;
    fl_samples_sort(track->samples);
    size_t next = 0;
    for (size_t i = 0; track->role != FL_ROLE_NONE && i < track->samples->len; i++) {
        FlSample *sample = &g_array_index(track->samples, FlSample, i);
        const FlSample *same = find_time(part, &next, sample->time);
        if ((same && isnan(same->value)) || sample->value < 0 ||
            (sample->value == 0 && track->role == FL_ROLE_TOTAL))
            sample->value = NAN;
    }
    fl_samples_merge_repeats(track->samples);
    return FALSE;
}

static bool
fits(FlTime spacing, FlTime period)
{
    return (double)spacing <= SPACING_SLACK * (double)period;
}

static gboolean
check_spacing(const Recipe *recipe, const GArray *samples, GError **error)
{
    const FlTime spacing = fl_samples_spacing(samples);
    if (fits(spacing, recipe->period))
        return TRUE;
    const FlTime minutes = (spacing + 30) / 60;
    const bool in_minutes = spacing >= 120;
    return fl_fail(error, FL_ERROR_INPUT,
                   "host %s: its readings are further apart than the period of %" G_GINT64_FORMAT
                   " s; set `period` to \"%" G_GINT64_FORMAT
                   "%s\" or more, also to train a model that is to score them",
                   recipe->id, recipe->period, in_minutes ? minutes : spacing,
                   in_minutes ? "min" : "s");
}

/* A column that only its name calls a percentage may hold fractions. */
static bool
may_be_fraction(const Recipe *recipe)
{
    if (recipe->role != FL_ROLE_PERCENT || recipe->host->is_export ||
        fl_options_count(recipe->log->options, "percent"))
        return false;
    for (size_t i = 0; i < recipe->part->len; i++)
        if (g_array_index(recipe->part, FlSample, i).value > 1)
            return false;
    return true;
}

static gboolean
clean(const Recipe *recipe, GError **error)
{
    if (may_be_fraction(recipe))
        return fl_fail(error, FL_ERROR_INPUT,
                       "host %s: %s is never above 1; give its name as `fraction`, or as `percent` "
                       "if it is one",
                       recipe->id, recipe->name);
    void_bad_readings(recipe);
    fl_samples_merge_repeats(recipe->total);
    const FlRepeats repeats = fl_samples_merge_repeats(recipe->part);
    if (repeats.n_clashes > 1 && repeats.n_clashes > recipe->part->len / 2)
        return fl_fail(error, FL_ERROR_INPUT,
                       "host %s: several files or series give different values of %s for the same "
                       "times; if they are "
                       "different hosts, set `host` to the column or label that tells them apart, "
                       "or give each a folder of its own; else keep one",
                       recipe->id, recipe->name);
    recipe->log->counts[FL_HOSTS_REPEATED_TIME] += repeats.n_merged;
    recipe->log->counts[FL_HOSTS_WILD_DATE] += fl_samples_drop_strays(recipe->part);
    return check_spacing(recipe, recipe->part, error) &&
           check_spacing(recipe, recipe->total, error);
}

static gboolean
make_grid(const Recipe *recipe, FlSeries *grid, GError **error)
{
    const GArray *part = recipe->part;
    const FlTime first = fl_period_end(g_array_index(part, FlSample, 0).time, recipe->period);
    const FlTime last =
        fl_period_end(g_array_index(part, FlSample, part->len - 1).time, recipe->period);
    *grid = (FlSeries){first, recipe->period, (size_t)((last - first) / recipe->period) + 1};
    if (grid->n_rows <= FREE_ROWS + (size_t)MOST_ROWS_PER_READING * part->len)
        return TRUE;
    char from[FL_DATE_SIZE], to[FL_DATE_SIZE];
    fl_date_format(first / FL_SECONDS_PER_DAY, from);
    fl_date_format(last / FL_SECONDS_PER_DAY, to);
    return fl_fail(error, FL_ERROR_INPUT,
                   "host %s: %u readings are spread from %s to %s; remove those with a wrong date",
                   recipe->id, part->len, from, to);
}

static GArray *
join(const Recipe *recipe, const FlSeries *grid)
{
    g_autofree double *parts = g_new(double, grid->n_rows);
    g_autofree double *totals = g_new(double, grid->n_rows);
    fl_samples_bin(recipe->part, grid, parts, 1);
    fl_samples_bin(recipe->total, grid, totals, 1);
    GArray *target = g_array_new(FALSE, FALSE, sizeof(FlSample));
    for (size_t row = 0; row < grid->n_rows; row++) {
        const double total = isnan(recipe->capacity) ? totals[row] : recipe->capacity;
        const FlSample sample = {fl_series_time(grid, row),
                                 to_percent(recipe->role, parts[row], total)};
        if (!isnan(sample.value))
            g_array_append_val(target, sample);
        else if (!isnan(parts[row]))
            recipe->log->counts[isnan(total) ? FL_HOSTS_UNMATCHED : FL_HOSTS_IMPOSSIBLE]++;
    }
    return target;
}

static FlTime
role_spacing(const FlHostLog *host, FlRole role)
{
    g_autoptr(GArray) samples = gather(host, role, 1);
    fl_samples_merge_repeats(samples);
    return fl_samples_spacing(samples);
}

FlTime
fl_host_usual_period(const FlMetricsLog *log, const FlHostLog *host)
{
    /* Each divides an hour, so that the usual horizons are whole numbers of rows. */
    static const FlTime periods[] = {FL_USUAL_PERIOD_SECONDS, 900, 1200, 1800, 3600};
    const FlRole role =
        choose_role(host, first_track(host, FL_ROLE_TOTAL) || !isnan(given_capacity(log->options)));
    const FlTime of_part = role == FL_ROLE_NONE ? 0 : role_spacing(host, role);
    const FlTime of_total = role < FL_ROLE_PERCENT ? role_spacing(host, FL_ROLE_TOTAL) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++)
        if (fits(MAX(of_part, of_total), periods[i]))
            return periods[i];
    return FL_USUAL_PERIOD_SECONDS;
}

GArray *
fl_host_target(FlMetricsLog *log, const char *id, FlTime period, GError **lack, GError **error)
{
    FlHostLog *host = g_tree_lookup(log->hosts, id);
    const FlTrack *total_track = first_track(host, FL_ROLE_TOTAL);
    Recipe recipe = {log, id, host, period,
                     .capacity = total_track ? (double)NAN : given_capacity(log->options)};
    recipe.role = choose_role(host, total_track || !isnan(recipe.capacity));
    if (recipe.role == FL_ROLE_NONE) {
        explain_lack(&recipe, lack);
        return g_array_new(FALSE, FALSE, sizeof(FlSample));
    }
    recipe.name = first_track(host, recipe.role)->name;
    const bool is_share = recipe.role >= FL_ROLE_PERCENT;
    if (is_share)
        recipe.capacity = 1;
    const double part_unit = fl_metric_unit(recipe.name);
    const double total_unit = total_track && !is_share ? fl_metric_unit(total_track->name) : 0;
    g_autoptr(GArray) part = recipe.part = gather(host, recipe.role, MAX(total_unit, 1));
    g_autoptr(GArray) total = recipe.total = is_share
                                                 ? g_array_new(FALSE, FALSE, sizeof(FlSample))
                                                 : gather(host, FL_ROLE_TOTAL, MAX(part_unit, 1));
    FlSeries grid;
    if (!clean(&recipe, error) || !make_grid(&recipe, &grid, error))
        return NULL;
    g_tree_foreach(host->tracks, clean_track, &recipe);
    GArray *target = join(&recipe, &grid);
    if (target->len == 0)
        fl_fail(lack, FL_ERROR_INPUT, "host %s: no reading of %s is usable: %s", id, recipe.name,
                is_share ? "a `percent` lies between 0 and 100, and a `fraction` between 0 and 1"
                         : "the total is zero, smaller, or from other times; check the columns and "
                           "their units");
    return target;
}
