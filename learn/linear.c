/* Logistic regression and the linear support vector machine, by liblinear's primal solvers: the
 * dual ones draw on the process's rand(). */
#include <linear.h>

#include "core/random.h"
#include "learn/affine.h"
#include "learn/classic.h"
#include "learn/labels.h"
#include "learn/moments.h"
#include "learn/nn/kernels.h"
#include "learn/svr.h"

static const FlOption linear_options[] = {
    {"c", FL_OPTION_REAL, "1", "how much the loss counts against the size of the weights",
     .min = 1e-9, .max = 1e6},
    {0},
};

/* Of the gradient, relative to that at the start. */
static const double tolerance = 1e-3, regression_tolerance = 1e-5;

typedef struct {
    FlAffine affine;
    int solver;
    double c;
} Linear;

typedef struct feature_node Entry;

/* The standardised windows, as liblinear's sparse rows. The last input is a constant 1. */
typedef struct {
    Entry *entries;
    Entry **rows;
} Rows;

static void
say_nothing(G_GNUC_UNUSED const char *text)
{
}

static gpointer
silence_liblinear(G_GNUC_UNUSED gpointer data)
{
    set_print_string_function(say_nothing);
    return NULL;
}

static void *
create(int solver, const FlOptions *options, FlShape shape)
{
    static GOnce silenced = G_ONCE_INIT;
    g_once(&silenced, silence_liblinear, NULL);
    fl_blas_hold_to_one_thread();
    Linear *linear = g_new(Linear, 1);
    *linear = (Linear){fl_affine_make(fl_shape_inputs(shape), shape.outputs), solver,
                       fl_options_real(options, "c")};
    return linear;
}

static void *
create_logistic(const FlOptions *options, FlShape shape, GError **error)
{
    if (shape.regression) {
        fl_options_reject(options, NULL, error,
                          "logistic regression tells two classes apart and cannot estimate a "
                          "number; for a linear model, choose \"svm\"");
        return NULL;
    }
    return create(L2R_LR, options, shape);
}

static void *
create_svm(const FlOptions *options, FlShape shape, G_GNUC_UNUSED GError **error)
{
    return create(shape.regression ? L2R_L2LOSS_SVR : L2R_L2LOSS_SVC, options, shape);
}

static void
destroy(void *model)
{
    fl_affine_clear(model);
    g_free(model);
}

static Rows
standardise(const FlWindows *windows, const float *means, const double *scales)
{
    const size_t n_inputs = fl_shape_inputs(windows->shape);
    const Rows rows = {g_new(Entry, (n_inputs + 2) * windows->count),
                       g_new0(Entry *, windows->count)};
    Entry *entry = rows.entries;
    for (size_t row = 0; row < windows->count; row++) {
        rows.rows[row] = entry;
        for (size_t i = 0; i < n_inputs; i++) {
            const double value = fl_deviation(windows->items[row].inputs[i], means[i]) * scales[i];
            if (value != 0)
                *entry++ = (Entry){(int)i + 1, value};
        }
        *entry++ = (Entry){(int)n_inputs + 1, 1};
        *entry++ = (Entry){-1, 0};
    }
    return rows;
}

/* liblinear cannot weigh single rows, so each is repeated as often as its weight says, rounded up
 * or down at random. A class of equal weights has each row once. */
static void
repeat_by_weight(const Rows *rows, const FlLabels *labels, bool regression, FlRandom *random,
                 GPtrArray *repeated, GArray *targets)
{
    for (size_t i = 0; i < labels->count; i++) {
        const double sign = labels->targets[i] > 0 ? 1 : -1;
        const double target = regression ? fl_labels_standard(labels, i) : sign;
        size_t copies = (size_t)((double)labels->weights[i] + fl_random_uniform(random));
        for (; copies > 0; copies--) {
            g_ptr_array_add(repeated, rows->rows[i]);
            g_array_append_val(targets, target);
        }
    }
}

static void
fit_output(Linear *linear, size_t output, const Rows *rows, const FlLabels *labels,
           const double *scales, FlRandom *random)
{
    FlAffine *affine = &linear->affine;
    const double shift = linear->solver == L2R_LR ? labels->shift : 0;
    const bool regression = linear->solver == L2R_L2LOSS_SVR;
    if (!regression && (labels->n_positives == 0 || labels->n_positives == labels->count)) {
        affine->biases[output] = (float)(log(labels->mean / (1 - labels->mean)) + shift);
        return;
    }
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(double));
    repeat_by_weight(rows, labels, regression, random, repeated, targets);
    const struct problem problem = {(int)targets->len, (int)affine->n_inputs + 1,
                                    (double *)(void *)targets->data, (Entry **)repeated->pdata, -1};
    const struct parameter parameter = {linear->solver,
                                        regression ? regression_tolerance : tolerance, linear->c,
                                        .p = FL_SVR_MARGIN};
    struct model *solution = train(&problem, &parameter);
    const double spread = regression ? labels->spread : 1;
    /* With the labels -1 and 1, liblinear's weights always speak for 1. */
    for (size_t i = 0; i < affine->n_inputs; i++)
        affine->weights[output * affine->n_inputs + i] =
            (float)(solution->w[i] * scales[i] * spread);
    affine->biases[output] =
        (float)(solution->w[affine->n_inputs] * spread + (regression ? labels->mean : shift));
    free_and_destroy_model(&solution);
}

static gboolean
fit(void *model, const FlWindows *windows, uint64_t seed, G_GNUC_UNUSED GError **error)
{
    Linear *linear = model;
    FlAffine *affine = &linear->affine;
    FlWindows flat = *windows;
    flat.shape = (FlShape){1, affine->n_inputs, affine->n_outputs, windows->shape.regression};
    g_free(affine->means);
    affine->means = fl_moments_means(&flat);
    g_autofree double *scales = fl_moments_scales(&flat, affine->means);
    const Rows rows = standardise(&flat, affine->means, scales);
    FlRandom random = {seed};
    for (size_t output = 0; output < affine->n_outputs; output++) {
        g_auto(FlLabels) labels = fl_labels_of(&flat, output);
        fit_output(linear, output, &rows, &labels, scales, &random);
    }
    g_free(rows.entries);
    g_free(rows.rows);
    return TRUE;
}

static void
score(const void *model, const float *inputs, size_t stride, size_t count, float *scores)
{
    fl_affine_apply(model, inputs, stride, count, scores);
}

#define LINEAR_ENTRIES                                                                             \
    .destroy = destroy, .fit = fit, .predict = score, .save = fl_affine_save,                      \
    .load = fl_affine_load, .cost = fl_affine_cost

const FlLearnerType fl_logistic_learner = {
    .module = {"logistic", "logistic regression on standardised inputs", linear_options},
    .create = create_logistic,
    LINEAR_ENTRIES,
};

const FlLearnerType fl_svm_learner = {
    .module = {"svm", "a linear support vector machine on standardised inputs", linear_options},
    .create = create_svm,
    LINEAR_ENTRIES,
};
