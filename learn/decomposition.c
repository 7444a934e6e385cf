#include "learn/decomposition.h"

#include <float.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>

#include "core/error.h"
#include "learn/moments.h"

enum {
    MOST_ITERATIONS = 500
};

/* As shares of a feature's variance. Without a floor, two features that repeat each other would
 * drive their noise to 0 and the likelihood to infinity. */
static const double least_noise = 0.005, noise_tolerance = 1e-5;

/* The eigenvalues of a symmetric matrix in falling order, and its eigenvectors as columns. */
typedef struct {
    size_t size;
    gsl_matrix *matrix, *vectors;
    gsl_vector *values;
    gsl_eigen_symmv_workspace *workspace;
} Eigen;

static void
eigen_clear(Eigen *eigen)
{
    gsl_matrix_free(eigen->matrix);
    gsl_matrix_free(eigen->vectors);
    gsl_vector_free(eigen->values);
    gsl_eigen_symmv_free(eigen->workspace);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Eigen, eigen_clear)

/* Solves for `moments` with its rows and columns multiplied by `scales`. */
static gboolean
eigen_solve(Eigen *eigen, const double *moments, const double *scales, GError **error)
{
    for (size_t i = 0; i < eigen->size; i++) {
        for (size_t j = 0; j < eigen->size; j++)
            gsl_matrix_set(eigen->matrix, i, j,
                           moments[i * eigen->size + j] * scales[i] * scales[j]);
    }
    const int status =
        gsl_eigen_symmv(eigen->matrix, eigen->values, eigen->vectors, eigen->workspace);
    if (status != GSL_SUCCESS)
        return fl_fail(error, FL_ERROR_FAILED, "no eigenvalues found: %s", gsl_strerror(status));
    gsl_eigen_symmv_sort(eigen->values, eigen->vectors, GSL_EIGEN_SORT_VAL_DESC);
    return TRUE;
}

/* Leaves out directions whose variance is mere rounding error. */
static size_t
count_dimensions(const Eigen *eigen, double share, size_t most)
{
    const double *values = eigen->values->data;
    double total = 0;
    for (size_t i = 0; i < eigen->size; i++)
        total += values[i];
    const double negligible = total * (double)eigen->size * DBL_EPSILON;
    size_t count = 0;
    for (double sum = 0; count < most && sum < share * total && values[count] > negligible; count++)
        sum += values[count];
    return count;
}

/* The variance that a factor adds to noise of variance 1. */
static double
excess(const Eigen *eigen, size_t factor)
{
    return fmax(gsl_vector_get(eigen->values, factor) - 1, 0);
}

/* The likeliest loadings for given noise come from the eigenvectors of the covariance in units of
 * that noise, and the noise is what those loadings leave unexplained. Alternates the two, and ends
 * with the eigenvectors for `scales`, one over each deviation of the noise. */
static gboolean
find_factors(Eigen *eigen, const double *covariance, size_t n_factors, double *scales,
             GError **error)
{
    const size_t size = eigen->size;
    g_autofree double *noise = g_new(double, size);
    for (size_t i = 0; i < size; i++)
        noise[i] = 0.5;
    double change = 1;
    for (int iteration = 0; iteration < MOST_ITERATIONS && change > noise_tolerance; iteration++) {
        for (size_t i = 0; i < size; i++) {
            const double variance = covariance[i * size + i];
            scales[i] = variance > 0 ? 1 / sqrt(noise[i] * variance) : 0;
        }
        if (!eigen_solve(eigen, covariance, scales, error))
            return FALSE;
        change = 0;
        for (size_t i = 0; i < size; i++) {
            double explained = 0;
            for (size_t factor = 0; factor < n_factors; factor++)
                explained +=
                    excess(eigen, factor) * pow(gsl_matrix_get(eigen->vectors, i, factor), 2);
            const double next = fmax(1 - explained * noise[i], least_noise);
            change = fmax(change, fabs(next - noise[i]));
            noise[i] = next;
        }
    }
    return TRUE;
}

static void
set_weights(FlAffine *map, size_t output, const Eigen *eigen, const double *scales, double gain)
{
    float *weights = map->weights + output * map->n_inputs;
    float largest = 0;
    for (size_t i = 0; i < map->n_inputs; i++) {
        weights[i] = (float)(gain * scales[i] * gsl_matrix_get(eigen->vectors, i, output));
        largest = fabsf(weights[i]) > fabsf(largest) ? weights[i] : largest;
    }
    for (size_t i = 0; largest < 0 && i < map->n_inputs; i++)
        weights[i] = -weights[i];
}

/* Turns a covariance into the moments about 0. */
static void
add_means(double *moments, const float *means, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < size; j++)
            moments[i * size + j] += (double)means[i] * (double)means[j];
    }
}

/* Makes W (x - means) + biases equal W x. */
static void
undo_centring(FlAffine *map)
{
    for (size_t output = 0; output < map->n_outputs; output++) {
        double bias = 0;
        for (size_t i = 0; i < map->n_inputs; i++)
            bias += (double)map->weights[output * map->n_inputs + i] * (double)map->means[i];
        map->biases[output] = (float)bias;
    }
}

gboolean
fl_decompose(FlDecomposition method, const FlWindows *windows, double variance_share, FlAffine *map,
             GError **error)
{
    const size_t size = map->n_inputs;
    g_free(map->means);
    map->means = fl_moments_means(windows);
    g_autofree double *moments = fl_moments_covariance(windows, map->means);
    if (method == FL_DECOMPOSITION_SVD)
        add_means(moments, map->means, size);
    g_autofree double *scales = g_new(double, size);
    for (size_t i = 0; i < size; i++)
        scales[i] = moments[i * size + i] > 0;

    g_auto(Eigen) eigen = {size, gsl_matrix_alloc(size, size), gsl_matrix_alloc(size, size),
                           gsl_vector_alloc(size), gsl_eigen_symmv_alloc(size)};
    const bool factors = method == FL_DECOMPOSITION_FA;
    /* Factor analysis is blind to units, so its variance is that of standardised features. */
    for (size_t i = 0; factors && i < size; i++)
        scales[i] = scales[i] > 0 ? 1 / sqrt(moments[i * size + i]) : 0;
    if (!eigen_solve(&eigen, moments, scales, error))
        return FALSE;
    const size_t count = count_dimensions(&eigen, variance_share, map->n_outputs);
    if (factors && !find_factors(&eigen, moments, count, scales, error))
        return FALSE;
    for (size_t output = 0; output < count; output++) {
        /* A factor's gain makes the output its mean, given the row. */
        const double added = excess(&eigen, output);
        set_weights(map, output, &eigen, scales, factors ? sqrt(added) / (1 + added) : 1);
    }
    if (method == FL_DECOMPOSITION_SVD)
        undo_centring(map);
    return TRUE;
}
