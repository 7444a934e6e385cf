/* Rao and Wu's bootstrap: n - 1 draws from a stratum's n groups, each weighing n / (n - 1), which
 * leaves the variance unbiased however small n is. Strata are independent, so they are resampled
 * one at a time and their variances added. That shows how many of them matter: if all false alarms
 * come from one stratum of four groups, there are three degrees of freedom (Satterthwaite). */
#include "eval/bootstrap.h"

#include <glib.h>
#include <math.h>

#include "core/random.h"

enum {
    FEWEST_RESAMPLES_PER_STRATUM = 50
};

/* The groups of each stratum that has any, as GArrays of size_t. */
static GPtrArray *
list_strata(const FlBootstrap *bootstrap, gboolean as_one)
{
    GPtrArray *strata = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    for (size_t group = 0; group < bootstrap->n_groups; group++) {
        void *number = GSIZE_TO_POINTER(as_one ? 0 : bootstrap->strata[group]);
        GArray *members = g_hash_table_lookup(by_number, number);
        if (!members) {
            members = g_array_new(FALSE, FALSE, sizeof(size_t));
            g_hash_table_insert(by_number, number, members);
            g_ptr_array_add(strata, members);
        }
        g_array_append_val(members, group);
    }
    return strata;
}

/* A lone group shows no variance. Strata are then ignored, which can only widen an interval. */
static GPtrArray *
list_usable_strata(const FlBootstrap *bootstrap)
{
    g_autoptr(GPtrArray) strata = list_strata(bootstrap, FALSE);
    for (guint i = 0; i < strata->len; i++)
        if (((const GArray *)strata->pdata[i])->len < 2)
            return list_strata(bootstrap, TRUE);
    return g_steal_pointer(&strata);
}

static void
set_weights(double *weights, const GArray *members, double weight)
{
    for (guint i = 0; i < members->len; i++)
        weights[g_array_index(members, size_t, i)] = weight;
}

static void
draw_weights(double *weights, const GArray *members, FlRandom *random)
{
    const double weight = members->len / (members->len - 1.0);
    set_weights(weights, members, 0);
    for (guint draw = 1; draw < members->len; draw++)
        weights[g_array_index(members, size_t, fl_random_below(random, members->len))] += weight;
}

/* Adds the stratum's share to each variance, and to the denominator of each `degrees`. */
static void
add_stratum(const FlBootstrap *bootstrap, const GArray *members, size_t resamples, FlRandom *random,
            double *weights, FlEstimate *estimates)
{
    const size_t count = bootstrap->n_statistics;
    g_autofree double *statistics = g_new(double, count);
    g_autofree double *squares = g_new0(double, count);
    g_autofree double *defined = g_new0(double, count);
    for (size_t resample = 0; resample < resamples; resample++) {
        draw_weights(weights, members, random);
        bootstrap->measure(bootstrap->data, weights, statistics);
        for (size_t i = 0; i < count; i++) {
            const double error = statistics[i] - estimates[i].value;
            squares[i] += isnan(error) ? 0 : error * error;
            defined[i] += !isnan(error);
        }
    }
    set_weights(weights, members, 1);
    for (size_t i = 0; i < count; i++) {
        const double variance = squares[i] / defined[i];
        estimates[i].variance += variance;
        estimates[i].degrees += variance * variance / (members->len - 1);
    }
}

void
fl_bootstrap_run(const FlBootstrap *bootstrap, FlEstimate *estimates)
{
    g_autofree double *weights = g_new(double, bootstrap->n_groups);
    g_autofree double *values = g_new(double, bootstrap->n_statistics);
    for (size_t group = 0; group < bootstrap->n_groups; group++)
        weights[group] = 1;
    bootstrap->measure(bootstrap->data, weights, values);
    const gboolean can_vary = bootstrap->n_groups >= 2;
    for (size_t i = 0; i < bootstrap->n_statistics; i++)
        estimates[i] = (FlEstimate){values[i], can_vary ? 0 : (double)NAN, 0};
    if (!can_vary)
        return;

    g_autoptr(GPtrArray) strata = list_usable_strata(bootstrap);
    const size_t resamples = MAX(bootstrap->resamples / strata->len, FEWEST_RESAMPLES_PER_STRATUM);
    FlRandom random = {bootstrap->seed};
    for (guint i = 0; i < strata->len; i++)
        add_stratum(bootstrap, strata->pdata[i], resamples, &random, weights, estimates);
    for (size_t i = 0; i < bootstrap->n_statistics; i++) {
        FlEstimate *estimate = &estimates[i];
        estimate->degrees = estimate->degrees > 0
                                ? estimate->variance * estimate->variance / estimate->degrees
                                : (double)(bootstrap->n_groups - strata->len);
    }
}
