/* Minimises |w|^2 / 2 + c * sum(max(|x.w - y| - margin, 0)^2), as liblinear does. Its conjugate
 * gradients crawl on features that nearly repeat each other, so this takes exact Newton steps, each
 * round from the weights of the round before. */
#include "learn/svr.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

#include "learn/labels.h"
#include "learn/moments.h"
#include "learn/nn/kernels.h"

enum {
    MOST_ROWS = 20000,
    MOST_STEPS = 50,
    MOST_HALVINGS = 30,
};

/* A step that promises less than this share of the objective ends the search. */
static const double tolerance = 1e-12;

/* Column 0 is a constant 1, and the features that are left follow it. */
typedef struct {
    size_t n_rows, width;
    double c;
    double *rows, *outside; /* n_rows by width; the second for those outside the margin */
    double *targets, *errors, *changes;
    double *weights, *gradient, *step, *hessian;
} Problem;

static void
problem_clear(Problem *problem)
{
    double *arrays[] = {problem->rows,     problem->outside, problem->targets,
                        problem->errors,   problem->changes, problem->weights,
                        problem->gradient, problem->step,    problem->hessian};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Problem, problem_clear)

static void
standardise(Problem *problem, const FlWindows *windows)
{
    g_autofree float *means = fl_moments_means(windows);
    g_autofree double *scales = fl_moments_scales(windows, means);
    g_auto(FlLabels) labels = fl_labels_of(windows, 0);
    double *value = problem->rows;
    for (size_t row = 0; row < windows->count; row++) {
        problem->targets[row] = fl_labels_standard(&labels, row);
        *value++ = 1;
        for (size_t i = 0; i < windows->shape.features; i++)
            *value++ = fl_deviation(windows->items[row].inputs[i], means[i]) * scales[i];
    }
}

/* Of too many windows it takes an evenly spread choice. */
static Problem
problem_make(const FlWindows *windows, double c)
{
    const FlShape shape = windows->shape;
    const size_t n_rows = MIN(windows->count, MOST_ROWS);
    const size_t width = shape.features + 1;
    g_autofree FlWindow *items = g_new(FlWindow, n_rows);
    for (size_t row = 0; row < n_rows; row++) {
        const FlWindow *window = &windows->items[row * windows->count / n_rows];
        const float *highest = window->targets;
        for (size_t output = 1; output < shape.outputs; output++)
            highest = window->targets[output] > *highest ? &window->targets[output] : highest;
        items[row] = (FlWindow){window->inputs + (shape.steps - 1) * shape.features, highest, 1};
    }
    Problem problem = {.n_rows = n_rows,
                       .width = width,
                       .c = c,
                       .rows = g_new(double, (n_rows * width)),
                       .outside = g_new(double, (n_rows * width)),
                       .targets = g_new(double, n_rows),
                       .errors = g_new(double, n_rows),
                       .changes = g_new(double, n_rows),
                       .weights = g_new0(double, width),
                       .gradient = g_new(double, width),
                       .step = g_new(double, width),
                       .hessian = g_new(double, (width * width))};
    standardise(&problem, &(FlWindows){{1, shape.features, 1, true}, n_rows, .items = items});
    return problem;
}

static double
beyond_margin(double error)
{
    return error - CLAMP(error, -FL_SVR_MARGIN, FL_SVR_MARGIN);
}

static void
multiply(const Problem *problem, const double *weights, double *products)
{
    cblas_dgemv(CblasRowMajor, CblasNoTrans, (int)problem->n_rows, (int)problem->width, 1,
                problem->rows, (int)problem->width, weights, 1, 0, products, 1);
}

/* Sets the gradient and the lower half of the Hessian. */
static void
differentiate(Problem *problem)
{
    const size_t width = problem->width;
    multiply(problem, problem->weights, problem->errors);
    memcpy(problem->gradient, problem->weights, width * sizeof(double));
    size_t n_outside = 0;
    for (size_t row = 0; row < problem->n_rows; row++) {
        const double excess = beyond_margin(problem->errors[row] -= problem->targets[row]);
        if (excess == 0)
            continue;
        double *copy = problem->outside + n_outside++ * width;
#pragma omp simd
        for (size_t i = 0; i < width; i++) {
            copy[i] = problem->rows[row * width + i];
            problem->gradient[i] += 2 * problem->c * excess * copy[i];
        }
    }
    for (size_t i = 0; i < width * width; i++)
        problem->hessian[i] = i % (width + 1) == 0;
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, (int)width, (int)n_outside, 2 * problem->c,
                problem->outside, (int)width, 1, problem->hessian, (int)width);
}

/* After going `length` of the way down the step. */
static double
objective(const Problem *problem, double length)
{
    double sum = 0;
    for (size_t i = 0; i < problem->width; i++)
        sum += pow(problem->weights[i] - length * problem->step[i], 2) / 2;
    for (size_t row = 0; row < problem->n_rows; row++)
        sum += problem->c *
               pow(beyond_margin(problem->errors[row] - length * problem->changes[row]), 2);
    return sum;
}

/* Returns whether another step is worth taking. */
static bool
take_step(Problem *problem)
{
    const size_t width = problem->width;
    differentiate(problem);
    gsl_matrix_view hessian = gsl_matrix_view_array(problem->hessian, width, width);
    const gsl_vector_view gradient = gsl_vector_view_array(problem->gradient, width);
    gsl_vector_view step = gsl_vector_view_array(problem->step, width);
    gsl_linalg_cholesky_decomp1(&hessian.matrix);
    gsl_linalg_cholesky_solve(&hessian.matrix, &gradient.vector, &step.vector);
    multiply(problem, problem->step, problem->changes);

    const double before = objective(problem, 0);
    const double promise = cblas_ddot((int)width, problem->gradient, 1, problem->step, 1);
    if (promise <= tolerance * before)
        return false;
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        const double length = ldexp(1, -halvings);
        if (objective(problem, length) <= before - length * promise / 100) {
            cblas_daxpy((int)width, -length, problem->step, 1, problem->weights, 1);
            return true;
        }
    }
    return false;
}

/* Removes a column from rows that lie end to end. */
static void
remove_column(double *values, size_t n_rows, size_t width, size_t column)
{
    const size_t count = n_rows * width;
    double *to = values + column;
    for (size_t from = column + 1; from < count; from += width, to += width - 1)
        memmove(to, values + from, MIN(width - 1, count - from) * sizeof *to);
}

double *
fl_svr_ranks(const FlWindows *windows, double c)
{
    fl_blas_hold_to_one_thread();
    g_auto(Problem) problem = problem_make(windows, c);
    double *ranks = g_new0(double, windows->shape.features);
    for (; problem.width > 1; problem.width--) {
        for (size_t steps = 0; steps < MOST_STEPS && take_step(&problem);)
            steps++;
        size_t weakest = 1, dropped = 0;
        for (size_t feature = 0, column = 1; column < problem.width; feature++) {
            if (ranks[feature] > 0)
                continue;
            if (fabs(problem.weights[column]) <= fabs(problem.weights[weakest])) {
                weakest = column;
                dropped = feature;
            }
            column++;
        }
        ranks[dropped] = (double)(problem.width - 1);
        remove_column(problem.rows, problem.n_rows, problem.width, weakest);
        remove_column(problem.weights, 1, problem.width, weakest);
    }
    return ranks;
}
