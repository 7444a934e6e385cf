/* The drives world. A group is one real drive with one episode. */
#include "sim/recorded/world.h"

#include <math.h>
#include <string.h>

#include "core/random.h"
#include "core/smart.h"
#include "sim/recorded/archive.h"

enum {
    MOST_STRATA = 20,
};

static const FlOption world_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = fl_archive_options},
    {"healthy_weight", FL_OPTION_REAL, "1",
     "the drives that each healthy one stands for, if those were sampled", .min = 1, .max = 1e6},
    {0},
};

typedef struct {
    FlArchive *archive;
    double healthy_weight;
    FlGroup *groups;
    const char *cells[MOST_STRATA][2];
    const char *const *strata[MOST_STRATA];
    char *notes[2];
    FlWorldLayout layout;
} World;

typedef struct {
    const char *name;
    size_t n_drives;
} Model;

static int
compare_names(const void *a, const void *b)
{
    return strcmp(((const Model *)a)->name, ((const Model *)b)->name);
}

static int
compare_commonness(const void *a, const void *b)
{
    const size_t first = ((const Model *)a)->n_drives;
    const size_t second = ((const Model *)b)->n_drives;
    return first == second ? compare_names(a, b) : first > second ? -1 : 1;
}

/* Model, the commonest first. */
static GArray *
count_models(const FlArchive *archive)
{
    GArray *models = g_array_new(FALSE, FALSE, sizeof(Model));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < fl_archive_count(archive); i++) {
        const Model model = {fl_archive_drive(archive, i)->model, 0};
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, model.name));
        if (!place) {
            place = g_array_append_val(models, model)->len;
            g_hash_table_insert(places, g_strdup(model.name), GSIZE_TO_POINTER(place));
        }
        g_array_index(models, Model, place - 1).n_drives++;
    }
    g_array_sort(models, compare_commonness);
    return models;
}

static void
make_groups(World *world)
{
    g_autoptr(GArray) models = count_models(world->archive);
    Model *named = &g_array_index(models, Model, 0);
    const size_t n_named = models->len > MOST_STRATA ? MOST_STRATA - 1 : models->len;
    qsort(named, n_named, sizeof *named, compare_names);
    world->layout.n_strata = MIN(models->len, MOST_STRATA);
    for (size_t i = 0; i < world->layout.n_strata; i++) {
        const char *name = i < n_named ? named[i].name : "other";
        world->cells[i][0] = *name ? name : "unknown";
        world->strata[i] = world->cells[i];
    }
    world->layout.groups = world->groups = g_new(FlGroup, world->layout.n_groups);
    for (size_t i = 0; i < world->layout.n_groups; i++) {
        const FlArchivedDrive *drive = fl_archive_drive(world->archive, i);
        const Model *model =
            bsearch(&(Model){drive->model, 0}, named, n_named, sizeof *named, compare_names);
        world->groups[i] = (FlGroup){FL_SPLIT_ANY, model ? (size_t)(model - named) : n_named,
                                     fl_seed_derive(0, drive->id, 0)};
    }
}

static void
survey(const FlArchive *archive, FlWorldLayout *layout)
{
    layout->span = (FlStretch){INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < layout->n_groups; i++) {
        const FlArchivedDrive *drive = fl_archive_drive(archive, i);
        layout->span.after = MIN(layout->span.after, drive->first_day - 1);
        layout->span.until = MAX(layout->span.until, drive->last_day);
        layout->has_faults |= drive->failed;
    }
}

/* NULL if there was nothing to clean. */
static char *
describe_cleaning(const GArray *cleaning)
{
    if (!cleaning->len)
        return NULL;
    const FlCleaningCount *most = &g_array_index(cleaning, FlCleaningCount, 0);
    for (size_t i = 1; i < cleaning->len; i++) {
        const FlCleaningCount *line = &g_array_index(cleaning, FlCleaningCount, i);
        most = line->count > most->count ? line : most;
    }
    if (cleaning->len == 1)
        return g_strdup_printf("Cleaning: %zu %s. See `faultlab inspect`.", most->count,
                               most->what);
    return g_strdup_printf("Cleaning: %zu %s. `faultlab inspect` lists all %u kinds of change.",
                           most->count, most->what, cleaning->len);
}

