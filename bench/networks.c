/* Times the network that its argument names on random windows, through the interfaces that a study
 * uses, and prints windows per CPU second. bench/networks.py runs it. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/random.h"
#include "detectors/chain.h"
#include "detectors/stages/gruae.h"
#include "detectors/stages/stages.h"
#include "learn/nn/classifier.h"

enum {
    DAYS = 365,
    N_ATTRIBUTES = 40,
    REPEATS = 3,
};

typedef struct {
    const char *name;
    const FlLearnerType *learner; /* NULL to time the auto-encoder alone */
    const char *settings;
    FlShape shape; /* of a training window */
    bool encoded;  /* whether the stages of gal come first */
    size_t n_windows;
    size_t passes; /* how many times a window counts */
} Case;

static const Case cases[] = {
    {"mlp",
     &fl_mlp_learner,
     "hidden = 19; holdout = 0; epochs = 20;",
     {1, 80, 20},
     false,
     32768,
     20},
    {"gruae", NULL, "", {3, N_ATTRIBUTES, 1}, true, 131072, 2},
    {"lstm", &fl_lstm_learner, "holdout = 0; epochs = 6;", {3, 10, 1}, false, 4096, 6},
    {"gal", &fl_lstm_learner, "holdout = 0; epochs = 6;", {5, N_ATTRIBUTES, 1}, true, 4096, 1},
};

typedef struct {
    double train, score;
} Rates;

static double
cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static FlSchema *
make_schema(size_t n_channels)
{
    FlSchema *schema = fl_schema_new("days", 1, 1, 1, 1);
    for (size_t i = 0; i < n_channels; i++) {
        g_autofree char *name = g_strdup_printf("channel_%zu", i);
        fl_schema_add_channel(schema, name, name, FL_NO_SITE);
    }
    return schema;
}

/* One block, to be freed through `items`. */
static FlWindows
make_windows(FlShape shape, size_t count, FlRandom *random)
{
    const size_t n_inputs = fl_shape_inputs(shape);
    FlWindow *items = g_malloc_n(count, sizeof *items + (n_inputs + shape.outputs) * sizeof(float));
    float *values = (float *)(items + count);
    for (size_t i = 0; i < count; i++) {
        items[i] = (FlWindow){values, values + n_inputs, 1, 0};
        for (size_t input = 0; input < n_inputs; input++)
            *values++ = (float)fl_random_uniform(random);
        for (size_t output = 0; output < shape.outputs; output++)
            *values++ = (float)fl_random_below(random, 2);
    }
    return (FlWindows){shape, count, 1, items, NULL};
}

/* Scores a drive's year at a time, with the chain or else with the encoder. */
static double
scoring_rate(FlShape shape, const FlChain *chain, const void *encoder, FlRandom *random)
{
    const size_t n_values = (DAYS + shape.steps - 1) * shape.features;
    g_autofree double *rows = g_new(double, n_values);
    g_autofree double *codes = g_new(double, n_values);
    g_auto(FlWorkspace) workspace = {0};
    for (size_t i = 0; i < n_values; i++)
        rows[i] = fl_random_uniform(random);
    const double start = cpu_seconds();
    size_t n_rows = 0;
    for (; cpu_seconds() - start < 0.1; n_rows += 10 * DAYS) {
        for (int drive = 0; drive < 10; drive++) {
            if (chain)
                fl_chain_score(chain, rows, DAYS, &workspace);
            else
                fl_gruae_stage.apply(encoder, rows, DAYS, codes);
        }
    }
    return (double)n_rows / (cpu_seconds() - start);
}

/* The rates mean nothing if `error` is set. */
static Rates
measure(const Case *timed, GError **error)
{
    FlRandom random = {1};
    g_autoptr(FlSchema) schema = make_schema(timed->shape.features);
    g_autoptr(FlSchema) coded = fl_schema_new_like(schema);
    g_autoptr(FlOptions) defaults = fl_options_parse(fl_gruae_options, "", NULL);
    g_autoptr(FlOptions) options = NULL;
    g_autoptr(FlChain) chain = NULL;
    g_autofree void *encoder = NULL;
    if (timed->learner) {
        options = fl_options_parse(timed->learner->module.options, timed->settings, NULL);
        const FlStageChoice stages[] = {
            {&fl_log_stage, defaults}, {&fl_minmax_stage, defaults}, {&fl_gruae_stage, defaults}};
        const FlRecipe recipe = {timed->encoded ? G_N_ELEMENTS(stages) : 0, stages, timed->learner,
                                 options};
        chain = fl_chain_new(&recipe, schema, timed->encoded ? 3 : timed->shape.steps,
                             timed->shape.outputs, NULL);
    } else {
        encoder = fl_gruae_stage.create(defaults, schema, coded, NULL);
    }
    FlWindows windows = make_windows(timed->shape, timed->n_windows, &random);
    const double start = cpu_seconds();
    if (chain)
        fl_chain_fit(chain, &windows, 1, error);
    else
        fl_gruae_stage.fit(encoder, &windows, 1, error);
    const double train = (double)(timed->n_windows * timed->passes) / (cpu_seconds() - start);
    g_free(windows.items);
    return (Rates){train, scoring_rate(timed->shape, chain, encoder, &random)};
}

static int
report(const Case *timed)
{
    Rates best = {0, 0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        g_autoptr(GError) error = NULL;
        const Rates rates = measure(timed, &error);
        if (error) {
            fprintf(stderr, "%s\n", error->message);
            return 1;
        }
        best = (Rates){MAX(best.train, rates.train), MAX(best.score, rates.score)};
    }
    printf("train %.0f\nscore %.0f\n", best.train, best.score);
    return 0;
}

int
main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(cases); i++) {
        if (strcmp(argv[1], cases[i].name) == 0)
            return report(&cases[i]);
    }
    fputs("usage: networks mlp|gruae|lstm|gal\n", stderr);
    return 2;
}
