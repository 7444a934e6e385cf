/* Scores by chance: the floor that every other detector must beat. */
#include "core/random.h"
#include "detectors/registry.h"

typedef struct {
    uint64_t seed;
    size_t n_sites;
} Chance;

static void *
create(G_GNUC_UNUSED const FlOptions *options, const FlSchema *schema, uint64_t seed,
       G_GNUC_UNUSED GError **error)
{
    Chance *chance = g_new(Chance, 1);
    *chance = (Chance){seed, schema->n_sites};
    return chance;
}

static void *
open_stream(const void *model, uint64_t key)
{
    FlRandom *random = g_new(FlRandom, 1);
    random->state = fl_seed_derive(((const Chance *)model)->seed, "scores", key);
    return random;
}

static void
score_row(const void *model, void *stream, G_GNUC_UNUSED const double *row, double *scores)
{
    const size_t n_sites = ((const Chance *)model)->n_sites;
    for (size_t site = 0; site < n_sites; site++)
        scores[site] = fl_random_uniform(stream);
}

static FlCost
cost(G_GNUC_UNUSED const void *model)
{
    return (FlCost){0};
}

const FlDetectorType fl_random_detector = {
    .module = {"random", "an independent random score for each row and site", NULL},
    .abi = FL_DETECTOR_ABI,
    .create = create,
    .destroy = g_free,
    .open_stream = open_stream,
    .close_stream = g_free,
    .score_row = score_row,
    .cost = cost,
};