static void *
create(const FlOptions *options, const FlWorldContext *context, GError **error)
{
    static const char *const stratum_columns[] = {"model", NULL};
    FlArchive *archive = fl_archive_read(options, context->runner, error);
    if (!archive)
        return NULL;
    World *world = g_new0(World, 1);
    world->archive = archive;
    world->healthy_weight = fl_options_real(options, "healthy_weight");
    world->notes[0] = describe_cleaning(fl_archive_cleaning(archive));
    world->layout = (FlWorldLayout){
        .schema = fl_archive_schema(archive),
        .n_groups = fl_archive_count(archive),
        .more_faults = "add data with more failures to world.files, or tickets as world.labels",
        .has_dates = true,
        .healthy_weight = world->healthy_weight > 1 ? world->healthy_weight : 0,
        .inputs = fl_archive_files(archive),
        .notes = (const char *const *)world->notes,
        .history_rows = SIZE_MAX,
        .stratum_columns = stratum_columns,
        .strata = world->strata,
        .more_healthy_data = "add more drives or days to world.files"};
    survey(archive, &world->layout);
    make_groups(world);
    return world;
}

static void
destroy(void *state)
{
    World *world = state;
    fl_archive_free(world->archive);
    g_free(world->groups);
    g_free(world->notes[0]);
    g_free(world);
}

static const FlWorldLayout *
layout(const void *world)
{
    return &((const World *)world)->layout;
}

/* The sum of the last known counts of errors; NaN if the drive reports none of them. */
static double
last_errors(const FlArchive *archive, const FlSeries *series)
{
    double sum = (double)NAN;
    for (size_t channel = 0; channel < series->n_channels; channel++) {
        if (!fl_smart_counts_errors(fl_raw_attribute(fl_archive_key(archive, channel))))
            continue;
        double last = (double)NAN;
        for (size_t row = series->n_rows; row-- > 0 && isnan(last);)
            last = fl_series_row(series, row)[channel];
        if (!isnan(last))
            sum = isnan(sum) ? last : sum + last;
    }
    return sum;
}

static gboolean
generate(const void *state, size_t group, const FlWorldSink *sink, GError **error)
{
    const World *world = state;
    const FlArchivedDrive *drive = fl_archive_drive(world->archive, group);
    const bool gives_episode = sink->episode && !(sink->healthy_only && drive->failed);
    g_autofree double *values = gives_episode || (sink->statistics && drive->failed)
                                    ? fl_archive_expand(world->archive, group)
                                    : NULL;
    const FlSeries series = {.start = drive->first_day,
                             .period = 1,
                             .n_rows = (size_t)(drive->last_day - drive->first_day + 1),
                             .n_channels = world->layout.schema->n_channels,
                             .values = values};
    if (sink->statistics)
        fl_smart_add_statistics(sink->statistics, drive->failed, (double)series.n_rows,
                                drive->failed ? 1 : world->healthy_weight,
                                drive->failed ? last_errors(world->archive, &series) : (double)NAN);
    if (!gives_episode)
        return TRUE;

    const FlTicket ticket = {.time = drive->last_day};
    const FlTruth truth = {.onset = FL_NO_ONSET, .mode = "failure", .exercised = true};
    const FlEpisode episode = {.id = drive->id,
                               .example = {.series = series,
                                           .n_tickets = drive->failed,
                                           .tickets = drive->failed ? &ticket : NULL,
                                           .censored = drive->censored},
                               .truths = drive->failed ? &truth : NULL};
    return sink->episode(sink->listener, &episode, error);
}

const FlWorldType fl_drives_world = {
    .module = {"drives", "real drives, from files of SMART data", world_options},
    .task = FL_TASK_PREDICT,
    .default_detectors = fl_smart_default_detectors,
    .baselines = fl_smart_baselines,
    .create = create,
    .destroy = destroy,
    .layout = layout,
    .generate = generate,
};
